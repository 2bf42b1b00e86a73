import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { makePlugin } from "../../support/plugins.mjs";
import { root } from "../../support/process.mjs";
import { world, writeFiles } from "../../support/world.mjs";
import { codeFile } from "./support.mjs";

test("plugin test", async (t) => {
  const w = await world(t);
  await w.serve();
  const code = (name, body) => makePlugin(w, { name, permissions: ["events", "card.note", "code"], main: "index.mjs" }, { "index.mjs": codeFile(body) });

  await t.test("plays each event by default, installs nothing and spends nothing", async () => {
    const folder = code("noter", `record(1); api.on("agent.finished", ({ agent }) => api.note(agent.id, agent.outcome)); api.every(1, () => api.log("tick"));`);
    assert.match(await w.ok("plugin", "test", folder), /^load\n[^]*agent.finished agent-1\n +note +agent-1: ok\ntimer\n +log +tick\nratchet.stopping\n$/);
    assert.deepEqual([await w.json("plugin", "list"), w.requests, fs.readdirSync(`${w.top}/tmp`)], [[], [], []]);
    assert.ok(!fs.existsSync(`${w.ratchetHome}/plugin-data/noter`));
  });

  await t.test("runs the guide's example", async () => {
    const guide = fs.readFileSync(`${root}/plugins/GUIDE.md`, "utf8");
    const [, plugin, main, steps] = /## Code\n[^]*?```json\n([^]*?)```[^]*?```js\n([^]*?)```[^]*?```json\n([^]*?)```/.exec(guide);
    const folder = makePlugin(w, JSON.parse(plugin), { "index.mjs": main, "ratchet-test.json": steps });
    assert.match(await w.ok("plugin", "test", folder), /ask +agent-1: Have another[^]*load\nask.answered approve\n +agent +review on main.*\nagent.finished review\n$/);
  });

  await t.test("follows a script through a whole flow", async () => {
    const files = { "plan.md": "Check: make\n## Lane: a\nDo a\n## Lane: b\nAfter: a\nDo b" };
    writeFiles(w.top, { "steps.json": { steps: [{ event: "agent.finished", files }, { answer: "approve" }, { restart: true }, { finish: "approve" }] } });
    const entries = await w.json("plugin", "test", `${root}/plugins/parallel-lanes`, "--script", "steps.json");
    assert.deepEqual(entries.map(({ did }) => did).filter((did) => did && did !== "note"), ["ask", "worktree", "run", "ask", "merge", "worktree", "run", "ask", "merge"]);
  });

  await t.test("fails for a plugin that does, and for a script that is wrong", async () => {
    const folder = code("broken", `api.on("agent.started", () => null.x); api.on("agent.working", () => process.exit(3));`);
    const { stdout } = await w.fails(1, /failed 2 times/, "plugin", "test", folder);
    assert.match(stdout, /failure +TypeError.*\n.*index\.mjs:4:[^]*failure +its code ended with code 3\nload\n/);
    writeFiles(folder, { "ratchet-test.json": { steps: [{ event: "agent.done" }] } });
    await w.fails(2, /cannot have the event “agent.done”/, "plugin", "test", folder);
  });
});
