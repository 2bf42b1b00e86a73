// One plan on its way. Each state is saved before its work begins, and all work is safe to repeat,
// so carrying on after a restart is just doing the work of each lane's state again.
//
//   waiting → starting → building → checking → asking → merging → merged, or dropped

/** @import { Agent, AnswerEvent, Api } from "../ratchet-plugin.js" */
/** @import { Step } from "./plan.mjs" */

/**
 * @typedef {"waiting" | "starting" | "building" | "checking" | "asking" | "merging" | "merged" | "dropped"} State
 * @typedef {{agentId: string, question: string, onApprove: State, id?: string}} Question
 * @typedef {Step & {branch: string, state: State, agent?: Agent, asked?: Question}} Lane
 * @typedef {{planner: Agent, intro: string, check?: string, key?: string, askId: string, approved: boolean, lanes: Lane[]}} Progress
 */

const isOver = (/** @type {Lane} */ lane) => lane.state === "merged" || lane.state === "dropped";

/** @param {unknown} error */
const explain = (error) => (error instanceof Error ? error.message : String(error)).slice(0, 1000);

// Two runs of a suite may want the same port, so checks take turns.
/** @type {Promise<unknown>} */
let lastCheck = Promise.resolve();

export class Flow {
  /**
   * @param {Api} api
   * @param {Progress} progress
   * @param {() => void} save
   */
  constructor(api, progress, save) {
    this.api = api;
    this.progress = progress;
    this.save = save;
  }

  get isOver() {
    return this.progress.lanes.every(isOver);
  }

  /**
   * Catches up with what the agents did while the plugin was not loaded.
   * @param {Agent[]} agents
   */
  resume(agents) {
    for (const lane of this.progress.lanes.filter((each) => !isOver(each))) {
      const agent = agents.find((each) => this.#owns(lane, each));
      const isUnderWay = lane.state === "starting" || lane.state === "building";
      if (lane.state === "building" || lane.state === "checking") this.#takeBack(lane);
      if (agent && (isUnderWay || agent.status !== "done")) this.#follow(lane, agent);
      else if (lane.state === "building") this.#enter(lane, "dropped");
      else this.#work(lane);
    }
    this.#advance();
  }

  /** @param {Agent} agent */
  hear(agent) {
    const lane = this.progress.lanes.find((each) => !isOver(each) && this.#owns(each, agent));
    if (lane) this.#follow(lane, agent);
  }

  /**
   * A lane goes by its question, since a restart may have lost the id.
   * @param {AnswerEvent["ask"]} ask
   */
  answer({ id, agentId, question, answer }) {
    const { progress } = this;
    const lane = progress.lanes.find(({ state, asked }) => state === "asking" && asked?.agentId === agentId && asked.question === question);
    if (lane?.asked) {
      lane.asked.id = id;
      this.#enter(lane, answer === "approve" ? lane.asked.onApprove : "dropped");
    } else if (!progress.approved && id === progress.askId) {
      progress.approved = true;
      if (answer !== "approve") for (const each of progress.lanes) each.state = "dropped";
      this.save();
    }
    this.#advance();
  }

  /**
   * @param {Lane} lane
   * @param {Agent} agent
   */
  #owns(lane, agent) {
    return lane.agent ? lane.agent.id === agent.id : agent.plugin !== null && agent.branch === lane.branch;
  }

  /**
   * @param {Lane} lane
   * @param {Agent} agent
   */
  #follow(lane, agent) {
    const isDone = agent.status === "done";
    if (isDone && lane.agent?.status === "done" && lane.state !== "building") return;
    lane.agent = agent;

    // A follow-up changes the work that the question was about.
    if (lane.state === "asking") this.#takeBack(lane);
    this.api.note(agent.id, null);
    this.#enter(lane, isDone ? "checking" : "building");
  }

