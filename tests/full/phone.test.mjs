import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { send, turnOn } from "../e2e/phone/support.mjs";
import { until, world } from "../support/world.mjs";

test("an engine that a command started stays while the phone page is on", async (t) => {
  const [on, off] = [await world(t), await world(t)];
  const url = await turnOn(on);
  await turnOn(off);
  await off.ok("phone", "off");
  await until(() => !fs.existsSync(`${off.ratchetHome}/engine.socket`));
  assert.equal((await send(url, { method: "GET" })).statusCode, 200);
});
