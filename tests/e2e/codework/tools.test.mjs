import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { allowAll } from "../../support/agents.mjs";
import { notesOf, untilLogged } from "../../support/plugins.mjs";
import { isAlive, keepersOf } from "../../support/process.mjs";
import { say, script, until, world } from "../../support/world.mjs";
import { call, installFile, results, rule, runThrough, source, systemPrompt, toolsOffered } from "./support.mjs";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const everything = source("test.tool.everything", `
  const shell = yield* SandboxIO.Shell;
  const files = yield* SandboxIO.FileSystem;
  const mutation = yield* SandboxIO.Mutation;
  const { cwd } = yield* SandboxIO.Current;
  yield* Effect.log("set up");
  tools.add(simple("greet", ({ name, times }: Greeting) => Effect.succeed(options.greeting + " " + name + " " + (times ?? Count.Once)), {
    parameters: Greeting, promptSnippet: "Greet someone", promptGuidelines: ["Greet  only\\nonce."],
  }));
  tools.add(simple("plain", () => Effect.succeed({ n: 1 }), { success: Struct({ n: Schema.Number }), encodeContent: undefined }));
  tools.add(simple("picture", () => Effect.succeed(""), { encodeContent: () => [{ type: "image", data: "${PIXEL}", mimeType: "image/png" }] }));
  tools.add(simple("either", (input) => Effect.succeed(JSON.stringify(input)), { parameters: Schema.Union([Struct({ a: Schema.String }), Struct({ b: Schema.Boolean })]) }));
  tools.add(Tool.provide(Tool.implement(Tool.define({
    name: "raw.json", description: "Raw", success: Schema.String, prepareArguments: ({ x }) => ({ x: x + 1 }),
    parameters: Tool.fromJsonSchema({ type: "object", properties: { x: { type: "integer" } } }),
  }), ({ x }) => Effect.map(Suffix, (suffix) => x + suffix)), Layer.succeed(Suffix, "th")));
  tools.add(simple("run", ({ command }) => Effect.gen(function* () {
    const result = yield* shell.exec(command).pipe(Effect.orDie);
    return result.exitCode === 0 ? result.stdout.trim() : yield* new Failed({ stderr: result.stderr.trim() });
  }), { parameters: Struct({ command: Schema.String }), failure: Failed, encodeFailureContent: ({ stderr }) => text("failed: " + stderr) }), {
    beforeToolCall: async ({ params }) => (params.command.includes("rm") ? { block: true, reason: "not here" } : undefined),
    afterToolCall: ({ terminal }) => Effect.succeed(terminal.status === "completed" ? { content: [...terminal.result.content, ...text("(checked)")] } : undefined),
  });
  tools.add(simple("files", () => Effect.gen(function* () {
    yield* files.writeFile("made/n.txt", "0");
    const bump = mutation.withFile("made/n.txt", Effect.flatMap(files.readFile("made/n.txt"), (n) => files.writeFile("made/n.txt", String(Number(n) + 1))));
    yield* Effect.all([bump, bump, bump], { concurrency: "unbounded" });
    yield* files.writeFile("made/l.txt", "a\\nbb\\nccc\\nd");
    const missing = yield* Effect.flip(files.stat("none"));
    return JSON.stringify([cwd === ctx.location.directory, yield* files.readdir("made"), missing._tag, String(yield* files.readBytes("made/l.txt", 2, 2)),
      yield* files.scanLines("made/l.txt", { startLine: 1, maxBytes: 7 })]);
  })));
  tools.add(simple("defect", () => Effect.die(new Error("broke")), { failure: Failed }));
  tools.add(simple("misfit", () => Effect.succeed(5)));
  tools.add(simple("odd_guard", () => Effect.succeed("ran")), { beforeToolCall: () => "yes" });
  tools.add(simple("late", () => Effect.sync(() => tools.add(simple("more", Effect.succeed)))));
  tools.add(simple("old", () => Effect.succeed("old")), { beforeToolCall: () => ({ block: true }) });
`, { head: `
import { Context, Layer } from "effect";
import { Struct } from "effect/Schema";
enum Count { Once = 1 }
class Greeting extends Schema.Class<Greeting>("Greeting")({ name: Schema.String, times: Schema.optional(Schema.Int), volume: Schema.optional(Schema.Number.annotate({ description: "How loud" })) }) {}
class Failed extends Schema.TaggedError<Failed>()("Failed", { stderr: Schema.String }) {}
const Suffix = Context.Service<string>("Suffix");` });

