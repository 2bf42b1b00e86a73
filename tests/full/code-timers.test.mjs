import assert from "node:assert/strict";
import { test } from "node:test";
import { installCode, untilRecorded } from "../e2e/code/support.mjs";
import { untilStatus } from "../support/plugins.mjs";
import { until, world } from "../support/world.mjs";
import { isAlive, keepersOf } from "../support/process.mjs";

test("a timer fires at most every 10 seconds, can be ended, and its failures count", async (t) => {
  const w = await world(t);
  await w.serve();
  await installCode(w, "ticker", [], `
    const loaded = performance.now();
    api.every(1, () => record("ended"))();
    api.every(1, () => { record(performance.now() - loaded); throw new Error("tick"); });`);
  await untilStatus(w, "ticker", /^Turned off: failed 3 times/);
  const ticks = await untilRecorded(w, "ticker", 3);
  assert.deepEqual(ticks.map((ms, index) => ms > (index + 1) * 9_900), [true, true, true]);
});

test("an engine that a command started stays for a plugin's command, and then leaves", async (t) => {
  const w = await world(t);
  await installCode(w, "patient", ["run"], `api.run(["sleep", "40"]).then(({ code }) => record(code));`);
  const keepers = keepersOf(w.ratchetHome);
  assert.deepEqual(await untilRecorded(w, "patient", 1), [0]);
  await until(() => !keepers.some(({ pid }) => isAlive(pid)));
});
