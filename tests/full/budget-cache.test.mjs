import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "../support/process.mjs";
import { world } from "../support/world.mjs";

test("the budget's cache changes no answer in many more random steps", async (t) => {
  const w = await world(t);
  const { code, stdout, stderr } = await w.spawn(`${build}/tests/test-budget-cache`, ["-m", "thorough"]).done;
  assert.equal(code, 0, stdout.slice(-4000) + stderr);
});
