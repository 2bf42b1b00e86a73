// Time limits, on a clock that skips ahead.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { makeClock } from "../../support/clock.mjs";
import { closeServer } from "../../support/http.mjs";
import { until, world, writeFiles } from "../../support/world.mjs";
import { addRemote, startAuthServer } from "../../e2e/catalogs/auth-server.mjs";
import { installCode, recorded, untilRecorded } from "../../e2e/code/support.mjs";
import { adopt, hook, rootManifest } from "../../e2e/formats/support.mjs";
import { addOrigin, commit, worktreesOf } from "../../e2e/worktrees/support.mjs";
import { serveCapped } from "../../e2e/limits/support.mjs";

test("what takes too long", async (t) => {
  const w = await world(t);
  const { env, advance } = makeClock(w, "TEST_SKIPPED");
  const mark = `${w.top}/began`;
  const slow = `#!/bin/sh\ntouch ${mark}\nexec sleep 600\n`;
  writeFiles(w.bin, { slow, npm: slow });
  writeFiles(w.home, { ".config/git/config": "[core]\nsshCommand = slow\n[ssh]\nvariant = simple\n" });
  await serveCapped(w, { env });
  const ratchet = (...args) => w.spawn(w.program, args);

  // Once `slow` has begun, `isOver` holds after `seconds`, and not after most of them.
  async function outlast(seconds, isOver) {
    await until(() => fs.existsSync(mark));
    const margin = Math.min(seconds, 100);
    advance(seconds - margin);
    await w.ok("agents");
    assert.ok(seconds === margin || !(await isOver()), "It ended early");
    advance(margin);
    await until(isOver);
    fs.rmSync(mark);
  }
  async function refused(seconds, message, running) {
    await outlast(seconds, () => running.exited);
    assert.match(running.stderr, message);
    assert.equal((await running.done).code, 1);
  }

  await t.test("a clone", () => refused(600, /took longer than 10 minutes/, ratchet("plugin", "add", "git@example.invalid:team/slow.git")));

  await t.test("an npm install", () => refused(600, /npm did not finish within 600 seconds/, ratchet("plugin", "add", "npm:slow")));

  await t.test("a push", async () => {
    addOrigin(w, w.repo);
    w.git(w.repo, "config", "remote.origin.receivepack", "slow");
    commit(w, worktreesOf(w, w.repo).add("work"), { "a.txt": "a" });
    await refused(600, /git did not finish within 600 seconds/, ratchet("-C", w.repo, "worktree", "push", "work"));
  });

  await t.test("a download that does not begin, or stops", async () => {
    const server = createServer(({ url }, response) => {
      if (url === "/stops.json") response.write("{");
      writeFiles(w.top, { began: "" });
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    w.onClose(() => closeServer(server));
    for (const name of ["silent", "stops"]) {
      const running = ratchet("catalog", "add", `http://127.0.0.1:${server.address().port}/${name}.json`);
      await outlast(30, () => (advance(30), running.exited));
      assert.match(running.stderr, /The server was silent for 30 seconds/);
    }
  });

  await t.test("signing in", async () => {
    await addRemote(w, "notes", (await startAuthServer(w)).url);
    await w.ok("plugin", "allow", "notes", "--yes");
    const running = ratchet("plugin", "connect", "notes");
    await until(() => /^http/m.test(running.stderr));
    writeFiles(w.top, { began: "" });
    await refused(600, /Nobody signed in within 10 minutes/, running);
    await w.ok("plugin", "off", "notes");
  });

  await t.test("a command of a plugin's code", async () => {
    await installCode(w, "runner", ["run"], `
      const attempt = (ms) => api.run(["slow"], undefined, ms).catch((error) => record(error.message));
      attempt().then(() => new Promise((resolve) => fs.watch("${w.top}", (_, name) => name === "next" && resolve()))).then(() => attempt(1e12));`);
    await outlast(600, () => recorded(w, "runner").length === 1);
    await until(() => (writeFiles(w.top, { next: "" }), fs.existsSync(mark)));
    await outlast(86_400, () => recorded(w, "runner").length === 2);
    assert.deepEqual(await untilRecorded(w, "runner", 2), [600, 86_400].map((seconds) => `It was ended after its time limit of ${seconds} seconds`));
    await w.ok("plugin", "off", "runner");
  });

  const hooks = { UserPromptSubmit: hook("slow", { timeout: 100_000 }) };
  for (const [format, seconds, files] of [
    ["Claude Code's", 600, { ".claude-plugin/plugin.json": { name: "hooked", hooks } }],
    ["Ghast's", 30, { ...rootManifest("hooked", { hooks: "./hooks.json" }), "hooks.json": { hooks } }],
  ]) {
    await t.test(`a hook in ${format} format`, async () => {
      await adopt(w, files);
      const id = await w.run("Hello");
      await outlast(seconds, async () => (await w.json("show", id)).outcome === "ok");
      const kept = fs.readdirSync(`${w.home}/.claude/projects`, { recursive: true }).filter((name) => name.endsWith(".jsonl"));
      await until(() => kept.some((name) => fs.readFileSync(`${w.home}/.claude/projects/${name}`, "utf8").includes(`did not finish within ${seconds} seconds`)));
      await w.ok("plugin", "remove", "hooked", "--yes");
    });
  }

  await t.test("an inline command", async () => {
    await adopt(w, { ".claude-plugin/plugin.json": { name: "inline" }, "commands/go.md": "!`yes` and !`slow`" });
    const id = await w.run("/inline:go");
    await w.ok("approve", (await w.untilAgent(id, ({ asks }) => asks.length > 0)).asks[0].id);
    await outlast(120, async () => (await w.json("show", id)).outcome === "ok");
    assert.ok(w.modelSaw("it printed more than 1 MiB") && w.modelSaw("did not finish within 120 seconds"));
  });
});
