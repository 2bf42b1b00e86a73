// One engine under the soak's workload, with no kills: does it grow?
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { allowAll } from "../support/agents.mjs";
import { seeded, Workload } from "../support/workload.mjs";
import { until } from "../support/world.mjs";
import { inWorld, report } from "./harness.mjs";

const [WARM_TURNS, TURNS] = [150, Number(process.env.SOAK_TURNS ?? 600)];

await inWorld(async (w) => {
  const { pid } = await w.serve();
  const work = new Workload(w, { random: seeded(2027), newAgentOneIn: 30 });

  // Works up to that many turns, and measures the engine at rest. Other processes share its
  // libraries, which would move its PSS, so this counts the memory that is its own.
  async function measureAfter(turns) {
    while (work.counts.turns < turns) await Promise.all([work.tendAgents(), work.tendAsks(), work.tendPlugins()]);
    for (const id of work.agents) await allowAll(w, id);
    await until(() => fs.readdirSync(`${w.ratchetHome}/live`).length === 0);
    await work.tendAsks(0);

    // GLib keeps a spare worker thread for 15 seconds.
    await sleep(17_000);
    const status = fs.readFileSync(`/proc/${pid}/status`, "utf8");
    return { memory: Number(/^RssAnon:\s+(\d+)/m.exec(status)[1]) / 1024, files: fs.readdirSync(`/proc/${pid}/fd`).length };
  }

  await work.prepare();
  const warm = await measureAfter(WARM_TURNS);
  const last = await measureAfter(TURNS);
  console.log(`Soak: ${work.agents.size} agents, ${Object.entries(work.counts).map(([what, count]) => `${count} ${what}`).join(", ")}`);

  // Each new agent keeps about 4 KiB, and malloc adds an arena of 0.3 MiB when more threads than ever run at once.
  report(`Soak: own memory after ${TURNS} turns, against ${WARM_TURNS}`, last.memory, "MiB", { floor: warm.memory, extra: 1 });
  report(`Soak: open files after ${TURNS} turns, against ${WARM_TURNS}`, last.files, "", { floor: warm.files, extra: 0 });
});
