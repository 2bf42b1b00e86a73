import { test } from "node:test";
import { soak } from "../support/soak.mjs";
import { world } from "../support/world.mjs";

test("nothing is lost over 200 kills at random moments", async (t) => soak(await world(t), { kills: 200, seed: 2027 }));
