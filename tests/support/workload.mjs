// An owner who never rests: starts agents, answers prompts and plugins' questions, and installs,
// updates and removes plugins. It remembers all that ratchet has confirmed.
import assert from "node:assert/strict";
import fs from "node:fs";
import { install, publish, readLines } from "./plugins.mjs";
import { bash, say, script } from "./world.mjs";

export const AGENT_EVENTS = ["agent.started", "agent.working", "agent.permission", "agent.finished"];
export const REACTED_TO = ["agent.permission", "agent.finished"];

// Each record names the engine that it was made under, by the LIFE in that engine's environment.
const LISTENER = `import fs from "node:fs";
export default (api) => {
  const record = (file, value) => fs.appendFileSync(api.dataDir + "/" + file, JSON.stringify({ life: process.env.LIFE, ...value }) + "\\n");
  for (const name of ${JSON.stringify(AGENT_EVENTS)}) api.on(name, async ({ id, event, agent }) => {
    record("heard", { id, event, agent: agent.id });
    if (event === "agent.finished") record("asked", { id: await api.ask({ agentId: agent.id, question: id }), about: id });
    record("handled", { id });
  });
  api.on("ask.answered", ({ ask }) => record("heard", { id: ask.id, answer: ask.answer }));
};`;

const reactor = (on) => [
  { on, do: "run", command: ["sh", "-c", 'printf "%s\\n" "$RATCHET_EVENT" >>"$RATCHET_PLUGIN_DATA/ran"'] },
  { on, do: "alert", text: "{event}" },
];

// These come from git links. `churn` is also removed and added again, and asks for more in every other version.
const PLUGINS = {
  listener: () => ({ permissions: ["events", "ask", "code"], main: "index.mjs" }),
  reactor: () => ({ permissions: ["events", "run", "alert"], reactions: REACTED_TO.flatMap(reactor) }),
  churn: (release) => ({ permissions: ["launch.env", ...(release % 2 ? ["alert"] : [])], launch: { env: { CHURN: String(release) } } }),
};

export const releaseOf = ({ version }) => Number(version.split(".")[1]);

export class Workload {
  agents = new Set();
  steps = new Set(); // The commands that agents were told to run.
  answers = new Map(); // The verdict by the question's id.
  installed = {}; // The release by the plugin's name: 0 if removed, and missing if that is not known.
  counts = { turns: 0, prompts: 0, answers: 0, installs: 0, updates: 0 };
  newest = { agents: [], asks: [] }; // What the engine listed last.
  running = new Set(); // The commands under way.
  onCommand = () => {}; // Called as each one starts.
  #published = {};
  #serial = 0;

  // `random(n)` gives a number below n. `excuse(result)` says whether a command may have failed.
  constructor(w, { random, excuse = () => false, newAgentOneIn = 6 }) {
    Object.assign(this, { w, random, excuse, newAgentOneIn });
  }

  async prepare() {
    for (const name of Object.keys(PLUGINS)) {
      await this.w.ok("plugin", "add", this.#publish(name));
      await this.w.ok("plugin", "allow", name, "--yes");
      this.installed[name] = 1;
    }
    await install(this.w, { name: "noter", permissions: ["events", "card.note"], reactions: [{ on: "agent.finished", do: "note", text: "Seen" }] });
    await install(this.w, { name: "helper", permissions: ["helper.run", "launch.env"], helper: { command: ["sleep", "86400"] }, launch: { env: { HELPED: "1" } } });
    for (let i = 0; i < 3; i++) await this.#startAgent();
  }

  // What a plugin has recorded in a file of its memory folder.
  recorded(plugin, file) {
    return readLines(`${this.w.ratchetHome}/plugin-data/${plugin}/${file}`).map((line) => JSON.parse(line));
  }

  // Resolves to what the command printed, or to nothing if it failed with an excuse.
  async #call(...args) {
    const life = `command-${this.#serial++}`;
    const command = { args };
    this.running.add(command);
    this.onCommand();
    const result = await this.w.ratchet([...args, "--json"], { env: { LIFE: life } });
    this.running.delete(command);
    if (result.code === 0) return JSON.parse(result.stdout || "null") ?? {};
    assert.ok(this.excuse(result), `ratchet ${args.join(" ")}: ${result.stderr}`);
  }

