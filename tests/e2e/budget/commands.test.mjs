// The flags, files, JSON and exit codes that scripts rely on.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { world, writeFiles } from "../../support/world.mjs";
import { CONFIG, lines, LOG, Repo } from "./repo.mjs";

const printed = (value) => `${JSON.stringify(value, null, 2)}\n`;

test("init, grant and tighten write the two files byte for byte", async (t) => {
  const w = await world(t);
  const repo = Repo.make(w, { "a.py": lines(1200), "é😀.JS": lines(301), "x/test_a.py": lines(10), "README.md": lines(9) });
  assert.match(await repo.at("x").ok("init", "--max=300", "--sl", "5"), /source: ceiling 1,506\n.*\n {2}2 files/);
  const tests = ["**/test_*", "**/*_test.*", "**/*_tests.*", "**/*.test.*", "**/*.spec.*", "**/tests/**", "**/test/**", "**/testing/**", "**/__tests__/**", "**/spec/**"];
  const extensions = [".js", ".py"];
  const first = printed({
    version: 1, max_file_lines: 300, slack: 5,
    groups: { source: { include: ["**"], exclude: tests, extensions }, tests: { include: tests, exclude: [], extensions } },
    ceilings: { source: 1506, tests: 15 }, file_ceilings: { "a.py": 1200, "é😀.JS": 301 },
  }).replace("é😀", "\\u00e9\\ud83d\\ude00");
  assert.equal(repo.read(CONFIG), first);
  await repo.fails(2, /^ratchet: error: .*--force/, "init");
  repo.write({ "b.py": "1" });
  await repo.fails(2, /not committed/, "init", "--force");
  repo.remove("b.py");
  repo.commit();

  await repo.ok("grant", "--re= why ", "300", "--by", " Zoë ");
  assert.match(repo.read(LOG), /^\{"after": 1806, "before": 1506, "by": "Zo\\u00eb", "lines": 300, "reason": "why", "target": "source", "ts": "\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ"\}\n$/);
  assert.equal(repo.read(CONFIG), first.replace("1506", "1806"));
  for (const args of [["+0"], ["-5"], ["x"], [], ["1", "--group", "nope"], ["1", "--by", " "], ["1", "--file=a.py", "--group=tests"]]) {
    await repo.fails(2, /^ratchet: error: /, "grant", "--reason=r", ...args);
  }
  await repo.fails(2, /needs a reason/, "grant", "+1");

  repo.edit((config) => (config.note = { kept: [1.5, null] }));
  repo.write({ "a.py": lines(1000), "é😀.JS": lines(300) });
  const changes = /^source: 1,806 -> 1,305\na.py: 1,200 -> 1,000\né😀.JS: 301 -> dropped\n/;
  assert.match(await repo.ok("tighten", "--dry"), changes);
  assert.match(await repo.ok("tighten"), changes);
  assert.deepEqual([repo.config.file_ceilings, repo.config.note], [{ "a.py": 1000 }, { kept: [1.5, null] }]);
  assert.match(await repo.ok("tighten"), /nothing to tighten/);
});

test("reports, refusals and hooks", async (t) => {
  const w = await world(t);
  const repo = await Repo.withBudget(w);
  assert.equal(await repo.ok("check"), "ratchet: ok -- source 100/100, tests 10/10\n");
  assert.deepEqual(await repo.run(["check", "--hook"], { input: "{bad" }), { code: 0, signal: null, stdout: "", stderr: "ratchet: ok -- source 100/100, tests 10/10\n" });
  assert.equal((await repo.run(["budget", "--hook"])).stderr, "");

  const parts = ["def a():\n", "@cached\nasync def upload():\n", "class Session:\n"];
  repo.write({ "a.py": lines(110), "b.py": parts.map((part) => part + lines(400)).join("") });
  const refusal = await repo.run(["check"]);
  assert.equal(refusal.code, 1);
  assert.match(refusal.stdout, /^ratchet: REFUSED -- 2 problems \(source 1,314\/100, tests 10\/10\)\n\n1\. source is 1,314 lines, ceiling 100: 1,214 over\n {3}grew vs HEAD: b.py \+1204, a.py \+10\n {3}fix: .*\n2\. b.py is 1,204 lines, limit 400\n {3}seams near the middle: line 402 `def upload`, line 804 `class Session`\n/);
  assert.match(refusal.stdout, /\n {2}ratchet grant \+1214 --group source --reason "<why>" --by <name>\n {2}ratchet grant \+804 --file b.py .*\nRefused a second time/);
  assert.match((await repo.run(["check"], { env: { RATCHET_TOKEN: "x" } })).stdout, /\n {2}ratchet budget ask \+1214 --group source --reason "<why>"\n/);

  const { stdout } = await repo.run(["check", "--js"]);
  const texts = JSON.parse(stdout).violations.map(({ message, fix }) => ({ message, fix }));
  assert.equal(stdout, printed({
    ok: false, against: "HEAD", slack: 0,
    totals: { source: { lines: 1314, ceiling: 100 }, tests: { lines: 10, ceiling: 10 } },
    grew: { source: [{ path: "b.py", lines: 1204 }, { path: "a.py", lines: 10 }] },
    violations: [
      { kind: "budget", target: "source", measured: 1314, ceiling: 100, ...texts[0], seams: [], over: 1214 },
      { kind: "file-size", target: "file:b.py", measured: 1204, ceiling: 400, ...texts[1], seams: [{ line: 402, at: "def upload" }, { line: 804, at: "class Session" }], over: 804 },
    ],
  }));
  assert.equal(await repo.ok("budget"), "ratchet budget -- source 1,314/100 (-1,214 left), tests 10/10 (0 left)\nnear the per-file cap:\n  b.py is 1,204/400 (-804 left)\n");
  assert.equal(await repo.ok("budget", "--json"), printed({
    groups: { source: { lines: 1314, ceiling: 100, remaining: -1214 }, tests: { lines: 10, ceiling: 10, remaining: 0 } },
    near_files: [{ path: "b.py", lines: 1204, cap: 400 }], over: { source: 1214 },
  }));
  await repo.fails(2, /^ratchet: REFUSED/, "check", "--hook");
  await repo.fails(2, /^[^\n]*source \+1,214[^\n]*\n$/, "budget", "--hook", "--json");
  await repo.fails(2, /^ratchet: error: “nope” is not a commit/, "check", "--base=nope");
  await w.fails(2, /^ratchet: error: Cannot go to/, "-C", "nowhere", "check");
});

