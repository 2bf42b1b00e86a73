// The `api` that a plugin is handed.
const { format } = require("node:util");

/** @import { Api } from "../../../../plugins/ratchet-plugin.js" */

const EVENTS = [
  "ratchet.started", "agent.started", "agent.working", "agent.question", "agent.permission", "agent.finished",
  "ask.answered", "ratchet.stopping",
];

// The plugin's end of its socket.
class Connection {
  /** @type {Record<string, string | number | boolean>} */
  settings = {};
  /** @type {Map<string, Function[]>} By an event's name or a timer's id. */
  #handlers = new Map();
  /** @type {Map<number, (reply: any) => void>} */
  #waiting = new Map();
  #lastId = 0;

  /** @param {(message: object) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {any} message */
  receive(message) {
    if (message.ping) this.send({ pong: true });
    else if (message.settings) {
      for (const key of Object.keys(this.settings)) delete this.settings[key];
      Object.assign(this.settings, message.settings);
    } else {
      this.#waiting.get(message.id)?.(message);
      this.#waiting.delete(message.id);
    }
  }

  /**
   * One handler's failure keeps no other from running.
   * @param {{event: string, id: string}} event
   */
  async dispatch(event) {
    const isTimer = event.event === "timer";
    const handlers = this.#handlers.get(isTimer ? event.id : event.event) ?? [];
    const outcomes = await Promise.allSettled(handlers.map(async (handler) => (isTimer ? handler() : handler(event))));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }

  /**
   * @param {string} op
   * @param {object} args
   * @returns {Promise<any>}
   */
  request(op, args) {
    // Made now, so that its stack holds the plugin's line.
    const error = new Error();
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.send({ id, op, args });
      this.#waiting.set(id, (reply) => {
        if (!reply.error) return resolve(reply.result);
        reject(Object.assign(error, reply.error, { stack: error.stack?.replace(/.*/, () => `Error: ${reply.error.message}`) }));
      });
    });
  }

  /**
   * For an operation that nobody waits for.
   * @param {string} op
   * @param {object} args
   */
  tell(op, args) {
    this.request(op, args).catch((error) => this.send({ log: error.message }));
  }

  /**
   * @param {string} event
   * @param {Function} handler
   */
  listen(event, handler) {
    if (!EVENTS.includes(event)) throw new TypeError(`There is no event “${event}”. There are: ${EVENTS.join(", ")}`);
    this.#add(event, handler);
    this.send({ listen: event });
  }

  /**
   * @param {number} ms
   * @param {Function} handler
   */
  repeat(ms, handler) {
    if (!Number.isFinite(ms)) throw new TypeError("A timer needs a number of milliseconds, then a function");
    const timer = String(++this.#lastId);
    this.#add(timer, handler);
    this.send({ timer, every: Math.max(1, Math.round(ms)) });
    return () => {
      this.#handlers.delete(timer);
      this.send({ timer });
    };
  }

  /**
   * @param {string} key
   * @param {Function} handler
   */
  #add(key, handler) {
    if (typeof handler !== "function") throw new TypeError("The handler must be a function");
    this.#handlers.set(key, [...(this.#handlers.get(key) ?? []), handler]);
  }
}

/**
 * @param {Connection} connection
 * @param {string[]} permissions
 * @param {string} dataDir
 * @returns {Partial<Api>}
 */
function createApi(connection, permissions, dataDir) {
  /** @type {Record<string, Partial<Api>>} */
  const unlocked = {
    events: {
      on: (event, handler) => connection.listen(event, handler),
      startedAgents: () => connection.request("code.startedAgents", {}),
    },
    "card.note": { note: (agentId, text) => connection.tell("code.note", { agentId, text: String(text ?? "") }) },
    alert: { alert: (text, agentId) => connection.tell("code.alert", { agentId, text: String(text ?? "") }) },
    awake: { awake: (on) => connection.tell("code.awake", { on: Boolean(on) }) },
    run: { run: (argv, cwd, timeoutMs) => connection.request("code.run", { argv, cwd, timeoutMs }) },
    "agent.start": { agents: { start: (task) => connection.request("code.startAgent", task) } },
    worktree: {
      worktrees: {
        start: (task) => connection.request("code.startWorktree", task),
        merge: (approval) => connection.request("code.merge", approval),
      },
    },
    ask: {
      ask: (question) => connection.request("code.ask", question),
      withdraw: (askId) => connection.tell("code.withdraw", { askId }),
    },
  };
  /** @type {Partial<Api>} */
  const always = {
    dataDir,
    settings: connection.settings,
    log: (...values) => connection.send({ log: format(...values) }),
    every: (ms, handler) => connection.repeat(ms, handler),
  };
  return Object.assign(always, ...permissions.map((permission) => unlocked[permission]));
}

module.exports = { Connection, createApi, EVENTS };
