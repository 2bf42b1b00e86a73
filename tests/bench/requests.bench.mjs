// The largest requests and replies that the limits allow: how long do they hold up the main loop?
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { send, pair, turnOn } from "../e2e/phone/support.mjs";
import { say, writeFiles } from "../support/world.mjs";
import { connect, inWorld, longestStall, median, report } from "./harness.mjs";

const MIB = 1 << 20;
const ROUNDS = 3;

await inWorld(async (w) => {
  await w.serve();
  const engine = connect(w);
  const image = Buffer.concat([Buffer.from("GIF89a"), randomBytes(10 * MIB - 6)]).toString("base64");
  const prose = "A line of a long prompt, “quoted”.\n".repeat(MIB / 5).slice(0, 7.1 * MIB);
  const { id, cwd } = await w.wait(await w.run(say("Hi."), "--worktree", "large"));
  const site = await turnOn(w);
  const token = await pair(w, site);
  writeFiles(cwd, { "large.txt": "A line of a large file.\n".repeat(100_000) });

  // Until Claude Code has been given the message.
  async function deliver(op, args) {
    const agent = await engine.call(op, args);
    await w.wait(agent.id);
    await w.ok("stop", agent.id);
  }
  async function measure(name, action) {
    const stalls = [];
    for (let round = 0; round < ROUNDS; round++) stalls.push(await longestStall(w, action));
    report(`Stall: ${name}`, median(stalls), "ms", { limit: 50 });
  }

  await measure("a task with 40 MiB of images", () => deliver("agents.start", { folder: w.repo, prompt: "Look", images: Array(4).fill(image) }));
  await measure("a task of 8 MiB", () => deliver("agents.start", { folder: w.repo, prompt: prose }));
  await measure("a task of 8 MiB in one line, in a worktree", () => deliver("worktrees.start", { folder: w.repo, prompt: prose.replaceAll("\n", " ") }));
  await measure("a message of 8 MiB with 40 MiB of images", () => deliver("agents.say", { id, text: prose, images: Array(4).fill(image) }));
  await measure("20,000 values from a phone", () => send(`${site}/api/agents.show`, { token, body: { id, values: Array(19_990).fill("x".repeat(45)) } }));
  await measure("the diff of 100,000 lines", () => w.ok("worktree", "diff", "large", "--repo", w.repo, "--file", "large.txt"));

  const log = `${w.ratchetHome}/agents/${id}/stream.jsonl`;
  const entry = fs.statSync(log).size;
  fs.appendFileSync(log, `${JSON.stringify({ type: "assistant", message: { content: [{ type: "text", text: "x".repeat(47 * MIB) }] } })}\n`);
  await measure("an entry of 47 MiB", () => engine.call("agents.log", { id, entry }));
  engine.close();
});
