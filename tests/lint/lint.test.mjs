import assert from "node:assert/strict";
import { test } from "node:test";
import { execute, root } from "../support/process.mjs";

for (const linter of ["clang-format", "clang-tidy", "eslint", "tsc", "shellcheck", "layers", "translations", "unused"]) {
  test(`${linter} finds nothing`, async () => {
    const result = await execute(`${root}/scripts/lint`, [], { env: { ...process.env, LINTERS: linter }, timeout: 0 });
    assert.ok(result.code === 0, result.stdout + result.stderr);
  });
}
