import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { bash, plan, script, tool, until, world, writeFiles } from "../../support/world.mjs";

const write = (name) => tool("Write", { file_path: name, content: "new\n" });
const question = tool("AskUserQuestion", { questions: [{ question: "Which?", header: "H", multiSelect: false, options: ["A", "B"].map((label) => ({ label, description: label })) }] });

// Resolves to Away mode's decision on the agent's open prompt, once it has left that one.
async function leftFor(w, id) {
  const [{ id: request }] = (await w.wait(id)).pending;
  return until(async () => (await w.json("away", "log")).find((entry) => entry.request === request));
}

test("Away mode keeps an agent moving by its rules, logs each, and sums up", async (t) => {
  const w = await world(t);
  assert.equal((await w.json("away", "status")).on, false);
  const id = await w.run(script(bash("node -e 0"), write("a/b.txt"), question, bash("node -e 0 && node -e 0"), bash("node -e 0 && touch no"), write("late.txt")));
  await w.wait(id);
  assert.deepEqual(await w.json("away", "log"), []);
  await w.ok("answer", id, "allow");
  await w.wait(id);
  assert.deepEqual((await w.json("away", "status")).suggestions, ["node -e 0"]);
  assert.match(await w.ok("away", "allow", "node -e 0"), /code that the agent can edit/);
  await w.fails(2, /not a length of time/, "away", "on", "--for", "2");
  assert.match(await w.ok("away", "on", "--for", "1h 30m"), /^Away until \d\d:\d\d/);

  await w.untilAgent(id, ({ pending }) => pending[0]?.input.command?.includes("touch no"));
  await leftFor(w, id);
  await w.ok("quit");
  assert.ok(w.modelSaw("The owner is away") && fs.existsSync(`${w.repo}/a/b.txt`));
  assert.match(await w.ok("away", "off"), /While you were away: 1 edit allowed · 1 command allowed · 1 question answered · 1 request left for you/);
  assert.match(await w.ok("log", id), /Allowed Bash[^]*Away mode allowed Write[^]*Away mode answered:/);
  await w.ok("answer", id, "deny");
  assert.equal((await w.wait(id)).pending[0].tool, "Write");
  assert.deepEqual((await w.json("away", "log")).map(({ decision, rule }) => `${decision}: ${rule}`), [
    "allowed: An edit inside the agent’s own folder",
    "answered: A question: told to take the safest reasonable choice",
    "allowed: On your list: node -e 0, node -e 0",
    "left: Not on your list",
  ]);
});

test("edits that could run code unasked, or leave the folder, wait for the owner", async (t) => {
  const w = await world(t);
  writeFiles(w.repo, { "tools/hooks/keep": "", "scripts/linked-hook": "", "config/keep": "" });
  w.git(w.repo, "config", "core.hooksPath", "tools/hooks");
  fs.symlinkSync("../../scripts/later", `${w.repo}/tools/hooks/pre-push`);
  fs.symlinkSync(`${w.top}/tmp`, `${w.repo}/out`);
  fs.symlinkSync(".git", `${w.repo}/inner`);
  fs.symlinkSync("config", `${w.repo}/.codework`);
  const files = [".git/hooks/pre-commit", "tools/hooks/pre-commit", "scripts/later", ".claude/settings.json", "sub/.MCP.json", ".ratchet.json",
    ".ratchet-grants.jsonl", "config/settings.jsonc", "inner/new", "out/x", "../shop-sibling/x"];
  await w.ok("away", "on");
  const id = await w.run(script(...files.map(write)));
  while ((await w.wait(id)).status === "waiting") {
    await leftFor(w, id);
    await w.ok("answer", id, "deny");
  }
  assert.deepEqual(files.filter((file) => fs.existsSync(`${w.repo}/${file}`)), []);

  // Claude Code itself refuses some writes through links, without a prompt.
  const log = await w.json("away", "log");
  assert.ok(log.length >= 8 && log.every(({ decision }) => decision === "left"), JSON.stringify(log));
});

test("plans, reads outside and the owner's ask rules wait, and Away mode ends on time", async (t) => {
  const w = await world(t);
  writeFiles(w.home, { ".claude/settings.json": { permissions: { ask: ["Bash(node *)"] } } });
  await w.ok("away", "allow", "node *");
  await w.ok("away", "on", "--until", "23:59");
  await w.ok("away", "on");
  for (const [prompt, ...flags] of [[plan("# Steps"), "--mode", "plan"], [tool("Read", { file_path: "/etc/passwd" })], [bash("node -e 0")]]) {
    assert.equal((await leftFor(w, await w.run(prompt, ...flags))).decision, "left");
  }
  await w.ok("away", "on", "--for", "1s");
  await until(async () => !(await w.json("away", "status")).on);
  assert.equal((await w.wait(await w.run(write("x.txt")))).status, "waiting");
  const refused = await w.ratchet(["away", "on"], { env: { RATCHET_TOKEN: "program" } });
  assert.match(refused.stderr, /Refused/);
});
