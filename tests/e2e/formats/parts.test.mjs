import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { isAlive } from "../../support/process.mjs";
import { readLines } from "../../support/plugins.mjs";
import { bash, say, script, tool, until, world, writeFiles } from "../../support/world.mjs";
import { adopt, finish, hook, rootManifest, skill, toolResults } from "./support.mjs";

const printing = (answer) => `echo '${JSON.stringify(answer)}'`;
const withHooks = (name, hooks, files) => ({ ...rootManifest(name, { hooks: "./hooks.json" }), "hooks.json": { hooks }, ...files });
const subagent = (prompt) => tool("Agent", { description: "Look", prompt, run_in_background: false });
const anyRequestHas = (w, text) => w.requests.some(({ body }) => JSON.stringify(body).includes(text));

test("a single skill switches off and on", async (t) => {
  const w = await world(t);
  const { name, format } = await adopt(w, { ...skill("ebb"), ...skill("flood"), "skills/flood/deeper/SKILL.md": "---\ndescription: Only a reference\n---\n" });
  assert.equal(format, "none");
  assert.deepEqual((await w.json("plugin", "off", name, "--skill", "ebb")).skillsOff, ["ebb"]);
  await w.wait(await w.run(say("Hi.")));
  assert.ok(w.modelSaw("All about flood") && !w.modelSaw("All about ebb") && !w.modelSaw("Only a reference"));
  assert.ok(fs.readdirSync(`${w.ratchetHome}/plugin-run`, { recursive: true }).some((file) => /view-.*deeper\/SKILL.md$/.test(file)));
  assert.match(await w.ok("plugin", "show", name), /ebb \(off\)\n {2}flood\n/);
  await w.fails(1, /has no skill “neap”/, "plugin", "off", name, "--skill", "neap");
  await w.ok("plugin", "on", name, "--skill", "ebb");
  await w.wait(await w.run(say("Hi.")));
  assert.ok(w.modelSaw("All about ebb"));
});

test("a command's allowed-tools limits that run, and grants nothing", async (t) => {
  const w = await world(t);
  await adopt(w, { ...rootManifest("rel", { commands: "commands" }), "commands/check.md": "---\ndescription: Check it\nargument-hint: [release]\nallowed-tools: Read, Bash(touch:*)\n---\nCheck." });
  const id = await w.run(`/rel:check 1.0\n${script(tool("Write", { file_path: "a", content: "x" }), bash("touch b; rm README.md"), tool("Read", { file_path: "README.md" }), bash("touch c"))}`);
  assert.deepEqual((await w.wait(id)).pending.map(({ input }) => input.command), ["touch c"]);
  await finish(w, id);
  assert.deepEqual(toolResults(w).map((text) => text.includes("may use only these tools: Read, Bash(touch:*)")), [true, true, false, false]);
  await w.ok("say", id, tool("Write", { file_path: "a", content: "x" }));
  await finish(w, id);
  assert.deepEqual(fs.readdirSync(w.repo).sort(), [".git", "README.md", "a", "c"]);

  // The composer completes from this.
  const offers = `${w.ratchetHome}/cache/offers-${(await w.json("show", id)).repoId}.json`;
  await until(() => fs.existsSync(offers));
  const { description, argumentHint } = JSON.parse(fs.readFileSync(offers, "utf8")).commands.find(({ name }) => name === "rel:check");
  assert.deepEqual([description.includes("Check it"), argumentHint], [true, "[release]"]);
});

test("an inline command waits for the owner", async (t) => {
  const w = await world(t);
  await adopt(w, { ".claude-plugin/plugin.json": { name: "git" }, "commands/mark.md": "---\nallowed-tools: Bash(*)\n---\nOn !`git branch --show-current`: !`touch $ARGUMENTS; echo made-$((6*7))`" });
  for (const answer of ["reject", "approve"]) {
    const id = await w.run("/git:mark flag");
    const [ask] = (await w.untilAgent(id, ({ asks }) => asks.length > 0)).asks;
    assert.match(ask.question, /^\/git:mark needs to run this first:\stouch flag; echo/);
    assert.ok(!fs.existsSync(`${w.repo}/flag`));
    await w.ok(answer, ask.id);
    await w.untilAgent(id, ({ status }) => status === "done");
  }
  assert.ok(fs.existsSync(`${w.repo}/flag`) && w.modelSaw("made-42") && w.modelSaw("On main:"));
  assert.equal(w.requests.length, 1);
});

test("hooks add context within their time and output bounds", async (t) => {
  const w = await world(t);
  const plugin = await adopt(w, withHooks("ctx", {
    SessionStart: [...hook('cat "${PLUGIN_ROOT}/greeting"; echo kept > "$PLUGIN_DATA/state"'), ...hook(`sleep 600 & echo $! > ${w.top}/slow; wait`, { timeout: 3 }), ...hook("yes Flood"), ...hook("no-such-program")],
    UserPromptSubmit: hook(printing({ hookSpecificOutput: { hookEventName: "UserPromptSubmit", additionalContext: "For the prompt" } })),
    SubagentStart: hook("echo For the subagent"),
    PreToolUse: hook("true"),
  }, { greeting: "For the session" }));
  assert.deepEqual(plugin.hooks, ["SessionStart", "UserPromptSubmit", "SubagentStart"]);
  assert.match(plugin.problems.join(), /PreToolUse hooks are left out/);
  assert.equal((await finish(w, await w.run(subagent(say("Seen."))))).outcome, "ok");
  assert.ok(w.modelSaw("For the session") && w.modelSaw("For the prompt") && anyRequestHas(w, "For the subagent") && !w.modelSaw("Flood\nFlood"));
  assert.deepEqual(readLines(`${w.ratchetHome}/plugin-data/ctx/state`), ["kept"]);
  await until(() => !isAlive(Number(readLines(`${w.top}/slow`)[0])));
});

test("hooks block a prompt, a subagent and a session", async (t) => {
  const w = await world(t);
  await adopt(w, withHooks("gate", {
    SessionStart: hook(`test -e closed && ${printing({ decision: "block", reason: "Closed today" })}; true`),
    UserPromptSubmit: hook("grep -q deploy && { echo No deploys >&2; exit 2; }; true"),
    SubagentStart: hook("echo No subagents >&2; exit 2"),
  }));
  const refused = await w.wait(await w.run("Please deploy"));
  assert.deepEqual([refused.status, w.requests.length], ["done", 0]);
  await finish(w, await w.run(script(subagent(tool("Read", { file_path: "README.md" })), bash("echo still-$((6*7))"))));
  assert.ok(anyRequestHas(w, "The plugin gate blocked this: No subagents") && w.modelSaw("still-42"));
  const before = w.requests.length;
  writeFiles(w.repo, { closed: "" });
  const closed = await w.run(say("Hi."));
  await w.wait(closed);
  assert.equal(w.requests.length, before);
  assert.match(await w.ok("log", closed), /Closed today/);
});
