import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { adopt, hook, makeFolder, rootManifest } from "../../e2e/formats/support.mjs";
import { keyed, KiB, makeSparse, MiB, numbered, padded, serveCapped, tryEdges } from "../../e2e/limits/support.mjs";
import { install, installedPath, notesOf, publish, readLines } from "../../support/plugins.mjs";
import { execute } from "../../support/process.mjs";
import { until, world, writeFiles } from "../../support/world.mjs";

test("the limits of plugins' folders, packs, launches and hooks", async (t) => {
  const w = await world(t);
  await serveCapped(w, { seconds: 300 });
  t.afterEach(async () => {
    for (const { name } of await w.json("plugin", "list")) await w.ok("plugin", "remove", name, "--yes");
  });
  const manifest = JSON.stringify({ name: "large", version: "0.1.0" });
  const folder = (files) => makeFolder(w, { "ratchet-plugin.json": manifest, ...files });
  const pack = (text) => ["plugin", "add", `${makeFolder(w, { "pack.json": text })}/pack.json`];
  const links = numbered(201, (n) => ({ git: publish(w, { name: `p${n}` }) }));
  const crowded = folder(keyed(100_000, (n) => [String(n), ""]));

  await tryEdges(t, w, [
    ["files", 100_000, /at most 100,000 files/, (n) => (fs.rmSync(`${crowded}/${n === 100_000 ? 0 : "none"}`, { force: true }), ["plugin", "add", crowded])],
    ["bytes", 1024 * MiB, /and 1 GiB/, (n) => ["plugin", "add", makeSparse(folder(), "data", n - manifest.length)]],
    ["a pack's plugins", 200, /1 to 200 plugins/, (n) => pack({ plugins: links.slice(0, n) })],
    ["a pack's file", MiB, /limit of 1\.0\sMiB/, (n) => pack(padded({ plugins: [links[0]] }, n))],
  ]);

  await t.test("an edit to the last of 1,000 files is noticed", async () => {
    const files = { ...keyed(996, (n) => [`${n}.txt`, ""]), "claude/commands/a.md": "A" };
    await install(w, { name: "edited", permissions: ["claude.extras"] }, files);
    writeFiles(installedPath(w, "edited"), { "claude/commands/a.md": Buffer.from([0xff]) });
    assert.match((await w.json("plugin", "show", "edited")).problems.join(), /a\.md is not UTF-8/);
  });

  await t.test("a variable, and those of all plugins", async () => {
    const withVariables = (name, sizes) => install(w, { name, permissions: ["launch.env"], launch: { env: keyed(sizes.length, (n) => [`${name.toUpperCase()}${n}`, "a".repeat(sizes[n])]) } });
    await withVariables("a", [120 * KiB + 1 - "A0".length]);
    await withVariables("b", Array(8).fill(120 * KiB - "B0".length));
    await withVariables("c", [63 * KiB]);
    await withVariables("d", [2 * KiB]);
    const agent = await w.wait(await w.run("Hello"));
    assert.equal(agent.outcome, "ok", agent.error);
    assert.deepEqual(notesOf(agent), ["a skipped: an option or variable is longer than 120 KiB", "d skipped: the options and variables of all plugins are longer than 1 MiB"]);
  });

  await t.test("a hook's input and output", async () => {
    const hooks = { SessionStart: hook(`wc -c >> ${w.top}/read; head -c "$(cat ${w.top}/size)" /dev/zero | tr '\\0' a`) };
    await adopt(w, { ...rootManifest("hooked", { hooks: "./hooks.json" }), "hooks.json": { hooks } });
    writeFiles(w.top, { size: "0" });
    await w.wait(await w.run("Hello"));

    // No event of Claude Code's is this large, so the hook is called as it would call it.
    const file = fs.readdirSync(`${w.ratchetHome}/plugin-run`, { recursive: true }).find((name) => name.endsWith("hooks/hooks.json"));
    const [{ command, args }] = JSON.parse(fs.readFileSync(`${w.ratchetHome}/plugin-run/${file}`)).hooks.SessionStart[0].hooks;
    const call = (input, output) => {
      writeFiles(w.top, { size: String(output) });
      return execute(...(args ? [command, args] : ["sh", ["-c", command]]), { env: w.env, input: padded({ session_id: "a" }, input) });
    };
    assert.ok((await call(64 * MiB, MiB)).stdout.includes("a".repeat(MiB)));
    await until(() => readLines(`${w.top}/read`).includes(String(64 * MiB)));
    assert.match((await call(64 * MiB + 1, 0)).stderr, /limit of 64\.0\sMiB/);
    assert.match((await call(0, MiB + 1)).stderr, /printed more than 1 MiB/);
  });
});
