import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { claudeOf, logPath } from "../../support/agents.mjs";
import { ratchetProgram } from "../../support/process.mjs";
import { bash, say, script, tool, until, world } from "../../support/world.mjs";
import { finishedAgent, growHuge, HUGE_OUTPUT } from "./logs.mjs";

const brief = ({ kind, text, tool, subject, state }) => (kind === "tool" ? `${tool} ${subject}: ${state}` : `${kind}: ${text.split("\n")[0]}`);

test("the log pairs calls with results, and tells the rest in plain words", async (t) => {
  const w = await world(t);
  const id = await w.run(script("Look around", say("On it \x1b[31m"), bash("ls"), bash("ls missing"), tool("Write", { file_path: "a.txt", content: "a" }), say("Finished")));
  await w.wait(id);
  await w.ok("answer", id, "deny", "--message", "Not now");
  for (const text of ["/compact", "@fail 400", "/clear", bash("node -e 1")]) {
    await w.wait(id);
    await w.ok("say", id, text);
  }
  await w.wait(id);
  await w.ok("stop", id);
  const entries = await w.json("log", id);
  assert.deepEqual(entries.map(brief), [
    "said: Look around", "reply: On it \x1b[31m", "Bash ls: done", "Bash ls missing: failed", "Write a.txt: denied", "answer: Denied Write: Not now", "reply: Finished",
    "said: /compact", "notice: Shortened the conversation to make room",
    "said: @fail 400", "error: Claude refused the request. API Error: 400 Scripted failure 400",
    "said: /clear", "notice: Cleared the conversation",
    `said: ${bash("node -e 1")}`, "Bash node -e 1: stopped", "notice: Stopped",
  ]);
  assert.equal(entries[2].result, "README.md");
  assert.deepEqual(await w.json("log", id, "-n", "3"), entries.slice(-3));
  assert.deepEqual(await w.json("log", id, "-n", "0"), []);
  const text = await w.ok("log", id);
  assert.match(text, /^On it \\u\{1B\}\[31m\n• Bash ls\n• Bash ls missing\n {2}Failed: .*No such file/m);
  assert.ok(!text.includes("\x1b"));
  await w.fails(2, /from 0 up/, "log", id, "-n", "-1");
  await w.fails(1, /no entry/, "log", id, "--entry", "1");
});

test("a subagent's entries name their call, which lasts until it reports", async (t) => {
  const w = await world(t);
  const id = await w.run(tool("Agent", { description: "Survey", prompt: script("@hold report", say("All clear")) }));
  const findCall = async () => (await w.json("log", id)).find(({ tool }) => tool === "Agent");
  await until(async () => (await findCall())?.state === "background");
  w.model.release("report");
  await w.wait(id);
  const call = await findCall();
  assert.deepEqual([call.state, call.result], ["done", "All clear"]);
  const inner = (await w.json("log", id)).filter(({ parentId }) => parentId === call.callId);
  assert.deepEqual(inner.map(({ subagent, text }) => [subagent, text]), [["Survey", "All clear"]]);
});

test("the to-do list follows both kinds of tools", async (t) => {
  const create = (subject) => tool("TaskCreate", { subject, description: subject });
  const kinds = {
    1: script(create("Plan"), create("Drop"), create("Built"), tool("TaskUpdate", { taskId: "1", status: "completed" }),
      tool("TaskUpdate", { taskId: "2", status: "deleted" }), tool("TaskUpdate", { taskId: "3", subject: "Build", status: "in_progress" }), tool("TaskGet", { taskId: "3" })),
    0: tool("TodoWrite", { todos: [["Plan", "completed"], ["Build", "in_progress"]].map(([content, status]) => ({ content, status, activeForm: content })) }),
  };
  for (const [tasks, prompt] of Object.entries(kinds)) {
    const w = await world(t, { env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1", CLAUDE_CODE_ENABLE_TASKS: tasks } });
    const id = await w.run(prompt);
    await w.wait(id);
    assert.equal(await w.ok("log", id, "--todos"), "[x] Plan\n[>] Build\n");
    await w.ok("say", id, "/clear");
    await w.wait(id);
    assert.deepEqual(await w.json("log", id, "--todos"), []);
  }
});

test("following survives a killed engine, with no gap and no repeat", async (t) => {
  const w = await world(t);
  await w.serve();
  const run = w.spawn(ratchetProgram, ["run", "--follow", "--repo", w.repo, script("Go", say("Before"), bash("node -e 1"), say("After"))]);
  await until(() => /ratchet answer/.test(run.stdout));
  const id = run.stdout.split("\n")[0];
  const log = w.spawn(ratchetProgram, ["log", id, "--follow", "--json"]);
  await until(() => /"tool"/.test(log.stdout));
  await w.killEngine();
  await w.ok("answer", id, "allow");
  const { code, stdout } = await run.done;
  assert.equal(code, 0);
  assert.deepEqual(stdout.match(/^(> Go|Before|• Bash|Needs you|— Allowed Bash|After)/gim).map((line) => line.toLowerCase()),
    ["> go", "before", "• bash", "needs you", "— allowed bash", "after"]);
  await w.ok("say", id, say("Later"));
  await until(() => log.stdout.includes('"text":"Later"') && log.stdout.endsWith("\n"));
  const kinds = log.stdout.trim().split("\n").map((line) => JSON.parse(line)).filter(({ kind, callId }) => kind !== "result" || callId).map(({ kind }) => kind);
  assert.deepEqual(kinds, ["said", "reply", "tool", "answer", "result", "reply", "said", "reply"]);
});

test("run --follow exits 1 for an agent that crashes, and the log says so", async (t) => {
  const w = await world(t);
  const run = w.spawn(ratchetProgram, ["run", "--follow", "--repo", w.repo, bash("node -e 1")]);
  await until(() => /ratchet answer/.test(run.stdout));
  const id = run.stdout.split("\n")[0];
  process.kill((await claudeOf(w, id)).pid, "SIGKILL");
  assert.equal((await run.done).code, 1);
  assert.match(run.stdout, /ratchet resume/);
  assert.deepEqual((await w.json("log", id, "-n", "2")).map(brief), ["Bash node -e 1: stopped", `error: ${(await w.json("show", id)).error}`]);
});

test("a huge log is read from its end, and a 12 MB line only on request", async (t) => {
  const w = await world(t);
  const agent = await finishedAgent(w);
  growHuge(agent, 100);
  agent.append(`{"type":"new"}\n\0\0\0\n${agent.reply("Cut off").slice(0, 40)}\n${agent.reply("a\0b \ud800")}`);
  fs.appendFileSync(logPath(w, agent.id), agent.reply("Half-written").slice(0, -1));
  const entries = await w.json("log", agent.id, "-n", "400");
  assert.equal(new Set(entries.map(({ id }) => id)).size, 400);
  assert.deepEqual(entries.slice(-3).map(brief), ["Bash cat huge.c: done", "reply: The very end", "reply: a␀b \ufffd"]);
  const huge = entries.at(-3);
  assert.ok(huge.cut && huge.result.length < 20_000 && HUGE_OUTPUT.startsWith(huge.result.slice(0, -1)));
  const whole = await w.json("log", agent.id, "--entry", String(huge.id));
  assert.ok(!whole.cut && whole.result === HUGE_OUTPUT);
});
