// Runs the C test programs, which Meson lists.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { build, execute, strictEnv } from "../support/process.mjs";

for (const { name, cmd } of JSON.parse(execFileSync("meson", ["introspect", "--tests", build]))) {
  test(name, async (t) => {
    const home = mkdtempSync(`${tmpdir()}/ratchet-unit-`);
    t.after(() => rmSync(home, { recursive: true, force: true }));
    const env = { ...strictEnv(), PATH: "/usr/bin:/bin", HOME: home, TMPDIR: home, LC_ALL: "C.UTF-8" };
    const result = await execute(cmd[0], cmd.slice(1), { env });
    assert.ok(result.code === 0, result.stdout + result.stderr);
    assert.match(result.stdout, /^ok /m);
  });
}
