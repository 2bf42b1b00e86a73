import assert from "node:assert/strict";
import { test } from "node:test";
import { freePort, install, notesOf, untilStatus } from "../support/plugins.mjs";
import { say, world } from "../support/world.mjs";

test("a helper that is not ready within a minute has failed", async (t) => {
  const w = await world(t);
  await w.serve();
  const helper = { command: ["sleep", "600"], ready: { url: `http://127.0.0.1:${await freePort()}/` } };
  assert.equal((await install(w, { name: "mute", permissions: ["helper.run"], helper })).status, "Helper starting…");
  assert.deepEqual(notesOf(await w.wait(await w.run(say("Hi.")))), ["mute skipped: not responding"]);
  const plugin = await untilStatus(w, "mute", /^Problem: the helper is not responding$/);
  assert.match(plugin.activity.at(-1), /Failed: the helper was not ready within a minute/);
});
