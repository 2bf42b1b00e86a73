// Files as people save and edit them give the same result as clean ones, or a message.
import assert from "node:assert/strict";
import { test } from "node:test";
import { makePlugin } from "../../support/plugins.mjs";
import { say, world, writeFiles } from "../../support/world.mjs";

test("files that were typed by hand", async (t) => {
  const w = await world(t);
  writeFiles(w.ratchetHome, { "settings.json": { format: 1, config: { "notify.finished": false, "claude.mode": "Plan", "notify.failed": "off" } } });
  await w.serve();

  await t.test("a setting that makes no sense is named, and its default holds", async () => {
    const { stdout, stderr } = await w.ratchet(["config", "list"]);
    assert.match(stderr + w.engine.stderr, /settings\.json: “notify\.finished” is ignored: must be a string/);
    assert.match(stderr + w.engine.stderr, /“claude\.mode” is ignored/);
    assert.match(stdout, /claude\.mode +default\n[^]*notify\.finished +on\nnotify\.failed +off/);
  });

  await t.test("a prompt's line ends make no difference", async () => {
    const { stdout } = await w.ratchet(["run", "--repo", w.repo, "-"], { input: `\ufeffone\r\ntwo\rthree\r\n${say("Done")}` });
    await w.wait(stdout.trim());
    assert.ok(w.modelSaw("one\ntwo\nthree\n"));
  });

  await t.test("a mistake in a plugin's test script has its line", async () => {
    const folder = makePlugin(w, { name: "tested" }, { "ratchet-test.json": '{\n  "steps": [],\n}' });
    await w.fails(2, /ratchet-test\.json: line 3, column 1: JSON allows no comma after the last item/, "plugin", "test", folder);
  });

  await t.test("a mistake in a marketplace has its file", async () => {
    const folder = writeFiles(`${w.top}/market`, { ".claude-plugin/marketplace.json": '// Ours\n{"plugins": []}' });
    await w.fails(1, /marketplace\.json: line 1, column 1: JSON allows no comments/, "catalog", "add", folder);
  });

  await t.test("a skill's line ends make no difference", async () => {
    const folder = writeFiles(`${w.top}/old-ends`, { "skills/a/SKILL.md": "---\rname: a\rhooks: {}\r---\r" });
    assert.match((await w.ratchet(["plugin", "validate", folder, "--json"])).stdout, /“hooks” is left out/);
  });

  await t.test("a NUL does not hide a skill's hooks from the question of trust", async () => {
    const repo = w.makeRepo("odd", { ".claude/skills/a/SKILL.md": "---\ndescription: a\0\nhooks: {}\n---\n" });
    await w.fails(1, /Declares hooks or servers/, "run", "--repo", repo, say("Done"));
  });
});
