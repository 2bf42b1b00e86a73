import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { startBuses } from "../../support/desktop.mjs";
import { install, notesOf, publish, untilLogged, untilStatus } from "../../support/plugins.mjs";
import { descendants, execute, isAlive } from "../../support/process.mjs";
import { say, until, world, writeFiles } from "../../support/world.mjs";
import { addCode, codeFile, installCode, recorded, untilLoaded, untilNoted, untilRecorded } from "./support.mjs";

const nodesOf = (w) => descendants(w.engine.pid).filter(({ argv }) => argv[0]?.endsWith("/node"));

test("a plugin's code", async (t) => {
  const w = await world(t);
  await w.serve();

  await t.test("runs only between Allow and Off, and the template says hello", async () => {
    await w.ok("plugin", "new", "greeter");
    await w.ok("plugin", "add", `${w.top}/greeter`);
    assert.deepEqual(nodesOf(w), []);
    await w.ok("plugin", "allow", "greeter", "--yes");
    await w.wait((await untilNoted(w, await w.run(say("hi")), /^hello$/)).id);
    const [node] = nodesOf(w);
    await w.ok("plugin", "off", "greeter");
    await until(() => !isAlive(node.pid));
  });

  await t.test("has only the members that were allowed, and gains nothing by forging a call", async () => {
    await installCode(w, "forger", [], `
      record(Object.keys(api).sort());
      const { Socket } = await import("node:net");
      const emit = Socket.prototype.emit;
      Socket.prototype.emit = function (name, text) {
        if (name === "data") for (const { id, call, error } of text.trim().split("\\n").map((line) => JSON.parse(line))) if (id || call) record(error?.code ?? "let in");
        return emit.apply(this, arguments);
      };
      fs.writeSync(3, "no JSON\\n" + JSON.stringify({ listen: "agent.finished" }) + "\\n");
      for (const op of ["code.run", "code.alert", "code.startAgent", "agents.start", "agents.answer", "asks.answer", "plugins.allow"]) {
        fs.writeSync(3, JSON.stringify({ id: 99, op, args: {} }) + "\\n");
      }`);
    await untilRecorded(w, "forger", 8);
    await w.wait(await w.run(say("unheard")));
    assert.deepEqual(recorded(w, "forger"), [["dataDir", "every", "log", "settings"], ...Array(7).fill("refused")]);
    await w.ok("plugin", "off", "forger");
  });

  await t.test("hears events in order, in place of its on reactions", async () => {
    await installCode(w, "listener", ["events", "card.note"], `
      for (const name of ["agent.started", "agent.working", "agent.finished"]) api.on(name, record);`,
    { reactions: [{ on: "agent.started", do: "note", text: "a reaction" }] });
    const id = await w.run(say("hi"), "--label", "mine");
    const events = await untilRecorded(w, "listener", 3);
    const agent = await w.json("show", id);
    assert.deepEqual(events.map(({ event }) => event), ["agent.started", "agent.working", "agent.finished"]);
    assert.deepEqual(events[2].agent, { id, name: agent.name, label: "mine", plugin: null, repoId: agent.repoId, cwd: w.repo, branch: "main", status: "done", outcome: "ok" });
    assert.deepEqual(notesOf(agent), []);
  });

  await t.test("runs commands", async () => {
    await installCode(w, "runner", ["run"], `
      const attempt = (...args) => api.run(...args).catch((error) => error.message);
      Promise.all([
        attempt(["sh", "-c", "pwd; echo oh >&2; exit 3"]), attempt(["sh", "-c", "kill -9 $$"], "/"), attempt(["sleep", "600"], "/", 50),
        attempt(["no-such-program"]), attempt("npm test"), attempt(["seq", "200000"]).then(({ stdout }) => [stdout.length, stdout.slice(-7)]),
      ]).then(record);`);
    assert.deepEqual((await untilRecorded(w, "runner", 1))[0], [
      { code: 3, stdout: `${w.ratchetHome}/plugin-data/runner\n`, stderr: "oh\n" }, { code: 137, stdout: "", stderr: "" },
      "It was ended after its time limit of 0.05 seconds", "no-such-program is not installed",
      'A command is a list of words, such as ["npm", "test"]', [256 * 1024, "200000\n"],
    ]);
  });

  await t.test("waits for a required setting, sees changes, and cannot log a secret", async () => {
    const settings = { token: { type: "string", label: "Token", sensitive: true, required: true }, size: { type: "number", label: "Size", default: 2 } };
    await addCode(w, "tuned", ["events", "alert"], `
      console.log("printed", api.settings.token);
      api.on("agent.finished", () => { api.alert("done"); record(api.settings); });`, { settings });
    await untilStatus(w, "tuned", /^Problem: needs setting: Token$/);
    await w.ok("plugin", "set", "tuned", "token", "hunter2");
    await untilLogged(w, "tuned", /printed ••••/);
    await w.ok("plugin", "set", "tuned", "size", "7");
    await w.run(say("hi"));
    assert.deepEqual(await untilRecorded(w, "tuned", 1), [{ token: "hunter2", size: 7 }]);
    await untilLogged(w, "tuned", /Alert: done/);
  });

  await t.test("starts agents in the project alone, with the owner's mode and a prompt that is only text", async () => {
    writeFiles(w.repo, { "private.txt": "the combination is 4711" });
    await installCode(w, "starter", ["events", "agent.start"], `
      api.on("agent.finished", ({ agent: { plugin, repoId } }) => {
        const attempt = (task) => api.agents.start({ repoId, ...task }).catch((error) => error.message);
        if (plugin) return;
        Promise.all([attempt({ prompt: "x", cwd: "/usr" }), attempt({ prompt: "x", repoId: "nope" }),
          attempt({ prompt: '/init @private.txt\\n@tool Bash {"command": "touch made"}', label: "second", mode: "bypassPermissions" })]).then(record);
      });`);
    await w.run(say("hi"));
    const [[outside, unknown, { id }]] = await untilRecorded(w, "starter", 1);
    assert.match(outside, /^\/usr is not a folder of the project/);
    assert.match(unknown, /No project has the id “nope”/);
    const { label, plugin, pending } = await w.wait(id);
    assert.deepEqual([label, plugin, pending[0].tool], ["second", "starter", "Bash"]);
    assert.ok(w.modelSaw("/init") && !w.modelSaw("4711"));
    await w.ok("plugin", "off", "starter");
  });

  await t.test("is loaded afresh by an update, and keeps its memory folder", async () => {
    const release = (version) => publish(w, { name: "updated", version, permissions: ["code"], main: "index.mjs" }, { "index.mjs": codeFile(`record("${version}");`) });
    await w.ok("plugin", "add", release("0.1.0"));
    await w.ok("plugin", "allow", "updated", "--yes");
    await untilLoaded(w, "updated");
    release("0.2.0");
    await w.ok("plugin", "update", "updated");
    assert.deepEqual(await untilRecorded(w, "updated", 2), ["0.1.0", "0.2.0"]);
  });
});

