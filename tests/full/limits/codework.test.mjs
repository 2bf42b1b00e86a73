import assert from "node:assert/strict";
import { test } from "node:test";
import { call, installFile, results, rule, runThrough, source } from "../../e2e/codework/support.mjs";
import { makeFolder } from "../../e2e/formats/support.mjs";
import { keyed, KiB, makeSparse, MiB, padded, serveCapped, tryEdges } from "../../e2e/limits/support.mjs";
import { script, world, writeFiles } from "../../support/world.mjs";

test("the limits of CodeWork plugins", async (t) => {
  const w = await world(t);
  await serveCapped(w, { seconds: 200 });
  const files = (name) => ({ "package.json": JSON.stringify({ name, type: "module", main: "index.js", keywords: ["codework-plugin"], peerDependencies: { "@codeworksh/plugin": "*" } }), "index.js": rule(name, '"A rule"') });
  const settings = async (text) => ["show", (await w.wait(await w.run("Hello", "--repo", writeFiles(w.repo, { ".codework/settings.jsonc": text })))).id];

  // What ratchet adds to its copy counts too.
  await tryEdges(t, w, [
    ["files and folders", 10_000, /at most 10,000 files/, (n) => ["plugin", "add", makeFolder(w, { ...files("many"), ...keyed(n > 10_000 ? n : n - 10, (i) => [`${i}.js`, ""]) })]],
    ["bytes", 100 * MiB, /and 100 MiB/, (n) => ["plugin", "add", makeSparse(makeFolder(w, files("large")), "data", n > 100 * MiB ? n : n - 4 * KiB)]],
    ["entries of a settings file", 100, /at most 100 entries/, (n) => settings({ plugins: Array(n).fill({ plugin: "codework.tool.bash", enabled: true }) })],
    ["a settings file", MiB, /limit of 1\.0\sMiB/, (n) => settings(padded({ plugins: [] }, n))],
  ]);

  await t.test("a command's output, and a tool's name", async () => {
    await installFile(w, "printer.ts", source("test.tool.printer", `
      const shell = yield* SandboxIO.Shell;
      for (const [name, size] of [["at", ${64 * MiB}], ["${"p".repeat(50)}", ${64 * MiB + 1}]]) {
        tools.add(simple(name, () => shell.exec("head -c " + size + " /dev/zero").pipe(Effect.match({ onSuccess: ({ stdout }) => String(stdout.length), onFailure: ({ cause }) => cause }))));
      }`));
    await runThrough(w, script(call("at"), call("p".repeat(49))));
    assert.deepEqual(results(w), [String(64 * MiB), "it printed more than 64 MiB"]);
  });
});
