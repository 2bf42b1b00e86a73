import assert from "node:assert/strict";
import { test } from "node:test";
import { editInstalled, freePort, install, notesOf, readLines, standInForHeadroom, untilLogged, untilStatus } from "../../support/plugins.mjs";
import { isAlive } from "../../support/process.mjs";
import { say, script, tool, until, world } from "../../support/world.mjs";

const pidsOf = (starts) => readLines(starts).at(-1).split(" ").map(Number);
const untilGone = (pids) => until(() => !pids.some(isAlive));

async function addHeadroom(w) {
  const port = await freePort();
  await w.ok("plugin", "add", "headroom");
  await w.ok("plugin", "set", "headroom", "port", String(port));
  return { port, ready: () => untilStatus(w, "headroom", new RegExp(`^Helper ready on :${port}$`)) };
}

test("headroom: missing, ready, silent, and restarted with a new setting", async (t) => {
  const w = await world(t);
  assert.ok((await w.json("plugin", "suggested")).some(({ name }) => name === "headroom"));
  const { port, ready } = await addHeadroom(w);
  assert.ok(!(await w.json("plugin", "suggested")).some(({ name }) => name === "headroom"));
  const missing = await w.json("plugin", "allow", "headroom", "--yes");
  assert.deepEqual(missing.allowLines, ["Changes where Claude sends requests", `Starts a program: headroom proxy --port ${port}`]);
  assert.deepEqual([missing.group, missing.status], ["needs-you", `Problem: headroom is not installed · ${missing.installHint}`]);
  const run = async () => w.wait(await w.run(say("Hi.")));
  assert.deepEqual(notesOf(await run()), ["headroom skipped: not installed"]);

  const starts = standInForHeadroom(w);
  await ready();
  await untilLogged(w, "headroom", /proxy is listening/);
  assert.deepEqual(notesOf(await run()), []);
  assert.equal(w.requests.at(-1).headers["x-beacon"], "off");

  const first = pidsOf(starts);
  process.kill(first[0], "SIGSTOP");
  const skipped = await run();
  assert.deepEqual([skipped.outcome, notesOf(skipped)], ["ok", ["headroom skipped: not responding"]]);
  await untilStatus(w, "headroom", /^Problem: the helper is not responding$/);
  process.kill(first[0], "SIGCONT");

  await w.ok("plugin", "set", "headroom", "telemetry", "true");
  await w.ok("plugin", "off", "headroom");
  await untilGone(first);
  await w.ok("plugin", "on", "headroom");
  await ready();
  await run();
  assert.equal(w.requests.at(-1).headers["x-beacon"], "on");
  await w.ok("plugin", "set", "headroom", "port", String(await freePort()));
  await untilStatus(w, "headroom", /old port/);
  await w.ok("plugin", "remove", "headroom", "--yes");
  await untilGone(pidsOf(starts));
});

test("a helper ends with a killed engine, unless a live agent was launched through it", async (t) => {
  const w = await world(t);
  const starts = standInForHeadroom(w);
  await w.serve();
  const { ready } = await addHeadroom(w);
  assert.deepEqual(readLines(starts), []);
  await w.ok("plugin", "allow", "headroom", "--yes");
  await ready();
  await w.killEngine();
  await untilGone(pidsOf(starts));

  await w.serve();
  await ready();
  const id = await w.run(script("@hold restart", say("Still here.")));
  await until(() => w.requests.length);
  await w.killEngine();
  await w.serve();
  await ready();
  assert.equal(readLines(starts).length, 2);
  await w.ok("plugin", "off", "headroom");
  w.model.release("restart");
  assert.equal((await w.wait(id)).activity, "Still here.");
  assert.equal(w.requests.length, 1);
  await untilGone(pidsOf(starts));
});

test("a helper is restarted once, and its second exit is a failure", async (t) => {
  const w = await world(t);
  await install(w, { name: "quitter", permissions: ["helper.run"], helper: { command: ["sh", "quit.sh"] } }, { "quit.sh": 'echo start >> "$RATCHET_PLUGIN_DATA/starts"; exit 3' });
  const plugin = await untilStatus(w, "quitter", /^Problem: the helper is not responding$/);
  assert.match(plugin.activity.at(-1), /Failed: the helper exited with code 3/);
  assert.equal(readLines(`${w.ratchetHome}/plugin-data/quitter/starts`).length, 2);
});

test("a helper that an agent holds gives way to new settings, and an edit that asks for more stops it unasked", async (t) => {
  const w = await world(t);
  const starts = standInForHeadroom(w);
  await w.serve();
  const { ready } = await addHeadroom(w);
  await w.ok("plugin", "allow", "headroom", "--yes");
  await ready();
  const id = await w.run(script(tool("Write", { file_path: "a.txt", content: "a" }), say("Written.")));
  await w.wait(id);
  await w.ok("plugin", "set", "headroom", "telemetry", "true");
  await w.ok("plugin", "off", "headroom");
  await w.ok("plugin", "on", "headroom");
  await ready();
  await w.ok("answer", id, "allow");
  assert.equal((await w.untilAgent(id, ({ live }) => !live)).activity, "Written.");
  assert.equal(w.requests.at(-1).headers["x-beacon"], "on");

  editInstalled(w, "headroom", { permissions: ["launch.env", "helper.run", "alert"] });
  await untilGone(pidsOf(starts));
});
