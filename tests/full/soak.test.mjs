import assert from "node:assert/strict";
import { test } from "node:test";
import { soak } from "../support/soak.mjs";
import { world } from "../support/world.mjs";

const [kills, seed] = [Number(process.env.SOAK_KILLS ?? 200), Number(process.env.SOAK_SEED ?? 2027)];

test(`nothing is lost over ${kills} kills at random moments, with seed ${seed}`, async (t) => {
  const figures = await soak(await world(t), { kills, seed });
  console.log(JSON.stringify(figures));
  for (const [what, count] of Object.entries(figures.killedWith)) assert.ok(count > 0, `no kill came with ${what}`);
});
