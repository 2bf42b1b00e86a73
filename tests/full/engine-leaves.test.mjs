import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { bash, until, world } from "../support/world.mjs";

test("an engine that a command started leaves by itself, unless an agent is live", async (t) => {
  const [busy, idle] = [await world(t), await world(t)];
  await busy.wait(await busy.run(bash("touch x")));
  await idle.wait(await idle.run("hello"));
  await until(() => !fs.existsSync(`${idle.ratchetHome}/engine.socket`));
  assert.ok(fs.existsSync(`${busy.ratchetHome}/engine.socket`));
});

test("it stays for Away mode, and leaves once that has run out", async (t) => {
  const w = await world(t);
  const { until: end } = await w.json("away", "on", "--for", "35s");
  const socket = `${w.ratchetHome}/engine.socket`;
  await until(() => Date.now() > end);
  assert.ok(fs.existsSync(socket));
  await until(() => !fs.existsSync(socket));
});

test("a command does not wait for ever for an engine whose socket was deleted", async (t) => {
  const w = await world(t);
  await w.serve();
  fs.rmSync(`${w.ratchetHome}/engine.socket`);
  await w.fails(1, /Another ratchet holds .* and does not answer/, "agents");
  await w.killEngine("SIGTERM");
  await w.ok("agents");
});