  #publish(name) {
    const release = (this.#published[name] = (this.#published[name] ?? 0) + 1);
    return publish(this.w, { name, version: `0.${release}.0`, ...PLUGINS[name](release) }, { "index.mjs": LISTENER, release: String(release) });
  }

  async #giveStep(command, ...flags) {
    const step = `step-${this.#serial++}`;
    const agent = await this.#call(...command, script(bash(`echo ${step} >>${this.w.top}/steps`), say("Ran.")), ...flags);
    if (agent) this.steps.add(step);
    if (agent) this.counts.turns++;
    return agent;
  }

  async #startAgent() {
    const worktree = this.random(3) === 0 ? ["--worktree", `branch-${this.#serial++}`] : [];
    const agent = await this.#giveStep(["run"], "--repo", this.w.repo, ...worktree);
    if (agent) this.agents.add(agent.id);
  }

  async tendAgents() {
    const agents = await this.#call("agents");
    if (!agents) return;
    this.newest.agents = agents;
    const busy = agents.filter(({ status }) => status !== "done");
    const idle = agents.filter(({ status }) => status === "done").sort((a, b) => b.createdAt - a.createdAt);
    const agent = [...busy, ...idle][this.random(3)];
    if (agent.status === "waiting") this.counts.prompts += Boolean(await this.#call("answer", agent.id, "allow"));
    else if (agent.status === "working") await this.#call("wait", agent.id);
    else if (this.random(this.newAgentOneIn) === 1) await this.#startAgent();
    else await this.#giveStep(["say", agent.id]);
  }

  // Leaves `spare` questions open.
  async tendAsks(spare = 1) {
    const asks = await this.#call("asks");
    if (!asks) return;
    this.newest.asks = asks;
    for (const { id } of asks.slice(0, Math.max(asks.length - spare, 0))) {
      const verdict = this.random(2) ? "approve" : "reject";
      if (!(await this.#call(verdict, id))) return;
      this.answers.set(id, verdict);
      this.counts.answers++;
    }
  }

  async #update(name) {
    this.#publish(name);
    let plugin = await this.#call("plugin", "update", name);
    if (plugin?.update) plugin = await this.#call("plugin", "allow", name, "--yes");
    if (!plugin) return;
    assert.equal(releaseOf(plugin), this.#published[name]);
    this.installed[name] = releaseOf(plugin);
    this.counts.updates++;
  }

  // Every plugin is whole, and no older than the last one that was confirmed.
  checkPlugins(plugins) {
    for (const name of Object.keys(PLUGINS)) {
      const plugin = plugins.find((listed) => listed.name === name);
      if (plugin) assert.equal(fs.readFileSync(`${this.w.ratchetHome}/plugins/${name}/release`, "utf8"), String(releaseOf(plugin)));
      if (this.installed[name] === 0) assert.equal(plugin, undefined);
      if (this.installed[name] > 0) assert.ok(plugin && releaseOf(plugin) >= this.installed[name], `${name} fell back: ${JSON.stringify(plugin)}`);
    }
    assert.deepEqual(plugins.flatMap(({ problems }) => problems), []);
    assert.deepEqual(plugins.filter(({ name, on }) => !on && name !== "churn"), []);
  }

  async tendPlugins() {
    const plugins = await this.#call("plugin", "list");
    if (!plugins) return;
    this.checkPlugins(plugins);
    const churn = plugins.find(({ name }) => name === "churn");
    const choice = this.random(5);
    if (!churn) {
      delete this.installed.churn;
      if (!(await this.#call("plugin", "add", this.#publish("churn")))) return;
      this.installed.churn = this.#published.churn;
      this.counts.installs++;
    } else if (!churn.on) await this.#call("plugin", "allow", "churn", "--yes");
    else if (choice < 3) await this.#update(Object.keys(PLUGINS)[choice]);
    else {
      delete this.installed.churn;
      if (await this.#call("plugin", "remove", "churn", "--yes")) this.installed.churn = 0;
    }
  }
}

// Gives `random(n)`, a number below n.
export function seeded(seed) {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}
