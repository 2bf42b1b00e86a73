// The headless engine: start, memory, idling, and the command line's list.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { build, descendants, ratchetProgram } from "../support/process.mjs";
import { say } from "../support/world.mjs";
import { interleave, inWorld, longestStall, now, pssMiB, report, switches, time, wakeUpsSince } from "./harness.mjs";
import { multiply } from "./load.mjs";

const engineProgram = `${build}/prefix/libexec/ratchet/ratchet-engine`;

// A program that links what `program` links, says that it is ready, and waits for its input to end.
function buildFloor(w, program, name) {
  const libraries = [...execFileSync("readelf", ["--dynamic", program], { encoding: "utf8" }).matchAll(/NEEDED.*\[(.*)\]/g)];
  const input = '#include <unistd.h>\nint main (void) { char c; return write (1, "ready\\n", 6) + read (0, &c, 1) < 0; }';
  execFileSync("cc", ["-O2", "-x", "c", "-", "-o", `${w.top}/${name}`, "-Wl,--no-as-needed", ...libraries.map(([, file]) => `-l:${file}`)], { input });
  return `${w.top}/${name}`;
}

async function startAndStop(w, program, measure) {
  const began = now();
  const child = spawn(program, [], { env: w.env });
  await once(child.stdout, "data");
  const figure = measure ? await measure(child.pid) : now() - began;
  child.kill();
  await once(child, "close");
  return figure;
}

await inWorld(async (w) => {
  const floor = buildFloor(w, engineProgram, "engine-floor");
  const ready = await interleave(25, { engine: () => startAndStop(w, engineProgram), floor: () => startAndStop(w, floor) });
  report("Engine: ready", ready.engine, "ms", { floor: ready.floor, ratio: 1.5 });
  const settledPss = async (pid) => (await sleep(300), pssMiB(pid));
  const memory = await interleave(3, { engine: () => startAndStop(w, engineProgram, settledPss), floor: () => startAndStop(w, floor, settledPss) });
  report("Engine: idle memory (PSS)", memory.engine, "MiB", { floor: memory.floor, extra: 3 });

  const id = await w.run(say("Renamed the function and updated its callers."));
  await w.untilAgent(id, ({ live }) => !live);
  await w.ok("quit");
  multiply(w, id, 20);
  await w.serve();
  const commandFloor = buildFloor(w, ratchetProgram, "command-floor");
  const run = (program, ...args) => time(() => spawnSync(program, args, { env: w.env, stdio: "ignore" }));
  const list = await interleave(50, { list: () => run(ratchetProgram, "agents"), floor: () => run(commandFloor) });
  report("ratchet agents, 20 agents", list.list, "ms", { floor: list.floor, limit: 10 });

  // GLib keeps a spare worker thread for 15 seconds.
  await w.untilAgent(await w.run("hello"), ({ live }) => !live);
  await sleep(17_000);
  const before = switches(w.engine.pid);
  await sleep(10_000);
  report("Engine: wake-ups in 10 idle seconds", wakeUpsSince(w.engine.pid, before), "", { floor: 0, limit: 0 });
  report("Engine: processes while idle", descendants(w.engine.pid).length, "", { floor: 0, limit: 0 });

  await w.ok("quit");
  multiply(w, id, 2000);
  const empty = { env: { ...w.env, RATCHET_HOME: `${w.top}/empty` } };
  const start = await interleave(15, { full: () => startAndStop(w, engineProgram), empty: () => startAndStop(empty, engineProgram) });
  report("Engine: ready with 2,000 agents, against none", start.full, "ms", { floor: start.empty, ratio: 2 });
  await w.serve();
  const stall = await longestStall(w, async () => {
    for (let round = 0; round < 5; round++) await w.ok("agents");
  });
  report("Engine: longest stall while listing 2,000 agents", stall, "ms", { limit: 50 });
});
