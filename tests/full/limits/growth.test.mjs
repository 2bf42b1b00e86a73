// What an input costs through the whole product, beside what ten times as much does. It compares CPU
// time, which other programs hardly change. What is quadratic takes a hundred times as long.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { multiply } from "../../bench/load.mjs";
import { lines, Repo } from "../../e2e/budget/repo.mjs";
import { largeMarketplace } from "../../e2e/catalogs/support.mjs";
import { installCode, untilRecorded } from "../../e2e/code/support.mjs";
import { rule } from "../../e2e/codework/support.mjs";
import { makeFolder, skill } from "../../e2e/formats/support.mjs";
import { claudePlugin, keyed, numbered } from "../../e2e/limits/support.mjs";
import { open, pair, turnOn } from "../../e2e/phone/support.mjs";
import { place } from "../../e2e/plugins-page/page.mjs";
import { finishedAgent } from "../../e2e/transcript/logs.mjs";
import { worktreesOf } from "../../e2e/worktrees/support.mjs";
import { publish } from "../../support/plugins.mjs";
import { until, World, writeFiles } from "../../support/world.mjs";

const merged = (count, make) => Object.assign({}, ...numbered(count, make));
const sources = (count, text) => keyed(count, (n) => [`m${n % 50}/f${n}.py`, lines(12, `${text}${n}_`)]);
const commands = (w, ...all) => async () => {
  for (const words of all) await w.ok(...words);
};
const inWorktree = (w, files, changes) => writeFiles(worktreesOf(w, w.makeRepo("project", { "a.txt": "", ...files })).add("work"), changes);
const withAgent = (w, ...flags) => async () => assert.equal((await w.wait(await w.run("Hello", ...flags))).outcome, "ok");

