// Nothing done to the config or the log gains room, and honest grants always count.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { World } from "../../support/world.mjs";
import { CONFIG, lines, LOG, Repo } from "./repo.mjs";

const w = await World.create();
after(() => w.close());

test("narrowing the groups hides nothing until a human grants it", async () => {
  const repo = await Repo.withBudget(w);
  repo.write({ "gen/b.py": lines(50) });
  const exclude = ({ groups }) => groups.source.exclude.push("gen/**");
  for (const narrow of [({ groups }) => (groups.source.extensions = [".js"]), (config) => (config.groups = {}), exclude]) {
    repo.git("checkout", CONFIG);
    repo.edit(narrow);
    await repo.expect(["scope config:scope", "budget source"]);
  }
  await repo.grant("+50", "--scope");
  repo.commit();
  assert.equal((await repo.expect([], "--base", "HEAD~")).totals.source.lines, 100);
});

test("a limit raised by hand is refused and not in force, slack included", async () => {
  const repo = await Repo.withBudget(w);
  const start = repo.git("rev-parse", "HEAD");
  repo.write({ "b.py": lines(450) });
  repo.edit((config) => Object.assign(config, { slack: 99, max_file_lines: 500, ceilings: { source: 900, tests: 10 } }));
  const problems = ["unpaid-raise source", "unpaid-raise max_file_lines", "unpaid-raise config:slack", "budget source", "file-size file:b.py"];
  await repo.expect(problems);
  assert.deepEqual(await repo.hooks(), [2, 2]);
  repo.commit();
  await repo.expect(problems, "--base", start);
  assert.deepEqual(await repo.hooks({ env: { RATCHET_BUDGET_BASE: start } }), [2, 2]);
  assert.deepEqual(await repo.hooks({ env: { RATCHET_BUDGET_BASE: "1".repeat(40) } }), [0, 0]);
});

test("raised slack does not stop tighten, and a grant pays for a raise made by hand", async () => {
  const repo = await Repo.withBudget(w);
  repo.write({ "a.py": lines(60) });
  repo.edit((config) => (config.slack = 99));
  assert.match(await repo.ok("tighten"), /source: 100 -> 60/);
  await repo.grant("+99", "--slack");
  assert.equal((await repo.expect([])).slack, 99);
});

test("deleting or corrupting either file turns nothing off", async () => {
  const repo = await Repo.withBudget(w);
  repo.write({ "b.py": lines(5) });
  repo.remove(CONFIG);
  await repo.expect(["config config", "budget source"]);
  assert.deepEqual(await repo.hooks(), [2, 2]);
  await repo.fails(2, /was deleted/, "init");
  repo.write({ [CONFIG]: "{" });
  await repo.fails(2, /error: .ratchet.json: line 1/, "check");
  assert.deepEqual(await repo.hooks(), [2, 2]);
  repo.git("checkout", CONFIG);
  repo.write({ [LOG]: "\noops\n" });
  await repo.fails(2, /line 2/, "check");
  await repo.fails(2, /source is 105/, "check", "--hook");
});

test("a nested config counts only once it is trusted, and then under --base too", async () => {
  const repo = await Repo.withBudget(w);
  const sub = repo.at("sub");
  sub.write({ "b.py": lines(5), [CONFIG]: { ...repo.config, ceilings: { source: 5, tests: 0 } } });
  assert.equal((await sub.expect(["budget source"])).totals.source.lines, 105);
  repo.commit();
  sub.write({ "b.py": lines(9) });
  sub.edit((config) => (config.ceilings.source = 9));
  const { grew } = await sub.expect(["unpaid-raise source", "budget source"], "--base", "HEAD");
  assert.deepEqual(grew, { source: [{ path: "b.py", lines: 4 }] });
  assert.match((await repo.check("--base", "HEAD~2")).warnings[0], /no .ratchet.json at HEAD~2/);
});

test("only a whole grant pays, agents cannot make one, and new ones are listed", async () => {
  const repo = await Repo.withBudget(w);
  for (const env of [{ CLAUDECODE: "1" }, { CURSOR_AGENT: "1" }, { RATCHET_AGENT: "1" }, { RATCHET_TOKEN: "x", RATCHET_AGENT: "0" }]) {
    const { code, stderr } = await repo.run(["grant", "+1", "--reason=r"], { env });
    assert.equal(code, 1);
    assert.match(stderr, env.RATCHET_TOKEN ? /ratchet budget ask \+N/ : /Only a human/);
  }
  assert.ok(!fs.existsSync(`${repo.folder}/${LOG}`));
  repo.edit((config) => (config.ceilings.source = 400));
  repo.write({ [LOG]: '{"target":"source","lines":300}\n{"after":1,"before":100,"by":"a","lines":300,"reason":"r","target":"source","ts":"t"}\n' });
  await repo.expect(["unpaid-raise source"]);
  await repo.grant("+300");
  assert.match(await repo.ok("check"), /\nnew grant: source \+300 \(100 -> 400\) by Owner: needed\n$/);
  await repo.expect(["unpaid-raise source"], "--no-grants");
  repo.commit();
  repo.write({ [LOG]: repo.read(LOG).replace("needed", "wanted") });
  await repo.expect(["grants-log grants-log"]);
});

