// `ratchet plugin test`: node rehearsal.mjs FOLDER [SCRIPT]. It plays a script's steps to a valid
// plugin, and prints each step and what the plugin did, as JSON lines: {"step"} or {"did", "text"}.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { EVENTS } from "./api.cjs";
import { Stage } from "./stage.mjs";
import { Understudy } from "./understudy.mjs";

/** @import { Agent } from "../../../../plugins/ratchet-plugin.js" */

const MAX_ROUNDS = 20;
const DEFAULT_STEPS = [
  ...EVENTS.filter((event) => !["ask.answered", "ratchet.stopping"].includes(event)).map((event) => ({ event })),
  { finish: "approve" },
  { timers: true },
  { event: "ratchet.stopping" },
];
/** @type {Record<string, Partial<Agent>>} */
const STATES = {
  "agent.question": { status: "waiting" },
  "agent.permission": { status: "waiting" },
  "agent.finished": { status: "done", outcome: "ok" },
};

/** @param {string} file */
function readJson(file) {
  try {
    return JSON.parse(readFileSync(file, "utf8").trim());
  } catch (error) {
    throw new Error(`Cannot read ${file}: ${/** @type {Error} */ (error).message}`);
  }
}

const print = (/** @type {object} */ line) => console.log(JSON.stringify(line));

class Rehearsal {
  /** @type {Understudy | undefined} */
  code;
  #eventCount = 0;

  /**
   * @param {string} folder
   * @param {string} home
   * @param {object} settings
   */
  constructor(folder, home, settings) {
    this.manifest = { permissions: [], ...readJson(path.join(folder, "ratchet-plugin.json")) };
    const defaults = Object.entries(this.manifest.settings ?? {}).map(([key, setting]) => [key, setting.default]);
    const data = path.join(home, ".ratchet/plugin-data", this.manifest.name);
    const env = { ...process.env, HOME: home, RATCHET_HOME: path.join(home, ".ratchet"), RATCHET_PLUGIN_ROOT: folder, RATCHET_PLUGIN_DATA: data };
    mkdirSync(data, { recursive: true });
    this.options = { cwd: folder, env };
    this.settings = { ...Object.fromEntries(defaults), ...settings };
    this.stage = new Stage(home, this.manifest.name, (did, text) => print({ did, text }));
    this.owners = this.stage.addAgent({});
  }

  async load() {
    if (!this.manifest.main) return;
    await this.code?.end();
    print({ step: "load" });
    this.code = new Understudy(this.manifest, this.options, this.settings, this.stage);
    await this.code.call({ event: "load" });
  }

  /**
   * @param {string} event
   * @param {string} about
   * @param {object} details
   */
  async #tell(event, about, details) {
    if (this.code?.isAlive === false) await this.load();
    print({ step: `${event} ${about}`.trim() });
    if (this.code?.events.has(event)) await this.code.call({ event, id: `event-${++this.#eventCount}`, ...details });
    for (const reaction of this.code ? [] : (this.manifest.reactions ?? [])) {
      if (reaction.on === event) this.stage.report(reaction.do, reaction.text ?? reaction.command.join(" "));
    }
  }

  /** @param {{event: string, agent?: Partial<Agent>, files?: Record<string, string>}} step */
  async #playEvent({ event, agent: fields = {}, files = {} }) {
    if (!EVENTS.includes(event) || event === "ask.answered") throw new Error(`A step cannot have the event “${event}”`);
    if (!event.startsWith("agent.")) return this.#tell(event, "", {});
    const { id, label } = fields;
    const known = id || label ? this.stage.agents.findLast((each) => (id ? each.id === id : each.label === label)) : this.owners;
    const agent = Object.assign(known ?? this.stage.addAgent(fields), { status: "working", outcome: null }, STATES[event], fields);
    const request = agent.status === "waiting" ? { id: "request-1", tool: event === "agent.question" ? "AskUserQuestion" : "Bash" } : undefined;
    this.stage.writeFiles(agent, files);
    await this.#tell(event, agent.label ?? agent.id, { agent, request });
  }

  /** @param {string} answer */
  async #answerOldest(answer) {
    const ask = this.stage.asks.find((each) => !each.answer);
    if (answer !== "approve" && answer !== "reject") throw new Error(`An answer is “approve” or “reject”, not “${answer}”`);
    if (ask) await this.#tell("ask.answered", answer, { ask: Object.assign(ask, { answer }) });
    return ask;
  }

  /** @param {string} answer */
  async #finishAll(answer) {
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const working = this.stage.agents.filter(({ plugin, status }) => plugin !== null && status !== "done");
      for (const { id } of working) {
        for (const event of ["agent.started", "agent.working", "agent.finished"]) await this.#playEvent({ event, agent: { id } });
      }
      if (!(await this.#answerOldest(answer)) && working.length === 0) return;
    }
    this.stage.report("failure", `it still starts agents or asks after ${MAX_ROUNDS} rounds`);
  }

  /** @param {any} step */
  async play(step) {
    if (step?.event) await this.#playEvent(step);
    else if (step?.finish) await this.#finishAll(step.finish);
    else if (step?.restart) await this.load();
    else if (step?.commands) this.stage.commandResult = { code: 0, stdout: "", stderr: "", ...step.commands };
    else if (step?.answer) {
      if (!(await this.#answerOldest(step.answer))) this.stage.report("failure", `there is no question to ${step.answer}`);
    } else if (step?.timers) {
      for (const id of [...(this.code?.timers ?? [])]) {
        print({ step: "timer" });
        await this.code?.call({ event: "timer", id });
      }
    } else throw new Error(`A step needs one of event, answer, finish, timers, restart and commands: ${JSON.stringify(step)}`);
  }
}

const [folder, given] = process.argv.slice(2);
const scriptFile = given ?? path.join(folder, "ratchet-test.json");
const home = mkdtempSync(path.join(tmpdir(), "ratchet-test-"));
let rehearsal;
try {
  const script = given || existsSync(scriptFile) ? readJson(scriptFile) : { steps: DEFAULT_STEPS };
  if (!Array.isArray(script?.steps)) throw new Error(`${scriptFile} needs a list of "steps"`);
  rehearsal = new Rehearsal(folder, home, script.settings);
  await rehearsal.load();
  for (const step of script.steps) await rehearsal.play(step);
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 2;
} finally {
  await rehearsal?.code?.end();
  rmSync(home, { recursive: true, force: true });
}
