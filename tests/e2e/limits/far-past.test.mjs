// Input past a limit is refused by an engine that has little memory and CPU time to do it in.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { makePlugin } from "../../support/plugins.mjs";
import { world, writeFiles } from "../../support/world.mjs";
import { startStore } from "../catalogs/support.mjs";
import { claudePlugin, makeSparse, numbered, problemsOf, serveCapped } from "./support.mjs";

test("input past a limit", async (t) => {
  const w = await world(t);
  await serveCapped(w);

  const claude = (...parts) => claudePlugin(w, ...parts);
  const problems = (folder) => problemsOf(w, folder);
  const makeHuge = (folder, name) => makeSparse(folder, name, 8 * 2 ** 30);

  await t.test("huge files", async () => {
    const folder = claude();
    makeHuge(folder, "commands/huge.md");
    assert.match((await problems(folder))[0], /huge\.md is larger than the limit of 1\.0\sMiB/);
    makeHuge(folder, "ratchet-plugin.json");
    await w.fails(1, /larger than the limit of 1\.0\sMiB/, "plugin", "validate", folder);
    makeHuge(folder, ".claude-plugin/marketplace.json");
    await w.fails(1, /larger than the limit of 16\.0\sMiB/, "catalog", "add", folder);
    makeHuge(folder, ".ratchet.json");
    await w.fails(2, /larger than the limit of 16\.0\sMiB/, "-C", folder, "check");
    makeHuge(folder, ".mcp.json");
    await w.fails(1, /cannot check it: .*limit of 4\.0\sMiB/, "run", "--repo", folder, "hello");
  });

  await t.test("deep JSON, and too much of it", async () => {
    const deep = "[".repeat(500_000);
    await w.fails(1, /nested more than 200 levels deep/, "plugin", "validate", claude({}, { "ratchet-plugin.json": deep }));
    await w.fails(2, /nested more than 200 levels deep/, "-C", claude({}, { ".ratchet.json": deep }), "check");
    const zeros = claude({}, { ".claude-plugin/marketplace.json": `{"plugins": [${"0,".repeat(7_000_000)}0]}` });
    await w.fails(1, /more than 1,000,000 values/, "catalog", "add", zeros);
  });

  await t.test("YAML's aliases and nesting stay text", async () => {
    const aliases = numbered(50, (i) => `  - &a${i + 1} [*a${i}, *a${i}]\n`).join("");
    const folder = claude({}, {
      "commands/aliases.md": `---\ndescription:\n  - &a0 laugh\n${aliases}---\n`,
      "commands/deep.md": `---\ndescription: ${"[".repeat(500_000)}\n---\n`,
    });
    assert.deepEqual((await w.json("plugin", "validate", folder)).commands, ["aliases", "deep", "fine"]);
  });

  await t.test("front matter that is too much to search needs trust", async () => {
    const folder = writeFiles(`${w.top}/padded`, { ".claude/commands/a.md": `---\nname: a,${" ".repeat(4_000_000)}b\nhooks: {}\n---\n` });
    await w.fails(1, /Declares hooks or servers/, "run", "--repo", folder, "hello");
  });

  await t.test("a long setting that is used over and over", async () => {
    const long = "x".repeat(16_000);
    const own = makePlugin(w, {
      name: "own", permissions: ["launch.args"], settings: { a: { type: "string", label: "A", default: long } },
      launch: { args: ["--model", "${settings.a}".repeat(70_000)] },
    });
    assert.deepEqual(await problems(own), ["launch.args: its settings would fill in more than 1 MiB"]);
    const uses = "${user_config.a}".repeat(101);
    assert.deepEqual(await problems(claude({ userConfig: { a: { default: long } }, mcpServers: { s: { command: uses } } }, { "commands/c.md": uses })), [
      "commands/c.md is left out: it uses settings more than 100 times", "s is left out: it uses settings more than 100 times",
    ]);
  });

  await t.test("more faults or Allow lines than anyone could read", async () => {
    const faults = await problems(claude({ hooks: { Stop: [{ matcher: "x".repeat(20_000), hooks: [] }, { hooks: Array(5000).fill(0) }] } }));
    assert.match(faults[0], /“matcher” is longer than 16 KiB/);
    assert.deepEqual(faults.slice(100), ["It has more faults than are listed here"]);
    const url = `https://shop.invalid/${numbered(2000, (i) => `\${v${i}}`).join("")}`;
    await w.fails(1, /at most 2,000 things/, "plugin", "validate", claude({ mcpServers: { s: { url } } }));
  });

  await t.test("a package that lists one folder without end", async () => {
    const header = execFileSync("tar", ["--format=ustar", "--no-recursion", "-cf", "-", "home"], { cwd: w.top }).subarray(0, 512);
    const store = await startStore(w);
    store.publish("endless", Buffer.concat(Array(2000).fill(gzipSync(Buffer.concat(Array(10_000).fill(header))))));
    await w.ok("catalog", "add", store.link);
    await w.fails(1, /at most 100,000 files/, "plugin", "add", "endless@store");
  });

  await t.test("globs that would backtrack, and one that is too long", async () => {
    const config = (glob) => ({ groups: { source: { include: [glob] } }, ceilings: { source: 0 } });
    const folder = writeFiles(`${w.top}/globs`, { ".ratchet.json": config(`${"**a".repeat(200)}/a`), [`${"a".repeat(200)}/ab`]: "line\n" });
    await w.ok("-C", folder, "check");
    writeFiles(folder, { ".ratchet.json": config("**/".repeat(400)) });
    await w.fails(2, /“groups\.source\.include” has an entry of more than 1,000 bytes/, "-C", folder, "check");
  });
});