test("a worktree inside the main tree never borrows its budget", async () => {
  const repo = await Repo.withBudget(w);
  repo.git("worktree", "add", "-q", "old", "HEAD~");
  await repo.at("old").fails(2, /There is no .ratchet.json/, "check");
  repo.git("worktree", "add", "-q", "new", "HEAD");
  repo.write({ "new/b.py": "b" });
  await repo.at("new").expect(["budget source"]);
  await repo.expect([]);
});

test("a branch is judged where it left the base, or by the base in a shallow clone", async () => {
  const repo = await Repo.withBudget(w);
  repo.git("branch", "side");
  repo.write({ "a.py": lines(50) });
  await repo.ok("tighten");
  await repo.grant("+5");
  repo.commit();
  repo.git("switch", "-q", "side");
  assert.equal((await repo.expect([], "--base", "main")).against, "main");
  repo.git("clone", "-q", "--depth=1", "--no-single-branch", `file://${repo.folder}`, "shallow");
  await repo.at("shallow").expect(["grants-log grants-log", "unpaid-raise source", "budget source"], "--base", "origin/main");
});

test("grants on two branches merge and add up, even equal ones", async () => {
  const repo = await Repo.withBudget(w);
  await repo.ok("integrate", "merge");
  const start = repo.commit();
  for (const branch of ["one", "two"]) {
    repo.git("switch", "-qc", branch, start);
    await repo.grant("+30", "--by", branch);
    repo.write({ [`${branch}.py`]: lines(30) });
    repo.commit();
  }
  repo.git("merge", "-q", "--no-edit", "one");
  for (const base of [start, "one", "HEAD^"]) assert.deepEqual((await repo.expect([], "--base", base)).totals.source, { lines: 160, ceiling: 160 });

  for (const branch of ["one", "two"]) {
    repo.git("switch", "-q", branch);
    repo.edit(({ groups }) => groups.source.exclude.push(branch));
    repo.commit();
  }
  assert.throws(() => repo.git("merge", "one"), /Both branches changed “groups”/);
  assert.match(repo.read(CONFIG), /<<<<<<< ours/);
});

test("grants are replayed in order, and a file's path is checked", async () => {
  const repo = await Repo.withBudget(w, { "d/it's.py": lines(100) }, "--slack=500");
  repo.write({ "d/it's.py": lines(510) });
  assert.match((await repo.run(["check"])).stdout, /--file 'd\/it'\\''s.py' --reason/);
  await repo.grant("+100", "--max-file-lines");
  await repo.at("d").grant("+4", "--file", "it's.py");
  await repo.grant("+6", "--file", "./d/../d/it's.py");
  await repo.fails(2, /counts no file “gone.py”/, "grant", "1", "--file=gone.py", "--reason=r");
  assert.deepEqual(repo.config.file_ceilings, { "d/it's.py": 510 });
  await repo.expect([], "--base", "HEAD");
});

test("parallel grants are all kept, after a log with no final newline", async () => {
  const repo = await Repo.withBudget(w);
  await repo.grant("+1");
  repo.write({ [LOG]: repo.read(LOG).trim() });
  await Promise.all(Array.from({ length: 8 }, () => repo.grant("+1")));
  assert.deepEqual(repo.read(LOG).trim().split("\n").map((line) => JSON.parse(line).after), [101, 102, 103, 104, 105, 106, 107, 108, 109]);
  assert.equal((await repo.expect([])).totals.source.ceiling, 109);
});

test("a config of the wrong shape exits 2 and names the key", async () => {
  const repo = await Repo.withBudget(w);
  const breakages = {
    "ceilings.source": (config) => (config.ceilings.source = "many"),
    "ceilings.tests": (config) => delete config.ceilings.tests,
    "groups.source.include": (config) => (config.groups.source.include = "**"),
    "groups.max_file_lines": (config) => (config.groups.max_file_lines = {}),
    "file_ceilings.a.py": (config) => (config.file_ceilings["a.py"] = 1e30),
    version: (config) => (config.version = 99),
    slack: (config) => (config.slack = -1),
  };
  for (const [key, breakIt] of Object.entries(breakages)) {
    repo.edit(breakIt);
    await repo.fails(2, new RegExp(`^ratchet: error: .ratchet.json: “${key}”`), "check");
    repo.git("checkout", CONFIG);
  }
  repo.edit(({ groups }) => groups.source.exclude.push("vendor/"));
  assert.match(await repo.ok("check"), /warning: the glob “vendor\/”/);
  repo.write({ [LOG]: "[1]\n" });
  await repo.fails(2, /jsonl: line 1/, "check");
});

test("a grant gives a new group its ceiling, and init --force keeps the group", async () => {
  const repo = await Repo.withBudget(w, { "a.py": lines(9), "a.md": lines(7) });
  repo.edit(({ groups }) => (groups.docs = { include: ["**"], extensions: [".md"] }));
  await repo.fails(2, /ratchet grant \+N --group docs/, "tighten");
  await repo.grant("+20", "--group", "docs");
  await repo.expect([]);
  await repo.ok("init", "--force");
  assert.deepEqual(repo.config.ceilings, { source: 9, tests: 0, docs: 7 });
});
