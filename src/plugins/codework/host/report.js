// What the host tells the engine: lines on a socket of their own, which host.c reads. No output goes
// there, and Node passes it on to no program.
import { AsyncLocalStorage } from "node:async_hooks";
import { writeSync } from "node:fs";
import { inspect } from "node:util";

const MAX_TEXT = 1500;
const OUTPUT_FD = 1;
const REPORTS_FD = 3;

/** The name of the plugin on whose behalf code is running. @type {AsyncLocalStorage<string>} */
export const running = new AsyncLocalStorage();

/** The first thing that each plugin printed to stdout. @type {Map<string | undefined, string>} */
export const printed = new Map();

/** @param {number} fd @param {string} line */
function write(fd, line) {
  try {
    writeSync(fd, line);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} type @param {object} fields */
export function report(type, fields) {
  const line = `${JSON.stringify({ type, ...fields })}\n`;
  // The host outlives its engine. A later one reads the log from its output.
  if (!write(REPORTS_FD, line) && type === "log") write(OUTPUT_FD, line);
}

/** @param {string} text */
export function log(text) {
  if (text.trim()) report("log", { plugin: running.getStore(), text: text.slice(0, MAX_TEXT) });
}

/** The cause of a failure, without a stack. @param {any} error @returns {string} */
export function describe(error) {
  if (!(error instanceof Error)) return (typeof error === "string" ? error : inspect(error)).slice(0, MAX_TEXT);
  return String(error.message || `${error.name} ${inspect({ ...error })}`).slice(0, MAX_TEXT);
}

export function captureOutput() {
  for (const stream of [process.stdout, process.stderr]) {
    stream.write = (/** @type {string | Uint8Array} */ chunk, /** @type {any[]} */ ...rest) => {
      const text = Buffer.from(chunk).toString();
      if (stream === process.stdout && !printed.has(running.getStore())) printed.set(running.getStore(), text);
      log(text);
      if (typeof rest.at(-1) === "function") process.nextTick(rest.at(-1));
      return true;
    };
  }

  // A stray timer of one plugin must not take the others' tools away.
  process.on("uncaughtException", (error) => log(`Uncaught: ${describe(error)}`));
}
