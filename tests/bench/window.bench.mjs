// The window: first frame, memory and idling, against an empty window on the same renderer.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { startDisplay } from "../support/desktop.mjs";
import { build, descendants } from "../support/process.mjs";
import { say, script } from "../support/world.mjs";
import { interleave, inWorld, longestStall, now, pssMiB, report, switches, wakeUpsSince } from "./harness.mjs";
import { multiply } from "./load.mjs";

const windowProgram = `${build}/prefix/libexec/ratchet/ratchet-window`;
const floorProgram = `${build}/tests/bench/window-floor`;

// Resolves to what `measure` gives once the first frame is up, or else to the time that took.
async function open(w, program, measure, env) {
  const began = now();
  const child = spawn(program, [], { env: { ...w.env, ...env, LD_PRELOAD: `${build}/tests/bench/libframe-probe.so` }, stdio: ["ignore", "pipe", "inherit"] });
  await once(child.stdout, "data");
  const elapsed = now() - began;

  // Its check of Claude Code would otherwise run on into the next round.
  await sleep(1000);
  const figure = measure ? await measure(child.pid) : elapsed;
  child.kill();
  await once(child, "close");
  return figure;
}

await inWorld(async (w) => {
  await startDisplay(w);
  const id = await w.run(script("Rename the function", say("Renamed it and updated its callers.")));
  await w.untilAgent(id, ({ live }) => !live);
  await w.ok("quit");
  multiply(w, id, 20);

  const frame = await interleave(9, { window: () => open(w, windowProgram), floor: () => open(w, floorProgram) });
  report("Window: first frame, 20 agents", frame.window, "ms", { floor: frame.floor, ratio: 1.5 });
  const memory = await interleave(2, { window: () => open(w, windowProgram, pssMiB), floor: () => open(w, floorProgram, pssMiB) });
  report("Window: memory (PSS), 20 agents", memory.window, "MiB", { floor: memory.floor, extra: 20 });

  await open(w, windowProgram, async (pid) => {
    // GLib and fontconfig keep spare threads and caches for a while.
    await sleep(20_000);
    const before = switches(pid);
    await sleep(10_000);
    report("Window: wake-ups in 10 idle seconds", wakeUpsSince(pid, before), "", { floor: 0, limit: 0 });
    report("Window: processes while idle", descendants(pid).length, "", { floor: 0, limit: 0 });
  });

  multiply(w, id, 2000);
  const start = await interleave(5, { full: () => open(w, windowProgram), empty: () => open(w, windowProgram, null, { RATCHET_HOME: `${w.top}/empty` }) });
  report("Window: first frame with 2,000 agents, against none", start.full, "ms", { floor: start.empty, ratio: 2 });
  const stall = await open(w, windowProgram, () => longestStall(w, async () => {
    for (let round = 0; round < 5; round++) await w.wait(await w.run(say("Moved.")));
  }));
  report("Window: longest stall as cards move among 2,000", stall, "ms", { limit: 50 });
});
