// The window: first frame, memory and idling, against an empty window on the same renderer.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { startDisplay } from "../support/desktop.mjs";
import { build, descendants, until } from "../support/process.mjs";
import { say, script, tool } from "../support/world.mjs";
import { interleave, inWorld, longestStall, median, now, pssMiB, report, switches, wakeUpsSince } from "./harness.mjs";
import { addPlugins, multiply } from "./load.mjs";

const WORKING = 50;
const program = `${build}/prefix/libexec/ratchet/ratchet-window`;

// The frame that counts is the first with a widget of the type `shows`.
const list = { program, shows: "RtAgentCard" };
const floor = { program: `${build}/tests/bench/window-floor`, shows: "GtkLabel" };

// Resolves to what `measure` gives once the first frame is up, or else to the time that took.
async function open(w, window, measure) {
  const env = { ...w.env, ...window.env, FRAME_SHOWS: window.shows, LD_PRELOAD: `${build}/tests/bench/libframe-probe.so` };
  const began = now();

  // It and the X server have sessions of their own, as on a desktop. In ours, they would share
  // their turns on a core with the scripted model.
  const child = spawn(window.program, [], { env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  await once(child.stdout, "data");
  const elapsed = now() - began;

  // Its check of Claude Code would otherwise run on into the next round.
  await sleep(1000);
  try {
    return measure ? await measure(child.pid) : elapsed;
  } finally {
    child.kill();
    await once(child, "close");
  }
}

async function idle(pid) {
  // GLib and fontconfig keep spare threads and caches for a while.
  await sleep(20_000);
  const before = switches(pid);
  await sleep(10_000);
  report("Window: wake-ups in 10 idle seconds", wakeUpsSince(pid, before), "", { floor: 0, limit: 0 });
  report("Window: processes while idle", descendants(pid).length, "", { floor: 0, limit: 0 });
}

// Resolves to the longest stalls as agents start, and as they work and finish.
async function work(w) {
  const steps = Array.from({ length: 6 }, () => script("@sleep 500", tool("Read", { file_path: "README.md" })));
  const asked = w.requests.length;
  const starting = await longestStall(w, async () => {
    for (let n = 0; n < WORKING; n++) await w.run(script(`@hold round-${asked}`, ...steps, say("Read it.")));
    await until(() => w.requests.length >= asked + WORKING);
  });
  const working = await longestStall(w, async () => {
    w.model.release(`round-${asked}`);
    await until(() => w.requests.length >= asked + WORKING * (steps.length + 1));
    await sleep(3000);
  });
  return { start: starting, "work and finish": working };
}

await inWorld(async (w) => {
  await startDisplay(w, { ownSession: true });
  await addPlugins(w, 10);
  const id = await w.run(script("Rename the function", say("Renamed it and updated its callers.")));
  await w.untilAgent(id, ({ live }) => !live);
  await w.ok("quit");
  multiply(w, id, 20);

  const frame = await interleave(11, { list: () => open(w, list), floor: () => open(w, floor) });
  report("Window: first frame, 20 agents and 10 plugins", frame.list, "ms", { floor: frame.floor, ratio: 1.5 });
  const memory = await interleave(2, { list: () => open(w, list, pssMiB), floor: () => open(w, floor, pssMiB) });
  report("Window: memory (PSS)", memory.list, "MiB", { floor: memory.floor, extra: 20 });
  await open(w, list, idle);

  await addPlugins(w, 200);
  await w.ok("quit");
  multiply(w, id, 2000);
  const welcome = { program, shows: "AdwStatusPage", env: { RATCHET_HOME: `${w.top}/empty` } };
  const start = await interleave(5, { full: () => open(w, list), empty: () => open(w, welcome) });
  report("Window: first frame, 2,000 agents and 200 plugins", start.full, "ms", { floor: start.empty, ratio: 2 });
  const rounds = [];
  while (rounds.length < 5) rounds.push(await open(w, list, () => work(w)));
  for (const phase of Object.keys(rounds[0])) {
    const stalls = rounds.map((round) => round[phase]);
    report(`  longest stall as ${WORKING} more ${phase}, median round`, median(stalls), "ms", { limit: 50 });
    report("    worst round", Math.max(...stalls), "ms");
  }
});
