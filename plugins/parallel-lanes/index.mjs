// Notices plans, and keeps their progress in the memory folder.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Flow } from "./flow.mjs";
import { parsePlan } from "./plan.mjs";

/** @import { Agent, Api } from "../ratchet-plugin.js" */
/** @import { Progress } from "./flow.mjs" */
/** @import { Plan } from "./plan.mjs" */

const PLAN_FILE = "plan.md";
const MAX_PLAN_BYTES = 1 << 20;
const MAX_CHECK_CHARS = 500;
const REMEMBERED_PLANS = 1000;

/** @param {string} folder */
function readPlan(folder) {
  const file = path.join(folder, PLAN_FILE);
  const found = statSync(file, { throwIfNoEntry: false });
  if (found && found.size > MAX_PLAN_BYTES) throw new Error("it is larger than 1 MiB");
  return parsePlan(found?.isFile() ? new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)) : "");
}

/**
 * The check command comes from an agent, so the owner reads all of it before it runs.
 * @param {Plan} plan
 */
function propose({ steps, check }) {
  if (check && check.length > MAX_CHECK_CHARS) throw new Error(`its check has more than ${MAX_CHECK_CHARS} characters`);
  const waves = [...new Set(steps.map(({ wave }) => wave))].sort((a, b) => a - b);
  return [
    `Build the ${steps.length === 1 ? "lane" : `${steps.length} lanes`} of ${PLAN_FILE}?`,
    ...waves.map((wave) => `Wave ${wave}: ${steps.filter((step) => step.wave === wave).map(({ name }) => name).join(", ")}`),
    check ? `Each is checked with: ${check}` : "There are no checks.",
  ].join("\n");
}

/** @param {Api} api */
export default async function setUp(api) {
  const file = path.join(api.dataDir, "flows.json");
  /** @type {{seen: string[], flows: Progress[]}} */
  const stored = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : { seen: [], flows: [] };
  let flows = stored.flows.map((progress) => new Flow(api, progress, save));

  function save() {
    flows = flows.filter((flow) => !flow.isOver);
    const seen = stored.seen.slice(-REMEMBERED_PLANS);
    writeFileSync(`${file}.new`, JSON.stringify({ format: 1, seen, flows: flows.map(({ progress }) => progress) }));
    renameSync(`${file}.new`, file);
  }

  /**
   * An offer that still waits for its answer stands only while its plan does.
   * @param {Agent} planner
   * @param {string} [key] Of the plan as it is now.
   */
  function takeBackOffer(planner, key) {
    const earlier = flows.find(({ progress }) => !progress.approved && progress.planner.id === planner.id);
    if (!earlier || (key && earlier.progress.key === key)) return;
    api.withdraw(earlier.progress.askId);
    flows = flows.filter((flow) => flow !== earlier);
    stored.seen = stored.seen.filter((each) => each !== earlier.progress.key);
    save();
  }

  /** @param {Agent} planner */
  async function offerPlan(planner) {
    const plan = readPlan(planner.cwd);
    const key = createHash("sha256").update(JSON.stringify([planner.repoId, plan])).digest("hex").slice(0, 16);
    takeBackOffer(planner, key);
    if (plan.steps.length === 0 || stored.seen.includes(key)) return;
    plan.check ??= api.settings.check?.toString();
    const askId = await api.ask({ agentId: planner.id, question: propose(plan) });
    const lanes = plan.steps.map((step) => ({ ...step, branch: `lanes/${key.slice(0, 6)}-${step.name}`, state: /** @type {const} */ ("waiting") }));
    flows.push(new Flow(api, { planner, intro: plan.intro, check: plan.check, key, askId, approved: false, lanes }, save));
    stored.seen.push(key);
    save();
  }

  api.on("agent.working", ({ agent }) => flows.forEach((flow) => flow.hear(agent)));
  api.on("agent.finished", async ({ agent }) => {
    flows.forEach((flow) => flow.hear(agent));
    if (agent.plugin !== null || agent.outcome !== "ok") return;
    await offerPlan(agent).catch((error) => {
      takeBackOffer(agent);
      api.note(agent.id, `${PLAN_FILE} cannot be built: ${error.message}`);
    });
  });
  api.on("ask.answered", ({ ask }) => flows.forEach((flow) => flow.answer(ask)));

  const agents = flows.length > 0 ? await api.startedAgents() : [];
  flows.forEach((flow) => flow.resume(agents));
}
