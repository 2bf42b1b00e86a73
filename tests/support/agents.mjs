// Looking behind an agent: its processes and its log.
import fs from "node:fs";
import { descendants, keepersOf, until } from "./process.mjs";
import { claudeProgram } from "./world.mjs";

export const keeperOf = (w, id) => keepersOf(w.ratchetHome).find(({ argv }) => argv.some((word) => word.includes(`/agents/${id}/`)));

export function processesOf(w, id) {
  const keeper = keeperOf(w, id);
  return keeper ? [keeper, ...descendants(keeper.pid)] : [];
}

export const claudeOf = (w, id) => until(() => processesOf(w, id).find(({ argv }) => argv[0] === claudeProgram));

export const logPath = (w, id) => `${w.ratchetHome}/agents/${id}/stream.jsonl`;

export const readLog = (w, id) => fs.readFileSync(logPath(w, id), "utf8").split("\n").slice(0, -1).map((line) => JSON.parse(line));

// Allows every prompt, and resolves to the agent once it is done.
export async function allowAll(w, id) {
  for (;;) {
    const agent = await w.wait(id);
    if (agent.status === "done") return agent;
    await w.ok("answer", id, "allow");
  }
}
