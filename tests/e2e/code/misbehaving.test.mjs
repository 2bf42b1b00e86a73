import assert from "node:assert/strict";
import { test } from "node:test";
import { install, untilLogged, untilStatus } from "../../support/plugins.mjs";
import { say, until, world } from "../../support/world.mjs";
import { addCode, installCode, untilLoaded, untilRecorded } from "./support.mjs";

// Each way: the code, what the log says, and whether the process has to be started again.
const WAYS = {
  throws: [`throw new Error("boom")`, /agent\.started: Error: boom at .*index\.mjs:6:\d+\)?$/m, false],
  rejects: [`return Promise.reject("no")`, /agent\.started: 'no'/, false],
  strays: [`Promise.reject(new Error("later"))`, /Failed: Error: later at/, false],
  hangs: [`return new Promise(() => {})`, /agent\.started: it took longer than 5 seconds/, undefined],
  loops: [`for (;;);`, /longer than 5 seconds[^]*no longer responds/, true],
  blocks: [`children.execSync("sleep 600")`, /longer than 5 seconds/, true],
  exits: [`process.exit(0)`, /agent\.started: its code exited with code 0/, true],
  hoards: [`for (const all = []; ;) all.push(Array(1e6).fill(1.5))`, /heap out of memory|longer than 5 seconds/, true],
  floods: [`for (;;) console.log("more")`, /more than 5,000 lines|longer than 5 seconds/, true],
  "hangs-up": [`fs.closeSync(3); for (;;);`, /agent\.started: its code was ended|longer than 5 seconds/, true],
};

const failuresOf = async (w, name) => (await w.ok("plugin", "log", name)).match(/Failed:/g)?.length ?? 0;

test("misbehaving code", async (t) => {
  const w = await world(t);
  await w.serve();

  await t.test("costs its plugin one failure, and nobody else anything", async (each) => {
    for (const [name, [code]] of Object.entries({ ...WAYS, behaves: [""] })) {
      await installCode(w, name, ["events"], `const children = await import("node:child_process");
        api.on("agent.finished", () => record(process.pid));
        api.on("agent.started", () => { record(process.pid); ${code} });`);
    }
    assert.equal((await w.wait(await w.run(say("hi")))).outcome, "ok");
    for (const [name, [, logged, restarts]] of Object.entries(WAYS)) {
      await each.test(name, async () => {
        const [before, after] = await untilRecorded(w, name, 2);
        assert.match(await w.ok("plugin", "log", name), logged);
        assert.equal(await failuresOf(w, name), 1);
        if (restarts !== undefined) assert.equal(before !== after, restarts);
        assert.equal((await w.json("plugin", "show", name)).group, "on");
        await w.ok("plugin", "off", name);
      });
    }
    await untilRecorded(w, "behaves", 2);
    assert.equal(await failuresOf(w, "behaves"), 0);
  });

  await t.test("is turned off by three failures in a row, which neither a restart nor an unheard event resets", async () => {
    await installCode(w, "crasher", ["events"], `api.on("agent.started", () => process.exit(1));`);
    await installCode(w, "recovers", ["events"], `api.on("agent.started", () => { throw 1; }); api.on("agent.finished", () => record(1));`);
    for (const round of [1, 2, 3]) {
      await w.run(say("hi"));
      await untilRecorded(w, "recovers", round);
    }
    await untilStatus(w, "crasher", /^Turned off: failed 3 times/);
    assert.equal((await w.ok("plugin", "log", "crasher")).match(/Alert: Plugin crasher turned off/g).length, 1);
    assert.equal((await w.json("plugin", "show", "recovers")).group, "on");
  });

  await t.test("that cannot load is turned off, and the log names the line", async () => {
    await install(w, { name: "typo", permissions: ["code"], main: "index.mjs" }, { "index.mjs": "\n\nexport default (api) => {{;" });
    await addCode(w, "wrong-event", ["events"], `api.on("agent.done", () => {});`);
    for (const name of ["typo", "wrong-event"]) await untilStatus(w, name, /^Turned off: failed 3 times/);
    assert.match(await w.ok("plugin", "log", "typo"), /index\.mjs:3\n[^]*SyntaxError/);
    assert.match(await w.ok("plugin", "log", "wrong-event"), /load: TypeError: There is no event “agent.done”.* at .*index\.mjs:4:/);
  });
});

test("a plugin that starts an agent whenever one finishes meets a limit, which a restart does not lift", async (t) => {
  // An agent that fails at once is as good as any here, and far cheaper.
  const w = await world(t, { env: { RATCHET_CLAUDE: "/bin/false" } });
  await w.serve();
  await installCode(w, "runaway", ["events", "agent.start"], `
    const start = (repoId) => api.agents.start({ repoId, prompt: "again" }).catch((error) => record(error.message));
    api.on("agent.finished", ({ agent }) => { fs.writeFileSync(api.dataDir + "/repo", agent.repoId); start(agent.repoId); });
    if (fs.existsSync(api.dataDir + "/repo")) start(fs.readFileSync(api.dataDir + "/repo", "utf8"));`);
  await w.run("first");
  assert.match((await untilRecorded(w, "runaway", 1))[0], /it started 20 agents without you/);
  await untilLogged(w, "runaway", /Alert: Plugin runaway starts no more agents/);
  await w.killEngine("SIGTERM");
  await w.serve();
  await untilLoaded(w, "runaway");
  await untilRecorded(w, "runaway", 2);
  assert.equal((await w.json("agents")).length, 21);
  assert.equal((await w.json("plugin", "show", "runaway")).group, "needs-you");
  await w.ok("plugin", "off", "runaway");
  await w.ok("plugin", "on", "runaway");
  await until(async () => (await w.json("agents")).length > 21);
});

test("a plugin's heap is limited, in its worker threads too", async (t) => {
  const w = await world(t);
  await w.serve();
  await installCode(w, "measures", [], `
    const { Worker } = await import("node:worker_threads");
    record((await import("node:v8")).getHeapStatistics().heap_size_limit);
    new Worker("require('worker_threads').parentPort.postMessage(require('v8').getHeapStatistics().heap_size_limit)", { eval: true }).on("message", record);`);

  // The figure includes the young generation.
  for (const bytes of await untilRecorded(w, "measures", 2)) assert.ok(bytes >= 256 * 2 ** 20 && bytes < 512 * 2 ** 20, String(bytes));
});
