// The make-believe ratchet of `ratchet plugin test`. It starts no agent and runs no command, and
// only tells what it was asked for.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";

/** @import { Agent } from "../../../../plugins/ratchet-plugin.js" */

const REPO_ID = "test-repo";

export class Stage {
  /** @type {Agent[]} */
  agents = [];
  /** @type {{id: string, agentId: string, question: string, answer?: string}[]} */
  asks = [];
  commandResult = { code: 0, stdout: "", stderr: "" };

  /**
   * @param {string} home
   * @param {string} plugin
   * @param {(did: string, text: string) => void} report
   */
  constructor(home, plugin, report) {
    this.home = home;
    this.plugin = plugin;
    this.report = report;
    this.repo = path.join(home, "repo");
  }

  /** @param {Partial<Agent>} fields */
  addAgent(fields) {
    const id = `agent-${this.agents.length + 1}`;
    /** @type {Agent} */
    const agent = { id, name: "A test task", label: null, plugin: null, repoId: REPO_ID, cwd: this.repo, branch: "main", status: "working", outcome: null, ...fields };
    mkdirSync(agent.cwd, { recursive: true });
    this.agents.push(agent);
    return agent;
  }

  /**
   * @param {Agent} agent
   * @param {Record<string, string>} files
   */
  writeFiles(agent, files) {
    for (const [name, text] of Object.entries(files)) {
      const file = path.resolve(agent.cwd, name);
      if (!file.startsWith(`${this.home}/`)) throw new Error(`The file “${name}” must lie in the agent's folder`);
      mkdirSync(path.dirname(file), { recursive: true });
      writeFileSync(file, text);
    }
  }

  /** @param {unknown} id */
  #title(id) {
    const agent = this.agents.find((each) => each.id === id);
    if (!agent) throw new Error(`There is no agent “${id}”`);
    return agent.label ?? agent.id;
  }

  /**
   * @param {any} task
   * @param {Partial<Agent>} place
   */
  #start({ repoId, prompt, label = null }, place) {
    if (repoId !== REPO_ID) throw new Error(`No project has the id “${repoId}”`);
    if (!prompt) throw new Error("An agent needs a prompt");
    const agent = this.addAgent({ name: prompt.trim().split("\n")[0], label, plugin: this.plugin, ...place });
    this.report(place.branch ? "worktree" : "agent", `${this.#title(agent.id)} on ${agent.branch}: ${prompt}`);
    return agent;
  }

  /** @type {Record<string, (args: any) => unknown>} */
  operations = {
    "code.note": ({ agentId, text }) => this.report("note", `${this.#title(agentId)}: ${text || "(removed)"}`),
    "code.alert": ({ text }) => this.report("alert", text),
    "code.awake": ({ on }) => this.report("awake", on ? "on" : "off"),
    "code.run": ({ argv }) => {
      this.report("run", argv.join(" "));
      return this.commandResult;
    },
    "code.startAgent": (task) => this.#start(task, { cwd: path.resolve(this.repo, task.cwd ?? ".") }),
    "code.startWorktree": (task) => {
      const name = `worktree-${this.agents.length + 1}`;
      return this.#start(task, { branch: task.branch ?? name, cwd: path.join(this.home, name) });
    },
    "code.startedAgents": () => this.agents.filter(({ plugin }) => plugin === this.plugin),
    "code.merge": ({ askId }) => {
      const ask = this.asks.find(({ id, answer }) => id === askId && answer === "approve");
      if (!ask) throw new Error("A merge needs an approved question");
      this.report("merge", this.#title(ask.agentId));
      return { summary: "Merged" };
    },
    "code.ask": ({ agentId, question }) => {
      const open = this.asks.find((ask) => !ask.answer && ask.agentId === agentId && ask.question === question);
      this.report("ask", `${this.#title(agentId)}: ${question}`);
      return open?.id ?? `ask-${this.asks.push({ id: `ask-${this.asks.length + 1}`, agentId, question })}`;
    },
    "code.withdraw": ({ askId }) => {
      for (const ask of this.asks) if (ask.id === askId) ask.answer ??= "withdrawn";
      this.report("withdraw", askId);
    },
  };
}