  /**
   * The id may be still on its way, or lost in a restart. Asking the same again gives it.
   * @param {Lane} lane
   */
  #takeBack(lane) {
    const { asked } = lane;
    if (asked?.id) this.api.withdraw(asked.id);
    if (!asked || asked.id) return;
    this.api.ask(asked).then((id) => {
      asked.id = id;
      if (lane.state !== "asking" || lane.asked?.question !== asked.question) this.api.withdraw(id);
      this.save();
    }).catch((error) => this.api.log(`Lane ${lane.name} cannot take back its question: ${explain(error)}`));
  }

  #advance() {
    const { lanes, planner, approved } = this.progress;
    if (!approved) return;
    const isDropped = (/** @type {string} */ name) => lanes.some((lane) => lane.name === name && lane.state === "dropped");
    for (const lane of [...lanes].sort((a, b) => a.wave - b.wave)) {
      if (lane.state !== "waiting" || !lanes.every((other) => other.wave >= lane.wave || isOver(other))) continue;
      this.#enter(lane, lane.after.some(isDropped) ? "dropped" : "starting");
    }
    const count = (/** @type {State} */ state) => lanes.filter((lane) => lane.state === state).length;
    this.api.note(planner.id, `${count("merged")} of ${lanes.length} lanes merged${count("dropped") ? `, ${count("dropped")} left out` : ""}`);
  }

  /**
   * @param {Lane} lane
   * @param {State} state
   */
  #enter(lane, state) {
    lane.state = state;
    this.save();
    this.#work(lane);
  }

  /** @param {Lane} lane */
  #work(lane) {
    const { state, agent, asked } = lane;
    const work = state === "starting" ? this.#start(lane)
      : state === "checking" && agent ? this.#check(lane, agent)
      : state === "asking" && asked && !asked.id ? this.api.ask(asked).then((id) => (asked.id = id)).then(this.save)
      : state === "merging" && asked?.id ? this.#merge(lane, asked.agentId, asked.id)
      : undefined;
    work?.catch((error) => this.api.log(`Lane ${lane.name} waits until the plugin next loads: ${explain(error)}`));
  }

  /**
   * @param {Lane} lane
   * @param {Question} question
   */
  #ask(lane, question) {
    lane.asked = question;
    this.#enter(lane, "asking");
  }

  /** @param {Lane} lane */
  async #start(lane) {
    const { planner, intro } = this.progress;
    const prompt = `${intro.trim()}\n\nYou build one lane of this plan, “${lane.name}”, and other agents build the rest. Do only this:\n\n${lane.text.trim()}`.trim();
    try {
      const agent = await this.api.worktrees.start({
        repoId: planner.repoId, branch: lane.branch, base: planner.branch ?? undefined, prompt, label: `wave ${lane.wave} · ${lane.name}`,
      });
      if (!lane.agent) this.#follow(lane, agent);
    } catch (error) {
      this.#ask(lane, { agentId: planner.id, question: `Lane ${lane.name} did not start. Try again?\n${explain(error)}`, onApprove: "starting" });
    }
  }

  /**
   * @param {Agent} agent
   * @returns {Promise<{passed: boolean, verdict: string}>}
   */
  async #runChecks(agent) {
    const { check } = this.progress;
    if (agent.outcome !== "ok") return { passed: false, verdict: "its agent did not finish" };
    if (!check) return { passed: true, verdict: "no checks to run" };
    this.api.note(agent.id, `running ${check}…`);
    const running = lastCheck.then(() => this.api.run(["sh", "-c", check], agent.cwd, Number(this.api.settings.minutes) * 60_000));
    lastCheck = running.catch(() => {});
    const { code, stdout, stderr } = await running.catch((error) => ({ code: 1, stdout: "", stderr: explain(error) }));
    if (code === 0) return { passed: true, verdict: "checks passed" };
    this.api.log((stdout + stderr).slice(-1500));
    return { passed: false, verdict: "checks failed" };
  }

  /**
   * @param {Lane} lane
   * @param {Agent} agent
   */
  async #check(lane, agent) {
    const { passed, verdict } = await this.#runChecks(agent);
    if (lane.agent !== agent) return;
    const base = this.progress.planner.branch ?? "its base";
    this.api.note(agent.id, verdict);
    this.#ask(lane, { agentId: agent.id, question: `Lane ${lane.name}: ${verdict}. Merge it into ${base}${passed ? "" : " anyway"}?`, onApprove: "merging" });
  }

  /**
   * @param {Lane} lane
   * @param {string} agentId
   * @param {string} askId
   */
  async #merge(lane, agentId, askId) {
    try {
      this.api.note(agentId, (await this.api.worktrees.merge({ askId })).summary);
      this.#enter(lane, "merged");
      this.#advance();
    } catch (error) {
      if (lane.state !== "merging") return;
      this.#ask(lane, { agentId, question: `Lane ${lane.name} was not merged. Try again?\n${explain(error)}`, onApprove: "merging" });
    }
  }
}
