// What the tests of docs/limits.md share, here and in tests/full/limits.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { writeFiles } from "../../support/world.mjs";
import { makeFolder } from "../formats/support.mjs";

export const KiB = 2 ** 10;
export const MiB = 2 ** 20;

export const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const keyed = (count, make) => Object.fromEntries(numbered(count, make));

// JSON of exactly `size` bytes.
export const padded = (value, size) => JSON.stringify(value).padEnd(size);

// Adds a file of zeros that takes no room, and returns the folder.
export function makeSparse(folder, name, size, start = "") {
  fs.truncateSync(`${writeFiles(folder, { [name]: start })}/${name}`, size);
  return folder;
}

// Starts an engine that dies if it takes more memory or CPU time. Commands get the same memory.
export async function serveCapped(w, { mebibytes = 600, seconds = 60, env } = {}) {
  const caps = `:hard_rss_limit_mb=${mebibytes}:quarantine_size_mb=16:intercept_strstr=0`;
  w.env.ASAN_OPTIONS += caps;
  const { pid } = await w.serve({ env: { ...env, ASAN_OPTIONS: env?.ASAN_OPTIONS ? env.ASAN_OPTIONS + caps : w.env.ASAN_OPTIONS } });
  execFileSync("prlimit", ["--pid", String(pid), `--cpu=${seconds}`]);
}

export const claudePlugin = (w, manifest, files) => makeFolder(w, { ".claude-plugin/plugin.json": { name: "shop", ...manifest }, "commands/fine.md": "Fine", ...files });

export const problemsOf = async (w, folder) => JSON.parse((await w.ratchet(["plugin", "validate", folder, "--json"])).stdout).problems;

// Each row is [what, limit, message, size => words]. One past the limit, the command prints the
// message. At the limit it works, and does not. Its input, if any, is the last word, as {input}.
export async function tryEdges(t, w, rows) {
  async function attempt(words) {
    const { code, stdout, stderr } = await w.ratchet(words.filter((word) => typeof word === "string"), words.find((word) => typeof word !== "string"));
    assert.ok(!w.engine?.exited, w.engine?.stderr);
    return { code, said: stderr + stdout.slice(-2000) };
  }
  for (const [what, limit, message, make] of rows) {
    await t.test(what, async () => {
      assert.match((await attempt(await make(limit + 1))).said, message);
      const { code, said } = await attempt(await make(limit));
      assert.doesNotMatch(said, message);
      assert.equal(code, 0, said);
    });
  }
}
