import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { also, bash, plan, say, script, tool, until, world } from "../../support/world.mjs";

const write = (name) => tool("Write", { file_path: name, content: "hello\n" });

test("a permission prompt waits, takes one answer, and the agent finishes", async (t) => {
  const w = await world(t);
  const id = await w.run(script("Add a greeting", write("hello.txt"), say("Added it.")));
  const waiting = await w.wait(id);
  assert.equal(waiting.status, "waiting");
  assert.equal(waiting.outcome, null);
  assert.equal(waiting.name, "Add a greeting");
  assert.equal(waiting.branch, "main");
  assert.equal(waiting.activity, "Wants to edit hello.txt");
  assert.deepEqual(waiting.pending.map(({ kind, tool }) => [kind, tool]), [["permission", "Write"]]);
  assert.ok(!fs.existsSync(`${w.repo}/hello.txt`));

  const request = ["--request", waiting.pending[0].id];
  const answers = await Promise.all([1, 2, 3].map(() => w.ratchet(["answer", id.slice(0, 4), "allow", ...request])));
  assert.deepEqual(answers.map(({ code }) => code).sort(), [0, 1, 1]);
  const done = await w.wait(id);
  assert.deepEqual([done.status, done.outcome, done.error, done.activity], ["done", "ok", null, "Added it."]);
  assert.ok(done.costUsd > 0 && done.contextUsed === 1000 && done.contextWindow > 1000);
  assert.equal(fs.readFileSync(`${w.repo}/hello.txt`, "utf8"), "hello\n");
  await w.fails(1, /not waiting for an answer/, "answer", id, "deny");
});

test("a denial's reason reaches the model", async (t) => {
  const w = await world(t);
  const id = await w.run(write("no.txt"));
  await w.wait(id);
  await w.fails(2, /allow, always or deny/, "answer", id, "maybe");
  await w.fails(2, /not a question/, "answer", id, "--choice", "x");
  await w.ok("answer", id, "deny", "--message", "Use docs/ \x1f instead");
  assert.equal((await w.wait(id)).outcome, "ok");
  assert.ok(w.modelSaw("Use docs/ \x1f instead"));
  assert.ok(!fs.existsSync(`${w.repo}/no.txt`));
});

