// Starting, watching and waiting for programs.
import { spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url)).replace(/\/$/, "");
export const build = process.env.RATCHET_BUILD ?? `${root}/_build/test`;
export const ratchetProgram = `${build}/prefix/bin/ratchet`;

// Generous, because it only ever runs out for a test that fails.
export const PATIENCE_MS = 90_000;

// Makes the sanitizers and GLib's criticals fatal. With `log`, reports go to files named after it.
export function strictEnv(log) {
  const destination = log ? `:log_path=${log}` : "";
  return {
    ASAN_OPTIONS: `handle_abort=1:handle_sigtrap=1${destination}`,
    UBSAN_OPTIONS: `halt_on_error=1:print_stacktrace=1${destination}`,
    LSAN_OPTIONS: `suppressions=${root}/tests/support/lsan.supp:print_suppressions=0`,
    G_DEBUG: "fatal-criticals",
    G_SLICE: "always-malloc",
  };
}

// A running program: `stdout` and `stderr` so far, and `done` for {code, signal, stdout, stderr}.
export function start(program, args, { input, ...options } = {}) {
  const child = spawn(program, args, options);
  const running = { pid: child.pid, stdout: "", stderr: "", exited: false, kill: (signal) => child.kill(signal) };
  child.stdout.setEncoding("utf8").on("data", (text) => (running.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (running.stderr += text));
  child.stdin.on("error", () => {}).end(input);
  running.done = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code, signal) => {
      running.exited = true;
      resolve({ code, signal, stdout: running.stdout, stderr: running.stderr });
    });
  });
  return running;
}

export function execute(program, args, options = {}) {
  return start(program, args, { timeout: PATIENCE_MS, killSignal: "SIGKILL", ...options }).done;
}

// Resolves to the first truthy result of `condition`.
export async function until(condition, what = condition.toString()) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = 5; ; pause = Math.min(pause * 2, 200)) {
    const result = await condition();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await sleep(pause);
  }
}

function readProc(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return "";
  }
}

export const isAlive = (pid) => /\) [^ZX]/.test(readProc(pid, "stat"));

const allPids = () => readdirSync("/proc").filter((name) => /^\d+$/.test(name)).map(Number);
const describe = (pid) => ({ pid, argv: readProc(pid, "cmdline").split("\0").slice(0, -1) });

// The live processes below `ancestor`, as {pid, argv}.
export function descendants(ancestor) {
  const all = allPids().map((pid) => ({ pid, parent: Number(/\) [^ZX] (\d+)[^)]*$/.exec(readProc(pid, "stat"))?.[1]) }));
  const below = (parent) => all.filter((entry) => entry.parent === parent).flatMap(({ pid }) => [pid, ...below(pid)]);
  return below(ancestor).map(describe);
}

// The keepers of one ratchet home, as {pid, argv}. They outlive their parents by design.
export function keepersOf(home) {
  return allPids().filter((pid) => readProc(pid, "comm") === "ratchet-keeper\n").map(describe).filter(({ argv }) => argv[1] === home);
}

// The processes that have `variable`, as NAME=VALUE, in their environment, whoever their parent is.
export const processesWith = (variable) => allPids().filter((pid) => readProc(pid, "environ").split("\0").includes(variable)).map(describe);
