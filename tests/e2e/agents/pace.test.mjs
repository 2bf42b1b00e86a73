import assert from "node:assert/strict";
import fs from "node:fs";
import { cpus } from "node:os";
import { test } from "node:test";
import { until, world, writeFiles } from "../../support/world.mjs";

test("a crowd of agents starts in turns, which neither a start that hangs nor a stop holds up", async (t) => {
  const w = await world(t, { env: { RATCHET_CLAUDE: undefined } });
  writeFiles(w.top, { started: "" });
  writeFiles(w.bin, { claude: `#!/bin/sh\n[ "$1" = --version ] && exit\necho "\${RATCHET_TOKEN%:*}" >> ${w.top}/started\nexec cat >/dev/null\n` });
  await w.serve();
  const ids = [];
  let waiting;
  await until(async () => {
    ids.push(...await Promise.all(Array.from({ length: 3 * cpus().length }, () => w.run("Hello"))));
    waiting = (await w.json("agents")).find(({ activity }) => activity === "Waiting for other agents to start");
    return waiting;
  });
  await w.ok("stop", waiting.id);
  const started = () => fs.readFileSync(`${w.top}/started`, "utf8").split("\n");
  await until(() => ids.every((id) => id === waiting.id || started().includes(id)));
  assert.equal((await w.untilAgent(waiting.id, ({ live }) => !live)).outcome, "stopped");
});
