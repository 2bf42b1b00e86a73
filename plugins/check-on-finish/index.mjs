// Checks run one at a time, since two runs of a suite may want the same port. The queue is kept in
// the memory folder, so a check that a restart cuts short runs again.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { findTestCommand } from "./detect.mjs";

/** @import { Agent, Api } from "../ratchet-plugin.js" */

const LOGGED_LINES = 15;

/** @param {Api} api */
export default function setUp(api) {
  const file = path.join(api.dataDir, "queue.json");
  /** @type {Agent[]} */
  let queue = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).agents : [];
  let draining = false;

  /** @param {Agent[]} agents */
  function setQueue(agents) {
    queue = agents;
    writeFileSync(`${file}.new`, JSON.stringify({ format: 1, agents }));
    renameSync(`${file}.new`, file);
  }

  /**
   * @param {Agent} agent
   * @returns {Promise<{note: string | null, failed?: boolean}>}
   */
  async function check(agent) {
    const command = String(api.settings.command ?? findTestCommand(agent.cwd) ?? "");
    if (!command) {
      api.log(`No tests found in ${agent.cwd}`);
      return { note: null };
    }
    api.note(agent.id, `running ${command}…`);
    const { code, stdout, stderr } = await api.run(["sh", "-c", command], agent.cwd, Number(api.settings.minutes) * 60_000);
    if (code === 0) return { note: `tests passed · ${command}` };
    for (const line of (stdout + stderr).split("\n").filter((text) => text.trim()).slice(-LOGGED_LINES)) api.log(line);
    return { note: `tests failed · ${command} exited with ${code}`, failed: true };
  }

  async function drain() {
    if (draining) return;
    draining = true;
    try {
      while (queue.length > 0) {
        const [agent] = queue;
        const { note, failed } = await check(agent).catch((error) => ({ note: `tests gave no result · ${error.message}`, failed: true }));

        // If the agent went back to work meanwhile, the result is out of date.
        if (queue[0] !== agent) continue;
        api.note(agent.id, note);
        if (failed && api.settings.alert) api.alert(`${agent.label ?? agent.name}: ${note}`, agent.id);
        setQueue(queue.slice(1));
      }
    } finally {
      draining = false;
    }
  }

  /** @param {Agent} agent */
  const without = (agent) => queue.filter(({ id }) => id !== agent.id);

  api.on("agent.working", ({ agent }) => {
    if (without(agent).length < queue.length) setQueue(without(agent));
    api.note(agent.id, null);
  });
  api.on("agent.finished", ({ agent }) => {
    if (agent.outcome !== "ok") return;
    setQueue([...without(agent), agent]);
    if (queue.length > 1) api.note(agent.id, "tests wait for their turn");
    drain();
  });
  drain();
}