test("outside git, and without a budget", async (t) => {
  const w = await world(t);
  const plain = new Repo(w, writeFiles(`${w.top}/plain`, { "a.go": lines(3), "sub/b.go": "b", "vendor/c.go": "c", ".x/d.go": "d" }));
  await plain.fails(2, /^ratchet: error: .*ratchet init/, "check");
  await plain.fails(2, /ratchet init/, "budget");
  assert.deepEqual(await plain.hooks(), [0, 0]);
  await plain.ok("init");
  const { against, totals, grew } = await plain.at("sub").expect([]);
  assert.deepEqual([against, totals.source.lines, grew], [null, 4, {}]);
  await plain.fails(2, /needs a git repo/, "check", "--base", "main");
});

test("SHA-256 repos, conflicts, and a config as Windows saves it", async (t) => {
  const w = await world(t, { env: { GIT_DEFAULT_HASH: "sha256" } });
  const repo = await Repo.withBudget(w);
  assert.equal(repo.git("rev-parse", "HEAD").length, 64);
  repo.write({ [CONFIG]: `\uFEFF${repo.read(CONFIG).replace('"source": 100', '"source": " 100"').replace('"tests": 10', '"tests": 10.9').replaceAll("\n", "\r\n")}` });
  repo.commit();
  repo.git("switch", "-qc", "side");
  repo.write({ "a.py": "ours\n" });
  repo.commit();
  repo.git("switch", "-q", "main");
  repo.write({ "a.py": "theirs\n" });
  repo.commit();
  assert.throws(() => repo.git("merge", "side"));
  const { totals, grew } = await repo.expect([]);
  assert.deepEqual([totals, grew], [{ source: { lines: 5, ceiling: 100 }, tests: { lines: 10, ceiling: 10 } }, { source: [{ path: "a.py", lines: 4 }] }]);
});

test("a failed write leaves both files as they were", async (t) => {
  const w = await world(t);
  const repo = await Repo.withBudget(w);
  await repo.grant("+1");
  const state = () => [repo.read(CONFIG), repo.read(LOG), fs.readdirSync(repo.folder)];
  const before = state();
  // The config fits in 2 KiB, and the log with this reason does not.
  const limited = w.spawn("bash", ["-c", 'trap "" XFSZ; ulimit -f 2; exec ratchet grant 1 --reason "$0"', "y".repeat(3000)], { cwd: repo.folder });
  assert.equal((await limited.done).code, 2);
  assert.match(limited.stderr, /Cannot save .*jsonl: File too large/);
  assert.deepEqual(state(), before);
});

test("history and the list of grants", async (t) => {
  const w = await world(t);
  const repo = await Repo.withBudget(w);
  await repo.grant("+20");
  repo.write({ "b.py": lines(15) });
  const head = repo.commit();
  await repo.grant("+1", "--group", "tests");
  const history = JSON.parse(await repo.ok("budget", "history", "--json"));
  assert.deepEqual(history.map(({ groups }) => groups.source), [{ lines: 100 }, { lines: 100, ceiling: 100 }, { lines: 115, ceiling: 120 }]);
  assert.equal(history.at(-1).commit, head);
  assert.match(await repo.ok("budget", "history", "--points=2"), /^.* source 100 {2}tests 10\n.* source 115 {2}tests 10\n$/);
  assert.match(await repo.ok("budget", "grants"), /source \+20 \(100 -> 120\) by Owner: needed\n.*tests \+1 .* \(new\)\n$/);
  assert.deepEqual(JSON.parse(await repo.ok("budget", "grants", "--base", "HEAD~", "--json")).map((grant) => grant.new), [true, true]);
});
