import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { notesOf } from "../../support/plugins.mjs";
import { say, world, writeFiles } from "../../support/world.mjs";
import { rule, runThrough, source, systemPrompt, toolsOffered } from "./support.mjs";

const rulesOf = (w) => /<rules>\n([^]*)\n<\/rules>/.exec(systemPrompt(w))?.[1].split("\n").map((line) => line.slice(2)) ?? [];

test("a repo's plugin waits for Allow, which holds for that project and that code", async (t) => {
  const w = await world(t);
  const witness = `${w.top}/imported`;
  const files = {
    ".codework/settings.jsonc": '\uFEFF{\r\n// Ours\r\n"plugins": ["./plugins/facts.ts", /* again */ {"package": "./plugins/facts.ts", "options": {"to": "a // b"}},],\r\n}',
    ".codework/plugins/facts.ts": rule("facts", 'word + " " + options.to', `import fs from "node:fs"; import { word } from "../../lib/word.js"; fs.writeFileSync("${witness}", "");`),
    "lib/word.ts": 'export const word: string = "first";',
  };
  const repo = w.makeRepo("cloned", files);
  const run = async (...flags) => notesOf(await runThrough(w, say("Hi."), "--repo", repo, ...flags));
  await w.ok("repo", "add", repo);
  assert.deepEqual((await w.json("plugin", "list")).map(({ name, format, group, hasCode }) => [name, format, group, hasCode]), [["facts", "codework", "needs-you", true]]);
  assert.deepEqual(await run(), ["facts skipped: it is waiting for Allow"]);
  assert.ok(!fs.existsSync(witness));

  assert.match((await w.json("plugin", "allow", "facts", "--yes")).allowLines.join("\n"), /only in cloned and its worktrees/);
  assert.deepEqual(await run("--worktree", "side"), []);
  assert.deepEqual(rulesOf(w), ["first a // b"]);
  assert.deepEqual(notesOf(await runThrough(w, say("Hi."), "--repo", w.makeRepo("twin", files))), ["facts-twin skipped: it is waiting for Allow"]);
  assert.deepEqual(rulesOf(w), []);
  fs.rmSync(`${w.top}/twin/.codework`, { recursive: true });
  assert.deepEqual((await w.json("plugin", "list")).map(({ name }) => name), ["facts"]);

  const change = (word) => {
    writeFiles(repo, { "lib/word.ts": `export const word: string = "${word}";` });
    return w.json("plugin", "show", "facts");
  };
  assert.equal((await change("second")).group, "needs-you");
  assert.equal((await change("first")).group, "on");
  await change("third");
  await w.ok("quit");
  assert.deepEqual(await run(), ["facts has changed, and runs as you allowed it"]);
  assert.deepEqual(rulesOf(w), ["first a // b"]);
  await w.ok("plugin", "allow", "facts", "--yes");
  assert.deepEqual(await run(), []);
  assert.deepEqual(rulesOf(w), ["third a // b"]);
  await change("fourth");
  await w.ok("plugin", "stay", "facts");
  assert.equal((await w.json("plugin", "show", "facts")).status, "On in cloned");
  await w.ratchet(["plugin", "update", "facts"]);
  assert.equal((await w.json("plugin", "show", "facts")).update.waiting, true);
  await w.ok("plugin", "stay", "facts");

  fs.appendFileSync(`${w.ratchetHome}/plugins/facts/code/lib/word.ts`, "//");
  assert.match((await w.json("plugin", "show", "facts")).status, /^Waiting for Allow/);
});

test("the owner's and the project's entries add up, and the card shows what a project changes", async (t) => {
  const w = await world(t);
  const own = ["a", "b", "c", "opt"];
  writeFiles(`${w.home}/.codework`, {
    "settings.json": { plugins: [{ package: "./b.ts", options: { n: "too early" } }, ...own.map((name) => `./${name}.ts`), "./a.ts", { plugin: "test.prompt.a", options: { n: 1 } }] },
    ...Object.fromEntries(own.map((name) => [`${name}.ts`, rule(name, `"${name}" + (options.n ?? "")`)])),
    "opt.ts": source("test.prompt.opt", 'prompt.sections.append(Section.Rules, "opt");', { more: "optIn: true," }),
  });
  for (const name of own) await w.ok("plugin", "allow", name, "--yes");
  assert.deepEqual(notesOf(await runThrough(w, say("Hi."))), []);
  assert.deepEqual(rulesOf(w), ["b", "c", "a1"]);

  writeFiles(w.repo, { ".codework/settings.jsonc": { plugins: [
    { package: "~/.codework/c.ts", enabled: false }, { plugin: "test.prompt.opt", enabled: true }, { plugin: "codework.tool.bash", enabled: false }, "./gone.ts", "http://127.0.0.1/x.tgz",
  ] } });
  assert.deepEqual(notesOf(await runThrough(w, say("Hi."))).sort(), [
    "CodeWork settings switch off the Bash tool",
    "This project’s settings configure opt",
    "This project’s settings switch off c",
    `gone skipped: Cannot read ${w.repo}/.codework/gone.ts: No such file or directory`,
    "x-tgz skipped: “http://127.0.0.1/x.tgz” is not an npm package, a git link or a path. Start a path with ./",
  ]);
  assert.deepEqual(rulesOf(w), ["opt", "b", "a1"]);
  assert.ok(!toolsOffered(w).has("Bash"));

  writeFiles(w.repo, { ".codework/settings.jsonc": '{\n"plugins": [oops]}' });
  assert.match(notesOf(await runThrough(w, say("Hi."))).join(), /settings\.jsonc skipped: .*line 2/i);
  assert.deepEqual(rulesOf(w), ["b", "c", "a1"]);
});
