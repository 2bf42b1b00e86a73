// Measuring, and printing each figure beside its floor and its target.
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { createInterface } from "node:readline";
import { Worker } from "node:worker_threads";
import { World } from "../support/world.mjs";

export const now = () => performance.timeOrigin + performance.now();

export function percentile(values, fraction) {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))];
}

export const median = (values) => percentile(values, 0.5);

// Milliseconds that `action` takes.
export async function time(action) {
  const began = now();
  await action();
  return now() - began;
}

// Runs each of {name: () => figure} in turn, `rounds` times after a warm-up, so that noise hits
// all alike. Resolves to {name: median}.
export async function interleave(rounds, measures) {
  const samples = Object.fromEntries(Object.keys(measures).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, measure] of Object.entries(measures)) {
      const figure = await measure();
      if (round > 0) samples[name].push(figure);
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, median(values)]));
}

export function pssMiB(pid) {
  return Number(/^Pss:\s+(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]) / 1024;
}

// How often the threads of a process have been switched to, by thread id.
export function switches(pid) {
  return new Map(fs.readdirSync(`/proc/${pid}/task`).map((thread) => {
    const status = fs.readFileSync(`/proc/${pid}/task/${thread}/status`, "utf8");
    return [thread, [...status.matchAll(/ctxt_switches:\s+(\d+)/g)].reduce((sum, [, count]) => sum + Number(count), 0)];
  }));
}

export function wakeUpsSince(pid, before) {
  return [...switches(pid)].reduce((sum, [thread, count]) => sum + count - (before.get(thread) ?? 0), 0);
}

// A connection to the engine, as the window has: no process is started for a call. `send` waits for
// nothing, and `call` resolves to the result.
export function connect({ ratchetHome }) {
  const socket = net.connect(`${ratchetHome}/engine.socket`);
  const lines = createInterface({ input: socket });
  const send = (op, args) => socket.write(`${JSON.stringify({ id: 1, op, args })}\n`);
  const call = async (op, args) => {
    send(op, args);
    const { result, error } = JSON.parse((await once(lines, "line"))[0]);
    if (error) throw new Error(`${op}: ${error.message}`);
    return result;
  };
  return { send, call, lines, close: () => socket.destroy() };
}

// The longest that a trivial call has to wait while `action` goes on. It is timed on a thread of its
// own, since this one also runs the scripted model.
export async function longestStall(w, action) {
  const pinger = new Worker(new URL("pinger.mjs", import.meta.url), { workerData: { ratchetHome: w.ratchetHome } });
  await once(pinger, "message");
  try {
    await action();
    pinger.postMessage("stop");
    return (await once(pinger, "message"))[0];
  } finally {
    await pinger.terminate();
  }
}

// Prints one line. The target is `ratio` times the floor, the floor plus `extra`, or `limit`.
// A miss makes the benchmark exit 1.
export function report(name, value, unit, { floor, ratio, extra, limit } = {}) {
  const show = (number) => `${Number(number.toPrecision(3))} ${unit}`.trim();
  const most = limit ?? (ratio ? floor * ratio : floor + extra);
  const target = ratio ? `${ratio}× floor` : extra !== undefined ? `floor + ${show(extra)}` : limit !== undefined ? show(limit) : "";
  const beside = floor === undefined ? "" : `floor ${show(floor)}${ratio ? ` (${(value / floor).toFixed(2)}×)` : ""}`;
  const verdict = target === "" ? "" : `target ${target}: ${value <= most ? "met" : "MISSED"}`;
  console.log(`${name.padEnd(58)} ${show(value).padStart(10)}   ${beside.padEnd(26)} ${verdict}`.trimEnd());
  if (value > most) process.exitCode = 1;
}

// Runs `measure` in a world of its own, without the tests' slow allocator settings.
export async function inWorld(measure, options = {}) {
  const w = await World.create({ ...options, env: { G_SLICE: undefined, G_DEBUG: undefined, ...options.env } });
  try {
    return await measure(w);
  } finally {
    await w.close();
  }
}
