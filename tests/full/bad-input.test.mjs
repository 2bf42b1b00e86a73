import assert from "node:assert/strict";
import { test } from "node:test";
import { LARGE, replay, shapes } from "../fuzz/shapes.mjs";
import { execute, root } from "../support/process.mjs";
import { world } from "../support/world.mjs";

test("a short run of each fuzz target finds nothing", async () => {
  const { code, stdout, stderr } = await execute(`${root}/scripts/fuzz`, ["5"], { timeout: 0 });
  assert.equal(code, 0, stdout + stderr);
});

// CPU time, which other programs hardly change. What is quadratic takes a hundred times as long.
test("ten times the input takes about ten times as long, at most", async (t) => {
  const w = await world(t);
  for (const [target, what, make] of shapes) {
    await t.test(`${target}: ${what}`, async () => {
      const small = await replay(w.top, target, make(LARGE / 10));
      const large = await replay(w.top, target, make(LARGE));
      assert.equal(large.code, 0, large.stderr);
      assert.ok(large.seconds < 25 * small.seconds + 0.5, `${small.seconds} s, then ${large.seconds} s`);
    });
  }
});