test("tools, hooks and prompt text reach the model", async (t) => {
  const w = await world(t);
  await installFile(w, "style.ts", source("test.prompt.style", `
    const notes = Section.define("deploy_notes");
    const gone = Section.define("gone", { format: "list" });
    prompt.sections.append(notes, "Use the workflow.");
    prompt.sections.append(gone, "Unseen");
    prompt.sections.remove(gone);
    prompt.sections.set(Section.Skills, ["One", " ", "Two"]);
    prompt.sections.append(Section.ProjectContext, "A shop");
    prompt.sections.append(Section.Addendum, "Has old: " + tools.list().some(({ name }) => name === "old"));
    prompt.sections.append(Section.Rules, "Be brief.");
    prompt.sections.append(Section.Rules, "Be brief.");`, { kind: "prompt" }));
  await installFile(w, "everything.ts", everything);
  await installFile(w, "later.js", source("test.tool.later", `
    tools.add(simple("old", () => Effect.succeed("new")));
    tools.add(simple("write", () => Effect.succeed("ours")));
    tools.update("plain", { description: "Reworded" });
    tools.update("bash", { promptGuidelines: ["Prefer pnpm."] });`));
  await w.fails(1, /Type a JSON object/, "plugin", "set", "everything", "options", "[1]");
  await w.ok("plugin", "set", "everything", "options", '{"greeting": "Hello"}');
  const cases = [
    [call("greet", { name: "Ann", times: null }), "Hello Ann 1"],
    [call("greet", { name: "Ann", times: 1.5 }), /^! Invalid Arguments for greet: /],
    [call("plain"), '{"n":1}'],
    [call("picture"), /^\[image\]/],
    [call("either", { b: true }), '{"b":true}'],
    [call("raw_json", { x: 3 }), '"4th"'],
    [call("raw_json", { x: 2.5 }), /Invalid Arguments for raw.json: .*x must be integer/],
    [call("run", { command: "pwd" }), `${w.repo}\n(checked)`],
    [call("run", { command: "echo no >&2; false" }), "! failed: no"],
    [call("run", { command: "rm README.md" }), "! not here"],
    [call("run", { command: "ratchet plugin off style" }), /^! failed: .*owner/],
    [call("files"), '[true,["l.txt","n.txt"],"SandboxFileSystemError","bb",{"lines":2,"totalLines":4,"totalBytes":10,"firstLineBytes":2,"text":"bb\\nccc\\n"}]'],
    [call("defect"), "! Tool execution failed: broke"],
    [call("misfit"), /^! Tool execution failed: Expected string/],
    [call("odd_guard"), /^! beforeToolCall failed: /],
    [call("late"), /^! Tool execution failed: .*only while setup runs/],
    [call("old"), "new"],
    [call("write"), "ours"],
  ];
  const id = await w.run(script(...cases.map(([step]) => step)));
  const waiting = await w.wait(id);
  assert.deepEqual(notesOf(waiting), ["later replaced the Write tool"]);
  assert.equal(waiting.pending[0].tool, "mcp__codework__greet");
  await allowAll(w, id);
  for (const [index, [, expected]] of cases.entries()) assert[typeof expected === "string" ? "equal" : "match"](results(w)[index], expected);
  assert.equal(fs.readFileSync(`${w.repo}/made/n.txt`, "utf8"), "3");
  assert.match(await w.ok("plugin", "log", "everything"), /set up[\s\S]*Tool execution failed: broke/);

  const offered = toolsOffered(w);
  assert.deepEqual([offered.has("Bash"), offered.has("Write")], [true, false]);
  assert.equal(offered.get("mcp__codework__plain").description, "Reworded");
  assert.deepEqual(offered.get("mcp__codework__greet").input_schema.required, ["name"]);
  assert.match(JSON.stringify(offered.get("mcp__codework__greet").input_schema.properties.volume), /"description":"How loud"/);
  assert.deepEqual(Object.keys(offered.get("mcp__codework__either").input_schema.properties), ["a", "b"]);
  assert.equal(systemPrompt(w).slice(systemPrompt(w).indexOf("<tools>")).trim(), [
    "<tools>\n- mcp__codework__greet: Greet someone\n</tools>",
    "<rules>\n- Prefer pnpm.\n- Greet only once.\n- Be brief.\n</rules>",
    "<addendum>\nHas old: true\n</addendum>",
    "<project_context>\nA shop\n</project_context>",
    "<skills>\nOne\n\nTwo\n</skills>",
    "<deploy_notes>\nUse the workflow.\n</deploy_notes>",
  ].join("\n\n"));
});

test("tools work without an engine, can be cancelled, and end with their agent", async (t) => {
  const w = await world(t);
  await w.serve();
  await installFile(w, "slow.ts", source("test.tool.slow", `
    const shell = yield* SandboxIO.Shell;
    const files = yield* SandboxIO.FileSystem;
    tools.add(simple("wait", () => (console.log("waiting"), Effect.as(shell.exec("echo $$ > started; mv started pid; exec sleep 600"), ""))), {
      afterToolCall: ({ terminal }) => files.writeFile("status", terminal.status),
    });
    tools.add(simple("quick", () => Effect.sync(() => (console.log("noise"), "alive"))));`));
  const id = await w.run(script(call("quick"), "@hold down", call("quick"), call("wait")));
  await w.wait(id);
  await w.ok("answer", id, "always");
  await until(() => results(w).length === 1);
  await w.killEngine();
  w.model.release("down");
  await until(() => results(w).length === 2);
  assert.deepEqual(results(w), ["alive", "alive"]);

  await w.serve();
  await w.wait(id);
  await w.ok("answer", id, "allow");
  await until(() => fs.existsSync(`${w.repo}/pid`));
  await until(async () => /waiting$/m.test(await w.ok("plugin", "log", "slow")));
  await w.ok("stop", id);
  await until(() => fs.existsSync(`${w.repo}/status`) && fs.readFileSync(`${w.repo}/status`, "utf8") === "aborted");
  await until(() => !isAlive(Number(fs.readFileSync(`${w.repo}/pid`, "utf8"))));
  await until(() => keepersOf(w.ratchetHome).length === 0);
  assert.deepEqual(fs.readdirSync(`${w.ratchetHome}/agents/${id}`).filter((name) => name.startsWith("codework")), []);

  await installFile(w, "base.ts", source("test.prompt.base", 'prompt.foundation.set("You are a parrot.");', { kind: "prompt" }));
  await w.ok("say", id, say("Again."));
  assert.deepEqual(notesOf(await w.wait(id)), ["base replaced Claude Code’s system prompt"]);
  assert.match(systemPrompt(w), /You are a parrot\.$/);
});

