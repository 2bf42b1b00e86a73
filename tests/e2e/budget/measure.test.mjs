// Code cannot be put where it is not counted, and odd trees give the right totals.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { after, test } from "node:test";
import { ratchetProgram } from "../../support/process.mjs";
import { until, World, writeFiles } from "../../support/world.mjs";
import { lines, Repo } from "./repo.mjs";

const w = await World.create();
after(() => w.close());

const source = async (repo, ...flags) => (await repo.check(...flags)).totals.source.lines;

test("a new file in a new language, or a new script, is charged; old ones are not", async () => {
  const repo = await Repo.withBudget(w, { "a.py": lines(10), "bin/old": `#!/bin/sh\n${lines(50)}` });
  repo.git("mv", "bin/old", "bin/moved");
  await repo.expect([]);
  repo.write({ "b.mts": lines(3), "c.vala": lines(2), "bin/new": "#!/bin/sh\ntrue\n", NOTES: lines(99) });
  assert.equal((await repo.expect(["budget source"])).totals.source.lines, 17);
});

test("code that newly looks binary, or has a new very long line, is refused", async () => {
  const repo = await Repo.withBudget(w, { "a.js": lines(300), "b.js": lines(9), "old.js": "\0a", "min.js": "x;".repeat(900) });
  repo.git("mv", "min.js", "moved.js");
  await repo.expect([]);
  repo.write({ "a.js": lines(300).replaceAll("\n", ";"), "b.js": `//\0\n${lines(900)}`, "c.js": Buffer.from(lines(9), "utf16le") });
  const { totals } = await repo.expect(["long-line file:a.js", "binary file:b.js", "binary file:c.js"]);
  assert.equal(totals.source.lines, 2);
  await repo.grant("+1", "--file", "c.js");
  await repo.expect(["long-line file:a.js", "binary file:b.js"]);
});

test("a file that cannot be read is an error", async () => {
  const repo = await Repo.withBudget(w);
  fs.chmodSync(`${repo.folder}/a.py`, 0);
  // Root reads everything, unless it gives that up.
  const [program, ...args] = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "ratchet"] : ["ratchet"];
  for (const command of [["check"], ["check", "--hook"], ["tighten"]]) {
    const { code, stderr } = await w.spawn(program, [...args, ...command], { cwd: repo.folder }).done;
    assert.match(stderr, /Cannot read a.py: Permission denied/);
    assert.equal(code, 2);
  }
});

test("code behind a new ignore rule or in a nested repo gets a warning", async () => {
  const repo = await Repo.withBudget(w, { "a.py": "a", ".gitignore": "out/\n" });
  repo.write({ "out/a.py": "a", "node_modules/.gitignore": "*", "node_modules/a.py": "a" });
  assert.equal((await repo.expect([])).warnings, undefined);
  repo.write({ ".git/info/exclude": "b.py\n", "b.py": "b", "c/.gitignore": "*\n", "c/deep/c.py": "c", "d/d.py": "d" });
  repo.git("init", "-q", "d");
  const { warnings } = await repo.expect([]);
  assert.deepEqual(warnings.map((warning) => warning.split(" ")[0]).sort(), ["b.py", "c/deep/c.py", "d/d.py"]);
});

test("the git hook measures what is staged", async () => {
  const repo = await Repo.withBudget(w);
  await repo.ok("integrate", "git");
  repo.write({ "b.py": lines(5) });
  await repo.expect([], "--staged");
  repo.git("add", "b.py");
  repo.remove("b.py");
  assert.throws(() => repo.git("commit", "-qm", "More"), /grew vs HEAD: b.py \+5/);
  repo.git("reset", "-q");
  repo.write({ "a.py": lines(101) });
  assert.throws(() => repo.git("commit", "-qam", "More"), /a.py \+1/);
  repo.write({ "a.py": lines(99) });
  repo.git("commit", "-qam", "Less");
});

test("a frozen file's cap follows its rename, to one successor", async () => {
  const repo = await Repo.withBudget(w, { "big.py": lines(500) }, "--slack=600");
  const start = repo.git("rev-parse", "HEAD");
  repo.remove("big.py");
  repo.write({ "other.py": lines(490, "y") });
  await repo.expect(["file-size file:other.py"]);
  repo.write({ "new.py": lines(490), "other.py": lines(480) });
  await repo.expect(["file-size file:other.py"]);
  repo.remove("other.py");
  repo.commit();
  await repo.expect([]);
  await repo.ok("tighten");
  assert.deepEqual(repo.config.file_ceilings, { "new.py": 490 });
  await repo.expect([]);
  await repo.expect([], "--base", start);
});

test("a sparse checkout counts what is not on disk", async () => {
  const repo = await Repo.withBudget(w, { "in/a.py": lines(5), "out/b.py": lines(450) });
  repo.git("sparse-checkout", "set", "--sparse-index", "in");
  assert.ok(!fs.existsSync(`${repo.folder}/out`));
  assert.equal(await source(repo), 455);
  assert.match(await repo.ok("tighten"), /nothing/);
});