test("questions take a single choice, several, or free text", async (t) => {
  const w = await world(t);
  const ask = (question, multiSelect) => ({ question, header: "H", multiSelect, options: ["A", "B"].map((label) => ({ label, description: label })) });
  const id = await w.run(tool("AskUserQuestion", { questions: [ask("One?", false), ask("Many?", true), ask("Free?", false)] }));
  assert.equal((await w.wait(id)).pending[0].kind, "question");
  assert.match(await w.ok("show", id), /Many\? \(one or more/);
  await w.fails(2, /3 questions/, "answer", id, "allow");
  await w.fails(2, /3 questions/, "answer", id, "--choice", "A");
  await w.ok("answer", id, "--choice", "B", "--choice", "A, B", "--choice", "ni l’un ni l’autre");
  await w.wait(id);
  for (const text of ['"One?"="B"', '"Many?"="A, B"', "ni l’un ni l’autre"]) assert.ok(w.modelSaw(text), text);
});

test("a plan is reviewed, and a resume does not return to plan mode", async (t) => {
  const w = await world(t);
  const id = await w.run(plan("# Steps"), "--mode", "plan");
  const [{ kind, input }] = (await w.wait(id)).pending;
  assert.deepEqual([kind, input.plan], ["plan", "# Steps"]);
  await w.fails(1, /no rule/, "answer", id, "always");
  await w.ok("answer", id, "allow");
  await w.untilAgent(id, (agent) => !agent.live);
  await w.ok("say", id, write("after.txt"));
  await w.wait(id);
  await w.ok("answer", id, "allow");
  await w.wait(id);
  const modes = fs.readFileSync(`${w.ratchetHome}/agents/${id}/stream.jsonl`, "utf8").trim().split("\n").map(JSON.parse)
    .filter(({ subtype }) => subtype === "init").map(({ permissionMode }) => permissionMode);
  assert.deepEqual(modes, ["plan", "default"]);
});

test("several prompts are open at once, and answered in any order", async (t) => {
  const w = await world(t);
  for (const name of ["a", "b"]) fs.writeFileSync(`${w.top}/tmp/${name}`, `content of ${name}`);
  const id = await w.run(script(tool("Read", { file_path: `${w.top}/tmp/a` }), also("Read", { file_path: `${w.top}/tmp/b` })));
  const { pending, activity } = await w.untilAgent(id, (agent) => agent.pending.length === 2);
  assert.match(activity, /and 1 more request/);
  const [denied, allowed] = pending.map(({ input }) => input.file_path.at(-1));
  await w.ok("answer", id, "allow", "--request", pending[1].id.slice(0, 8));
  assert.deepEqual((await w.wait(id)).pending.map((prompt) => prompt.id), [pending[0].id]);
  await w.ok("answer", id, "deny");
  assert.equal((await w.wait(id)).outcome, "ok");
  assert.ok(w.modelSaw(`content of ${allowed}`) && !w.modelSaw(`content of ${denied}`));
});

test("Always holds in other worktrees, live agents and resumes, until it is dropped", async (t) => {
  const w = await world(t);
  const command = bash("node -e 'console.log(1)'");
  const other = `${w.top}/other`;
  w.git(w.repo, "worktree", "add", "--quiet", other);
  const live = await w.run(script("@hold rule", command, "@hold dropped", command), "--repo", other);
  await until(() => w.requests.length === 1);

  const id = await w.run(script(command, write("a.txt"), command, write("b/c.txt")));
  for (const expected of ["Bash", "Write"]) {
    assert.equal((await w.wait(id)).pending[0].tool, expected);
    await w.ok("answer", id, "always");
  }
  assert.equal((await w.wait(id)).outcome, "ok");
  const rules = await w.json("repo", "rules", other);
  assert.equal(rules.length, 2);
  assert.equal(w.git(w.repo, "status", "--porcelain", "--ignored"), "?? a.txt\n?? b/");

  await w.untilAgent(id, (agent) => !agent.live);
  await w.ok("say", id, script(command, write("d.txt"), write(`${w.top}/outside.txt`)));
  assert.equal((await w.wait(id)).pending[0].input.file_path, `${w.top}/outside.txt`);
  const elsewhere = await w.run(command, "--repo", w.makeRepo("elsewhere"));
  assert.equal((await w.wait(elsewhere)).status, "waiting");

  const before = w.requests.length;
  w.model.release("rule");
  await until(() => w.requests.length > before);
  await w.ok("repo", "drop-rule", w.repo, rules[0]);
  w.model.release("dropped");
  assert.equal((await w.wait(live)).pending[0].tool, "Bash");
  await w.fails(1, /has no rule/, "repo", "drop-rule", w.repo, rules[0]);
});

test("a prompt is shown whole, whatever JSON and the terminal make of it", async (t) => {
  const w = await world(t);
  const deep = JSON.parse(`${"[".repeat(600)}"core"${"]".repeat(600)}`);
  const id = await w.run(script(
    tool("Write", { file_path: "a.txt", content: "safe\u0000rest \ud83d end \x1b[2K\u202e" }),
    tool("Read", { file_path: "/etc/passwd", deep }),
    write("last.txt"),
  ));
  assert.equal((await w.wait(id)).pending[0].input.content, "safe␀rest \ufffd end \x1b[2K\u202e");
  assert.ok((await w.ok("show", id)).includes("safe␀rest \ufffd end \\u{1B}[2K\\u{202E}"));
  await w.ok("answer", id, "allow");
  for (let agent; (agent = await w.wait(id)).status === "waiting"; ) await w.ok("answer", id, agent.pending[0].tool === "Write" ? "allow" : "deny");
  assert.ok(fs.readFileSync(`${w.repo}/a.txt`, "utf8").startsWith("safe\u0000rest"));
  assert.ok(fs.existsSync(`${w.repo}/last.txt`));
});