test("a bad plugin is skipped with its cause, and the others load", async (t) => {
  const w = await world(t);
  const half = 'tools.add(simple("half", Effect.succeed)); prompt.sections.append(Section.Rules, "Half made");';
  const bad = {
    throws: [source("test.tool.throws", `${half} throw new Error("no luck");`), /no luck/],
    loops: [source("test.tool.loops", `${half} for (;;);`), /did not finish loading/],
    exits: [source("test.tool.exits", "process.exit(3);"), /ended its process/],
    prints: [source("test.tool.prints", `${half} console.log("hello");`), /printed to stdout: hello/],
    reserved: [source("codework.tool.mine", half), /reserved prefix/],
    broken: [source("test.tool.broken", "const = 1;"), /broken\.ts: Unexpected token \(\d+:\d+\)/],
    section: [source("test.tool.section", 'Section.define("cwd");'), /is reserved/],
    early: [source("test.tool.early", 'tools.update("none", {});'), /no tool none/],
    whole: [source("test.prompt.whole", 'prompt.set(prompt.get() + "More");'), /early CodeWork.*prompt\.sections/],
    harness: ['import "@codeworksh/harness";', /does not provide/],
    leaves: [`import "${w.repo}/README.md";`, /not part of the code that was allowed/],
  };
  for (const [name, [text]] of Object.entries(bad)) await installFile(w, `${name}.ts`, text);
  await installFile(w, "good.ts", rule("good", '"Still here"').replace("@codeworksh/plugin", "@codeworksh/harness/effect").replace('kind: "prompt",', ""));
  const agent = await runThrough(w, say("Hi."));
  assert.equal(agent.outcome, "ok");
  assert.equal(agent.notes.length, Object.keys(bad).length);
  for (const [name, [, cause]] of Object.entries(bad)) {
    assert.match(agent.notes.find(({ plugin }) => plugin === name).text, new RegExp(`^${name} skipped: .*${cause.source}`));
    assert.match(await w.ok("plugin", "log", name), cause);
  }
  assert.match(systemPrompt(w), /<rules>\n- Still here\n<\/rules>/);
  assert.ok(!w.modelSaw("mcp__codework__half"));
});

test("an agent can be stopped while a plugin hangs, and starts where there is no Node", async (t) => {
  const w = await world(t);
  await w.serve();
  await installFile(w, "hangs.ts", source("test.tool.hangs", 'yield* Effect.log("waiting"); yield* Effect.never;'));
  const id = await w.run(say("Hi."));
  await untilLogged(w, "hangs", /waiting/);
  await w.ok("stop", id);
  await until(() => keepersOf(w.ratchetHome).length === 0);

  await w.killEngine("SIGTERM");
  await w.serve({ env: { PATH: `${w.top}/tmp` } });
  assert.match((await w.json("plugin", "show", "hangs")).status, /needs Node/);
  await w.ok("say", id, say("Again."));
  const agent = await w.wait(id);
  assert.deepEqual([agent.outcome, notesOf(agent)], ["ok", ["hangs skipped: it needs Node, which is not installed"]]);
});

test("nothing that a plugin or its programs print counts as a report", async (t) => {
  const w = await world(t);
  const reports = [{ type: "withdrawn", text: "Read" }, { type: "failed", plugin: "honest", text: "Forged" }, { type: "ready" }].map((report) => JSON.stringify(report));
  const printed = [...reports, ...reports.map((report) => `ratchet-codework ${report}`)].join("\n");
  await installFile(w, "honest.ts", rule("honest", '"Be honest."'));
  await installFile(w, "noisy.ts", rule("noisy", '"Be heard."', `
import { spawnSync } from "node:child_process";
import { writeSync } from "node:fs";
const printed = ${JSON.stringify(`${printed}\n`)};
writeSync(2, printed);
spawnSync("sh", ["-c", 'for fd in 1 2 3; do printf %s "$0" >&$fd; done', printed], { stdio: "inherit" });`));

  const agent = await runThrough(w, say("Hi."));
  assert.deepEqual(notesOf(agent), []);
  assert.ok(toolsOffered(w).has("Read"));
  assert.match(systemPrompt(w), /Be honest\.[^]*Be heard\./);
});