test("a repo that git rejects, or no git at all, is an error", async () => {
  const repo = await Repo.withBudget(w);
  const foreign = await repo.run(["check"], { env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" } });
  assert.deepEqual([foreign.code, /dubious ownership/.test(foreign.stderr)], [2, true]);
  const gitless = await repo.run(["check", "--uncached"], { env: { PATH: w.bin } });
  assert.deepEqual([gitless.code, /git is not installed/.test(gitless.stderr)], [2, true]);
});

test("file names are bytes", async () => {
  const repo = Repo.make(w, { "test_a\nb.py": lines(3), ":odd [1].py": "a" });
  const latin = Buffer.concat([Buffer.from(`${repo.folder}/caf`), Buffer.from([0xe9]), Buffer.from(".py")]);
  fs.writeFileSync(latin, lines(401));
  await repo.ok("init");
  assert.deepEqual([repo.config.ceilings, repo.config.file_ceilings], [{ source: 402, tests: 3 }, { "caf\udce9.py": 401 }]);
  repo.commit();
  fs.writeFileSync(latin, lines(402));
  repo.write({ "test_new\n.py": "", "test_a\nb.py": lines(2) });
  assert.deepEqual((await repo.check()).grew, { source: [{ path: "caf\udce9.py", lines: 1 }] });
  const commands = (await repo.run(["check"])).stdout.match(/ratchet grant .*/g).join(" && ").replaceAll("<name>", "me");
  assert.equal((await w.spawn("bash", ["-c", commands], { cwd: repo.folder }).done).code, 0);
  await repo.expect([]);
});

test("the Stop hook tells the truth the second time, and never stalls or blocks by mistake", async () => {
  const repo = await Repo.withBudget(w);
  const again = () => repo.run(["check", "--hook"], { input: '{"stop_hook_active": true}' });
  assert.match((await again()).stderr, /^ratchet: ok/);
  repo.write({ "b.py": "b" });
  const { code, stderr } = await again();
  assert.equal(code, 0);
  assert.match(stderr, /^ratchet: still REFUSED .*source 101\/100.*ask a human\.\n$/);
  await repo.fails(0, /Unknown.*--oops/, "check", "--oops", "--hook");
  const withOpenInput = spawn(ratchetProgram, ["check", "--hook"], { cwd: repo.folder, env: w.env });
  assert.equal((await once(withOpenInput, "exit"))[0], 2);
  withOpenInput.stdin.destroy();
});

test("the meter watches files too, and changed files come first", async () => {
  const frozen = Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`f${n}.py`, lines(410)]));
  const repo = await Repo.withBudget(w, { ...frozen, "z.py": lines(300) }, "--slack=200");
  repo.write({ "z.py": lines(390) });
  assert.match(await repo.ok("budget"), /cap:\n {2}z.py is 390\/400 \(10 left\)\n( {2}f.*\n){4}$/);
  await repo.grant("+900");
  assert.doesNotMatch(await repo.ok("check"), /tighten/);
  repo.write({ "z.py": lines(403) });
  await repo.fails(2, /z.py \+3/, "budget", "--hook");
});

test("links count within the repo, and nothing outside is read", async () => {
  const repo = await Repo.withBudget(w, { "a.py": lines(10), "d/b.py": "b" });
  const outside = writeFiles(`${w.top}/outside`, { "b.py": lines(77) });
  repo.remove("d");
  for (const [name, target] of Object.entries({ "in.py": "a.py", "out.py": `${outside}/b.py`, d: outside, "dangling.py": "nowhere" })) {
    fs.symlinkSync(target, `${repo.folder}/${name}`);
  }
  assert.equal(await source(repo), 20);
});

test("seams in C, Java and modern JavaScript", async () => {
  const file = (...heads) => heads.map((head) => `${head}\n${"  work ();\n".repeat(150)}`).join("");
  const repo = await Repo.withBudget(w, { "x.c": "x", "x.java": "x", "x.js": "x" }, "--slack=9000");
  repo.write({
    "a.c": file("int first (void) {", "void declared (int);\nstatic char *\nread_all (int fd,", "static int *count(void)"),
    "b.java": file("public class A {", "    private static List<String> load(int n) {", "public final class B {"),
    "c.js": file("import x from 'x';\nexport const a = 1;", "export const load = async () => {", "const save = (x) => {"),
  });
  const seams = (await repo.check()).violations.map((violation) => violation.seams.map(({ line, at }) => `${line} ${at}`));
  assert.deepEqual(seams, [["153 read_all()", "305 count()"], ["152 load()", "303 class B"], ["153 const load", "304 const save"]]);
});

test("git runs a few times however many files changed, then not at all; the index is left alone", async () => {
  const many = (name, extra) => Object.fromEntries(Array.from({ length: 250 }, (_, i) => [name.replace("N", i), lines(1 + (i < 100 ? extra : 0))]));
  const repo = await Repo.withBudget(w, many("N.py", 0));
  repo.write({ ...many("N.py", 1), ...many("N.txt", 0) });
  const index = fs.readFileSync(`${repo.folder}/.git/index`);
  const trace = `${w.top}/trace`;
  const countGits = async () => {
    fs.writeFileSync(trace, "");
    const { stdout } = await repo.run(["check", "--json"], { env: { GIT_TRACE: trace } });
    assert.equal(JSON.parse(stdout).grew.source.length, 100);
    return fs.readFileSync(trace, "utf8").split("built-in").length - 1;
  };
  const cold = await countGits();
  assert.ok(cold > 0 && cold < 8, `${cold} runs of git`);
  await until(async () => (await countGits()) === 0);
  assert.deepEqual(fs.readFileSync(`${repo.folder}/.git/index`), index);
  for (const name of fs.readdirSync(`${repo.folder}/.git/ratchet-budget`)) fs.truncateSync(`${repo.folder}/.git/ratchet-budget/${name}`, 99);
  assert.equal(await countGits(), cold);
});
