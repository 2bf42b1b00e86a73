// Logs too long to wait for, made from the lines of a real one.
import fs from "node:fs";
import { logPath, processesOf, readLog } from "../../support/agents.mjs";
import { bash, say, script, until } from "../../support/world.mjs";

// Runs an agent and ends the engine. Resolves to its id, and makers of lines for its log.
export async function finishedAgent(w) {
  const id = await w.run(script("A long one", bash("echo hi"), say("First reply")));
  await w.wait(id);
  await w.ok("stop", id);
  await until(() => processesOf(w, id).length === 0);
  await w.ok("quit");
  const [call, result, reply] = ["tool_use", "tool_result", "text"].map((type) => readLog(w, id).find((line) => line.message?.content[0].type === type));
  const line = (real, block, more) => `${JSON.stringify({ ...real, message: { ...real.message, content: [{ ...real.message.content[0], ...block }] }, ...more })}\n`;
  let calls = 0;
  return {
    id,
    reply: (text) => line(reply, { text }),
    call: (command, output) => line(call, { id: `toolu_${++calls}`, input: { command } })
      + line(result, { tool_use_id: `toolu_${calls}`, content: output }, { tool_use_result: {} }),

    // The record moves along, as if an engine had been reading all the while.
    append(text) {
      const recordPath = `${w.ratchetHome}/agents/${id}/agent.json`;
      fs.appendFileSync(logPath(w, id), text);
      fs.writeFileSync(recordPath, JSON.stringify({ ...JSON.parse(fs.readFileSync(recordPath)), offset: fs.statSync(logPath(w, id)).size }));
    },
  };
}

export const HUGE_OUTPUT = 'puts ("one line of a very long output");\n'.repeat(300_000);

// `mebibytes` of ordinary work, and then a line of 12 MB within the last screen.
export function growHuge(agent, mebibytes) {
  const step = agent.reply("I **checked** `main.c`, and it:\n\n- builds\n- passes its tests") + agent.call("make check", "ok 1 - a test\n".repeat(150));
  agent.append(step.repeat(Math.ceil((mebibytes << 20) / step.length)));
  agent.append(agent.call("cat huge.c", HUGE_OUTPUT) + agent.reply("The very end"));
}
