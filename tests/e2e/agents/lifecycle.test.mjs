import assert from "node:assert/strict";
import fs from "node:fs";
import { getPriority } from "node:os";
import { test } from "node:test";
import { allowAll, claudeOf, keeperOf, processesOf, readLog } from "../../support/agents.mjs";
import { isAlive } from "../../support/process.mjs";
import { bash, say, script, tool, until, world } from "../../support/world.mjs";

const PIXEL = Buffer.from("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==", "base64");
const has = (w, id, word) => processesOf(w, id).some(({ argv }) => argv[0] === "sleep" && argv[1] === word);

test("a done agent holds no process, and resumes with its history and its cost", async (t) => {
  const w = await world(t);
  const id = await w.run(script("Remember the word quince", say("Noted.")), "--label", "Fruit", "--model", "haiku");
  const first = await w.untilAgent(id, (agent) => !agent.live);
  assert.equal(keeperOf(w, id), undefined);
  assert.deepEqual([first.label, first.outcome], ["Fruit", "ok"]);
  assert.deepEqual(fs.readdirSync(`${w.ratchetHome}/agents/${id}`).filter((name) => !name.startsWith("agent.json")), ["stream.jsonl"]);

  fs.writeFileSync(`${w.top}/pixel.png`, PIXEL);
  await w.ok("say", id, say("It was quince."), "--image", "pixel.png");
  const second = await w.wait(id);
  assert.equal(second.activity, "It was quince.");
  assert.ok(w.modelSaw("Remember the word quince") && w.modelSaw("image/png"));
  assert.match(w.requests.at(-1).body.model, /haiku/);
  assert.ok(Math.abs(second.costUsd - 2 * first.costUsd) < 1e-9);

  await w.ok("say", id, "/clear");
  await w.untilAgent(id, (agent) => !agent.live);
  await w.ok("say", id, say("Blank."));
  assert.ok(Math.abs((await w.wait(id)).costUsd - 3 * first.costUsd) < 1e-9);
  assert.ok(!w.modelSaw("quince"));
});

test("a follow-up reaches a working agent, and wait covers it", async (t) => {
  const w = await world(t);
  const id = await w.run(script("@hold first", say("One.")));
  await until(() => w.requests.length === 1);
  await w.ok("say", id, say("Two."));
  await w.fails(1, /Timed out/, "wait", id, "--timeout", "0");
  w.model.release("first");
  assert.equal((await w.wait(id)).activity, "Two.");
});

test("a result line is not done while a subagent works", async (t) => {
  const w = await world(t);
  const prompt = script("@hold sub", bash("touch made"));
  const id = await w.run(tool("Agent", { description: "Helper", prompt, subagent_type: "general-purpose" }));
  await until(() => readLog(w, id).some(({ type }) => type === "result"));
  assert.equal((await w.untilAgent(id, (agent) => agent.costUsd > 0)).status, "working");
  w.model.release("sub");
  assert.equal((await w.wait(id)).pending[0].tool, "Bash");
  assert.equal((await allowAll(w, id)).outcome, "ok");
  assert.ok(fs.existsSync(`${w.repo}/made`));
});

for (const [kind, step, shown] of [
  ["a background command", bash("sleep 7001", { run_in_background: true }), /sleep 7001/],
  ["a process that left its shell", bash("setsid nohup sleep 7001 >/dev/null 2>&1 &"), /sleep 7001/],
  ["a scheduled wake-up", tool("CronCreate", { cron: "0 3 1 1 *", prompt: "Check the build" }), /Scheduled: Check the build/],
]) {
  test(`a done agent shows ${kind}, keeps it, and Stop ends it`, async (t) => {
    const w = await world(t);
    const id = await w.run(step);
    await allowAll(w, id);
    await w.untilAgent(id, (agent) => shown.test(agent.background.join()));

    // An agent that started later has come and gone, so this one's time to be ended has passed.
    await w.untilAgent(await w.run("hello"), (agent) => !agent.live);
    const kept = await w.json("show", id);
    assert.deepEqual([kept.status, kept.live, kept.background.length], ["done", true, 1]);

    const tree = processesOf(w, id);
    const stopped = await w.json("stop", id);
    assert.deepEqual([stopped.outcome, stopped.background, stopped.live], ["ok", [], false]);
    await until(() => !isAlive(tree[0].pid));
    assert.deepEqual(tree.filter(({ pid }) => isAlive(pid)), []);
  });
}

