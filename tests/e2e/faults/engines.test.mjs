// Engines that start at once.
import assert from "node:assert/strict";
import { test } from "node:test";
import { install, readLines } from "../../support/plugins.mjs";
import { processesWith } from "../../support/process.mjs";
import { say, script, until, world } from "../../support/world.mjs";

test("of engines that start at once one serves, the others say why not, and nothing happens twice", async (t) => {
  const w = await world(t);
  const engines = () => processesWith(`RATCHET_HOME=${w.ratchetHome}`).filter(({ argv }) => argv[0]?.endsWith("/ratchet-engine"));
  async function race() {
    const rivals = Array.from({ length: 4 }, () => w.spawn(w.program, ["serve"]));
    await until(() => rivals.every(({ stdout, exited }) => exited || /^ready/.test(stdout)));
    const [winner, ...others] = [...rivals].sort((a, b) => a.exited - b.exited);
    for (const { done } of others) {
      const { code, stderr } = await done;
      assert.match(`${code} ${stderr}`, /^1 .*Another ratchet is running on/);
    }
    await until(() => engines().length === 1);
    assert.equal(engines()[0].pid, winner.pid);
    w.engine = winner;
  }

  // First on a home that does not exist yet, then on what a crash has left.
  await race();
  await install(w, { name: "counter", permissions: ["events", "run"], reactions: [{ on: "agent.finished", do: "run", command: ["sh", "-c", `echo ran >>${w.top}/ran`] }] });
  const id = await w.run(script("@hold race", say("Once.")));
  await until(() => w.requests.length === 1);
  await w.killEngine();
  await race();
  w.model.release("race");
  assert.equal((await w.wait(id)).activity, "Once.");
  await until(() => readLines(`${w.top}/ran`).length > 0);
  await w.killEngine("SIGTERM");
  assert.deepEqual([readLines(`${w.top}/ran`), w.requests.length], [["ran"], 1]);
});