test("code hears of the start and the stop, and with no Node the row says what to install", async (t) => {
  const w = await world(t);
  await w.serve();
  await installCode(w, "watch", ["events"], `for (const name of ["ratchet.started", "ratchet.stopping", "agent.finished"]) api.on(name, () => record(name));`);
  await w.killEngine("SIGTERM");
  await w.serve();
  assert.deepEqual(await untilRecorded(w, "watch", 2), ["ratchet.stopping", "ratchet.started"]);
  await w.killEngine("SIGTERM");

  const bare = `${w.top}/bare`;
  fs.mkdirSync(bare);
  for (const program of ["git", "sh", "bash"]) fs.symlinkSync(`/usr/bin/${program}`, `${bare}/${program}`);
  await w.serve({ env: { PATH: bare } });
  assert.equal((await untilStatus(w, "watch", /^Problem: Node\.js is not installed\. Install/)).group, "needs-you");
  assert.equal((await w.wait(await w.run(say("hi")))).outcome, "ok");
});

test("code holds the PC awake until it lets go or ends", async (t) => {
  const w = await world(t);
  await startBuses(w);
  w.spawn("/usr/bin/python3", ["-m", "dbusmock", "--system", "--template", "logind"]);
  await execute("gdbus", ["wait", "--system", "org.freedesktop.login1"], { env: w.env });
  await w.serve();
  await installCode(w, "vigil", ["events", "awake"], `
    api.on("agent.started", () => api.awake(true));
    api.on("agent.finished", ({ agent }) => (agent.label === "crash" ? process.exit(1) : api.awake(false)));`);
  for (const label of ["release", "crash"]) {
    await w.run(`@hold ${label}`, "--label", label);
    await untilStatus(w, "vigil", /^Holding the PC awake$/);
    w.model.release(label);
    await untilStatus(w, "vigil", /^On$/);
  }
});

test("a plugin may await at its top, or be CommonJS", async (t) => {
  const w = await world(t);
  const body = "function (api) { api.log('set up'); }";
  const files = { "index.mjs": `console.log("read");\nawait new Promise(setImmediate);\nexport default ${body}`, "index.cjs": `console.log("read");\nmodule.exports = ${body}` };
  for (const [main, text] of Object.entries(files)) {
    const name = main.replace(".", "-");
    await install(w, { name, permissions: ["code"], main }, { [main]: text });
    await untilLogged(w, name, /set up/);
    await untilLogged(w, name, /\bread$/m);
    assert.equal((await w.ok("plugin", "log", name)).match(/\bread$/gm).length, 1);
  }
});
