// The keeper holds this limit, and its clock cannot be made to skip, so this waits for real.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { install, readLines, untilLogged } from "../../support/plugins.mjs";
import { isAlive } from "../../support/process.mjs";
import { until, world } from "../../support/world.mjs";

test("a late `run` reaction goes on for 10 minutes", async (t) => {
  const w = await world(t);
  await w.serve();
  await install(w, { name: "late", permissions: ["events", "run"], reactions: [{ on: "agent.started", do: "run", command: ["sh", "-c", `echo $$ > ${w.top}/pid; exec sleep 3600`] }] });
  const began = Date.now();
  await w.run("Hello");
  await untilLogged(w, "late", /longer than 5 seconds/);
  await sleep(570_000);
  await until(() => !isAlive(Number(readLines(`${w.top}/pid`)[0])));
  assert.ok(Date.now() - began >= 600_000);
});