test("a background command that ends wakes its agent", async (t) => {
  const w = await world(t);
  const id = await w.run(bash("until [ -e go ]; do sleep 0.05; done", { run_in_background: true }));
  await allowAll(w, id);
  const before = w.requests.length;
  fs.writeFileSync(`${w.repo}/go`, "");
  assert.equal((await w.untilAgent(id, (agent) => !agent.live)).outcome, "ok");
  assert.equal(w.requests.length, before + 1);
});

test("Stop ends a frozen Claude Code and children that ignore SIGTERM", async (t) => {
  const w = await world(t);
  const id = await w.run(bash(`(trap '' TERM; setsid sleep 7002 &); trap '' TERM; sleep 7003`));
  await w.wait(id);
  await w.ok("answer", id, "allow");
  await until(() => has(w, id, "7002") && has(w, id, "7003"));
  const tree = processesOf(w, id);
  process.kill((await claudeOf(w, id)).pid, "SIGSTOP");
  const stopped = await w.json("stop", id);
  assert.deepEqual([stopped.status, stopped.outcome, stopped.error], ["done", "stopped", null]);
  assert.deepEqual(tree.slice(1).filter(({ pid }) => isAlive(pid)), []);
});

test("Stop withdraws prompts, works at any moment, and leaves the agent resumable", async (t) => {
  const w = await world(t);
  const id = await w.run(bash("touch never"));
  await w.wait(id);
  await w.ok("say", id, "a message that is never taken up");
  assert.deepEqual((await w.json("stop", id)).pending, []);
  await w.ok("say", id, say("Back."));
  assert.equal((await w.wait(id)).activity, "Back.");
  assert.ok(!fs.existsSync(`${w.repo}/never`) && !w.modelSaw("never taken up"));

  const early = await w.run("@hold never");
  assert.equal((await w.json("stop", early)).outcome, "stopped");
  await w.ok("say", early, say("Begun after all."));
  assert.equal((await w.wait(early)).activity, "Begun after all.");
});

test("Archive stops an agent and puts it away, until it is spoken to", async (t) => {
  const w = await world(t);
  const id = await w.run(bash("touch never"));
  await w.wait(id);
  await w.ok("archive", id);
  await w.ok("quit");
  assert.deepEqual(await w.json("agents"), []);
  assert.deepEqual((await w.json("agents", "--archived")).map(({ outcome }) => outcome), ["stopped"]);
  await w.ok("say", id, "again");
  assert.equal((await w.json("agents")).length, 1);
});

test("events tell each step once, with stable ids", async (t) => {
  const w = await world(t);
  await w.serve();
  const events = w.spawn(`${w.bin}/ratchet`, ["events"]);
  await until(async () => (await w.wait(await w.run("warm up"))) && events.stdout.includes("agent.finished"));
  const id = await w.run(bash("touch x"));
  await allowAll(w, id);
  await w.ok("quit");
  const { code, stdout } = await events.done;
  const all = stdout.trim().split("\n").map((line) => JSON.parse(line));
  assert.equal(code, 0);
  assert.equal(all.at(-1).event, "ratchet.stopping");
  assert.deepEqual(all.filter(({ agent }) => agent?.id === id).map(({ event, id, agent }) => [event, id, agent.status]), [
    ["agent.started", `${id}-1`, "working"],
    ["agent.working", `${id}-2`, "working"],
    ["agent.permission", `${id}-3`, "waiting"],
    ["agent.working", `${id}-4`, "working"],
    ["agent.finished", `${id}-5`, "done"],
  ]);
});

test("the list of agents fits a terminal's width", async (t) => {
  const w = await world(t);
  await w.wait(await w.run(`Add reduced rates for books and food\n${say("A long reply. ".repeat(9))}`, "--worktree", ""));
  const { stdout } = await w.spawn("script", ["-qec", "stty cols 80; ratchet agents", "/dev/null"], { env: { NO_COLOR: "1" } }).done;
  assert.match(stdout, /^\w+ +done +Add reduced.*… +shop · add.*… +\$0\.\d+ +A long.*…\r\n$/);
  assert.ok(stdout.trimEnd().length <= 80, stdout);
});

test("an agent gives way to the owner's programs", async (t) => {
  const w = await world(t);
  const id = await w.run(bash("nice > niceness"));
  await w.wait(id);
  await w.ok("answer", id, "allow");
  await w.wait(id);
  assert.equal(Number(fs.readFileSync(`${w.repo}/niceness`, "utf8")), Math.min(getPriority() + 15, 19));
});