// Each is [what grows, a usual amount, (world, amount) => the action whose cost counts].
const inputs = [
  ["finished agents", 200, async (w, n) => {
    multiply(w, (await finishedAgent(w)).id, n);
    return commands(w, ["agents"], ["agents", "--json"]);
  }],
  ["entries of a transcript", 500, async (w, n) => {
    const agent = await finishedAgent(w);
    agent.append(numbered(n, () => agent.call("make", "Made\n".repeat(20))).join(""));
    return commands(w, ["log", agent.id, "-n", String(n)], ["log", agent.id, "--todos"]);
  }],
  ["projects", 30, (w, n) => commands(w, ...numbered(n, (i) => ["repo", "add", writeFiles(`${w.top}/p${i}`, { a: "" })]), ["repo", "list"])],
  ["a repo's skills and commands", 200, (w, n) => {
    const repo = w.makeRepo("project", merged(n, (i) => ({ [`.claude/commands/c${i}.md`]: "---\nallowed-tools: Bash\n---\n", [`m${i}/.claude/skills/s/SKILL.md`]: "---\nhooks: {}\n---\n" })));
    return commands(w, ["repo", "trust", repo], ["repo", "trust", repo]);
  }],
  ["conversations", 200, (w, n) => {
    const line = JSON.stringify({ type: "user", cwd: w.repo, message: { content: "Talk" } });
    writeFiles(`${w.home}/.claude/projects/${w.repo.replace(/[^a-z0-9]/gi, "-")}`, keyed(n, () => [`${randomUUID()}.jsonl`, line]));
    return commands(w, ["conversations", "--repo", w.repo]);
  }],
  ["worktrees that change different files", 5, (w, n) => {
    for (let i = 0; i < n; i++) writeFiles(worktreesOf(w, w.repo).add(`b${i}`), { [`${i}.txt`]: "New" });
    return commands(w, ["-C", w.repo, "worktree", "list"]);
  }],
  ["changed files", 200, (w, n) => {
    const path = inWorktree(w, sources(n, "old"), sources(n, "new"));
    return commands(w, ...[["diff"], ["commit", "--message=Work"], ["merge"]].map((words) => ["-C", path, "worktree", ...words, "work"]));
  }],
  ["changed lines", 3000, (w, n) => commands(w, ["-C", inWorktree(w, { "a.py": lines(n) }, { "a.py": lines(n).replaceAll("0 = 1", "0 = 2") }), "worktree", "diff", "work"])],
  ["files that a worktree is given", 200, (w, n) => withAgent(w, "--worktree=work", "--repo", w.makeRepo("project", { ".gitignore": "m*\n", ".worktreeinclude": "m*\n", ...sources(n, "a") }))],
  ["a set-up command's output", 20_000, async (w, n) => {
    await w.ok("repo", "add", w.repo);
    await w.ok("repo", "set", w.repo, "setup", `seq -f 'Unpacking package number %g' ${n}`);
    return withAgent(w, "--worktree=work");
  }],
  ["plugins", 50, async (w, n) => {
    for (let i = 0; i < n; i++) place(w, `p${i}`, { permissions: ["launch.env"], launch: { env: { SHARED: String(i) } } });
    const url = await turnOn(w);
    const token = await pair(w, url);
    await w.ok("quit");
    return async () => {
      await commands(w, ["plugin", "list"], ["plugin", "allow", "p1", "--yes"], ["plugin", "show", "p1"])();
      const stream = await open(`${(await w.json("phone", "status")).url}/api/state.follow`, { token });
      await until(() => stream.text.includes("\n"));
      stream.destroy();
    };
  }],
  ["a pack", 10, (w, n) => commands(w, ["plugin", "add", `${makeFolder(w, { "pack.json": { plugins: numbered(n, (i) => ({ git: publish(w, { name: `p${i}` }) })) } })}/pack.json`])],
  ["a plugin's skills and commands", 200, (w, n) => {
    const folder = claudePlugin(w, {}, merged(n, (i) => ({ ...skill(`s${i}`), [`commands/c${i}.md`]: "Do it" })));
    return async () => {
      await commands(w, ["plugin", "add", folder], ["plugin", "allow", "shop", "--yes"], ["plugin", "show", "shop"])();
      await withAgent(w)();
    };
  }],
  ["a CodeWork plugin's imports", 200, (w, n) => {
    const folder = makeFolder(w, { "rules.ts": rule("rules", '"A rule"', 'import "./0.js";'), ...keyed(n, (i) => [`${i}.js`, `import "./${(i + 1) % n}.js"; import "./0.js";`]) });
    return commands(w, ["plugin", "add", `${folder}/rules.ts`], ["plugin", "allow", "rules", "--yes"]);
  }],
  ["output that a plugin's code reads", 50_000, (w, n) => async () => {
    await installCode(w, "reader", ["run"], `api.run(["seq", "${n}"]).then(({ code }) => record(code));`);
    await untilRecorded(w, "reader", 1);
  }],
  ["entries of a catalog", 1000, (w, n) => commands(w, ["catalog", "add", makeFolder(w, { "marketplace.json": largeMarketplace(n) })], ["catalog", "search", "security"])],
  ["files under a budget", 500, (w, n) => {
    const { folder } = Repo.make(w, sources(n, "a"));
    return commands(w, ...[["init", "--max-file-lines=10"], ["check"], ["budget"], ["tighten"]].map((words) => ["-C", folder, ...words]));
  }],
  ["files past their cap", 300, async (w, n) => {
    const repo = await Repo.withBudget(w, undefined, "--max-file-lines=10");
    repo.write(sources(n, "a"));
    return () => repo.check();
  }],
];

// Of a process and the children that it has waited for, or of those alone.
function cpuSeconds(pid, from) {
  const fields = fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
  return fields.slice(from, 15).reduce((sum, ticks) => sum + Number(ticks) / 100, 0);
}

async function cost(prepare, amount) {
  const w = await World.create();
  try {
    w.env.ASAN_OPTIONS += ":intercept_strstr=0:malloc_context_size=2:detect_leaks=0";
    const action = await prepare(w, amount);
    await w.ok("quit");
    const before = cpuSeconds("self", 13);
    const { pid } = await w.serve();
    await action();
    return cpuSeconds("self", 13) - before + cpuSeconds(pid, 11);
  } finally {
    await w.close();
  }
}

for (const [what, usual, prepare] of inputs) {
  test(`ten times as much takes about ten times as long, at most: ${what}`, async () => {
    const [small, large] = [await cost(prepare, usual), await cost(prepare, 10 * usual)];
    assert.ok(large < 15 * small + 0.5, `${small} s, then ${large} s`);
  });
}
