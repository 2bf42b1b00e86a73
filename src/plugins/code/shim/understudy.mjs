// For `ratchet plugin test`: a plugin's code in a process of its own, as the engine runs it.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

/** @import { Duplex } from "node:stream" */
/** @import { Stage } from "./stage.mjs" */

const CALL_MS = 5000;

// Work that a handler started and did not await counts as over once the plugin is quiet this long.
const QUIET_MS = 100;
const MAX_MESSAGES = 5000;

export class Understudy {
  /** @type {Set<string>} */
  events = new Set();
  /** @type {Set<string>} */
  timers = new Set();
  isAlive = true;
  #replies = new EventEmitter();
  #calls = 0;
  #messages = 0;

  /**
   * @param {{main: string, permissions: string[]}} manifest
   * @param {{cwd: string, env: NodeJS.ProcessEnv}} options
   * @param {object} settings
   * @param {Stage} stage
   */
  constructor({ main, permissions }, options, settings, stage) {
    const shim = fileURLToPath(new URL("main.cjs", import.meta.url));
    this.stage = stage;
    this.child = spawn(process.execPath, [shim, main, ...permissions], { ...options, stdio: ["ignore", "pipe", "pipe", "pipe"] });
    const [, stdout, stderr, socket] = /** @type {Duplex[]} */ ([...this.child.stdio]);
    this.socket = socket;
    for (const input of [stdout, stderr]) createInterface({ input }).on("line", (log) => this.#receive({ log }));
    createInterface({ input: socket }).on("error", () => {}).on("line", (line) => this.#receive(JSON.parse(line)));
    this.started = once(this.#replies, "reply");
    this.closed = once(this.child, "close").then(([code, signal]) => this.#fail(`its code ended with ${signal ?? `code ${code}`}`));
    this.#send({ settings });
  }

  /** @param {object} event */
  async call(event) {
    await this.started;
    if (!this.isAlive) return;
    const timeout = setTimeout(() => this.#fail("it took longer than 5 seconds"), CALL_MS);
    this.#messages = 0;
    await this.#exchange({ call: ++this.#calls, event });
    for (let seen = -1, round = 0; this.isAlive && seen !== this.#messages && round < CALL_MS / QUIET_MS; round++) {
      timeout.refresh();
      seen = this.#messages;
      await sleep(QUIET_MS);
      if (this.isAlive) await this.#exchange({ ping: true });
    }
    clearTimeout(timeout);
  }

  async end() {
    this.isAlive = false;
    this.child.kill("SIGKILL");
    for (const stream of this.child.stdio) stream?.destroy();
    await this.closed;
  }

  /** @param {object} message */
  #send(message) {
    this.socket.write(`${JSON.stringify(message)}\n`);
  }

  /** @param {object} message */
  #exchange(message) {
    this.#send(message);
    return once(this.#replies, "reply");
  }

  /** @param {string} cause */
  #fail(cause) {
    if (this.isAlive) this.stage.report("failure", cause);
    this.isAlive = false;
    this.#replies.emit("reply");
  }

  /** @param {any} message */
  #receive(message) {
    if (!this.isAlive) return;
    if (message.failure) this.stage.report("failure", message.failure);
    if (message.done || message.pong) this.#replies.emit("reply");
    else if (++this.#messages > MAX_MESSAGES) this.#fail("it sent more than 5,000 lines");
    else if (message.op) this.#serve(message);
    else if (message.listen) this.events.add(message.listen);
    else if (message.timer) this.timers[message.every ? "add" : "delete"](message.timer);
    else if ("log" in message) this.stage.report("log", message.log);
  }

  /** @param {{id: number, op: string, args: unknown}} request */
  #serve({ id, op, args }) {
    try {
      this.#send({ id, result: this.stage.operations[op](args) ?? {} });
    } catch (error) {
      this.#send({ id, error: { message: /** @type {Error} */ (error).message } });
    }
  }
}
