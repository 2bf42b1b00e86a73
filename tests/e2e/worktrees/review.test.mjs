import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { World, writeFiles } from "../../support/world.mjs";
import { commit, read, worktreesOf } from "./support.mjs";

let w;
before(async () => {
  w = await World.create();
  writeFiles(w.bin, { git: `#!/bin/sh\necho "$*" >> ${w.top}/git-calls\nexec /usr/bin/git "$@"\n` });
  await w.serve();
});
after(() => w.close());

const long = Array.from({ length: 30 }, (_, i) => `line ${i}\n`).join("");
const signs = { same: " ", added: "+", removed: "-" };
const linesOf = (file) => file.hunks.flatMap(({ lines }) => lines.map(({ kind, text }) => signs[kind] + text));

test("the diff has committed, uncommitted and untracked work, and nothing of the base's", async () => {
  const repo = w.makeRepo("a:b", { "old.txt": long, "gone.txt": "x\n", "word.txt": "the red fox\n", "touched.txt": "t\n", "run.sh": "r\n", "dos.txt": "a\r\nb\r\n", ".gitattributes": "dos.txt text eol=crlf\n" });
  const trees = worktreesOf(w, repo);
  const path = trees.add("work");
  commit(w, path, { "word.txt": "the blue fox\n" });
  commit(w, repo, { "theirs.txt": "t\n" });
  fs.renameSync(`${path}/old.txt`, `${path}/new.txt`);
  fs.rmSync(`${path}/gone.txt`);
  fs.chmodSync(`${path}/run.sh`, 0o755);
  fs.utimesSync(`${path}/touched.txt`, 1, 1);
  fs.symlinkSync("word.txt", `${path}/link`);
  writeFiles(path, { "logo.png": Buffer.from([137, 0, 1]), "odd\n\x1b[1m*.txt": "hi", "dos.txt": "a\r\nc\r\n", "huge.txt": `${"x".repeat(5 << 20)}\n` });

  const { files, base } = await trees.json("diff", "work");
  assert.equal(base, "main");
  assert.deepEqual(Object.fromEntries(files.map((file) => [file.path, [file.status, file.note, ...linesOf(file)]])), {
    "dos.txt": ["modified", null, " a", "-b", "+c"],
    "gone.txt": ["deleted", null, "-x"],
    "huge.txt": ["added", "Too large to compare: more than 4 MiB"],
    link: ["added", null, "+word.txt"],
    "logo.png": ["added", "Binary file"],
    "new.txt": ["renamed", "Renamed, with no other change"],
    "odd\n\x1b[1m*.txt": ["added", null, "+hi"],
    "run.sh": ["modified", "Now executable"],
    "word.txt": ["modified", null, "-the red fox", "+the blue fox"],
  });
  assert.deepEqual(files.at(-1).hunks[0].lines[1].words, [{ start: 4, end: 8 }]);
  assert.ok(!(await trees.ok("diff", "work")).includes("\x1b"));
  assert.match(await trees.ok("diff", "work", "--stat"), /renamed .* old.txt → new.txt/);
  await trees.fails(/not among the changed files/, "diff", "work", "--file", "theirs.txt");

  fs.writeFileSync(Buffer.from(`${path}/caf\xe9`, "latin1"), "latin\n");
  assert.match(await trees.ok("diff", "work"), /^\+latin$/m);
  await trees.fails(/untracked files/, "remove", "work");
});

test("files committed with CRLF, filtered files, nested repos and files taken out of the index", async () => {
  const repo = w.makeRepo("forms", { "dos.txt": "a\r\nb\r\n", "loose.txt": "l\n", "shout.up": "A\n" });
  commit(w, repo, { ".gitattributes": "* text=auto\n*.up filter=upper\n" });
  w.git(repo, "config", "filter.upper.clean", "tr a-z A-Z");
  const trees = worktreesOf(w, repo);
  const path = writeFiles(trees.add("work"), { "dos.txt": "a\r\nc\r\n", "shout.up": "a\nb\n", "empty.txt": "", "tool.sh": "#!/bin/sh\n" });
  w.git(path, "rm", "--quiet", "--cached", "loose.txt");
  w.git(path, "init", "--quiet", "nested");
  assert.deepEqual((await trees.json("diff", "work")).files.map((file) => [file.path, file.added, file.note, ...linesOf(file)]), [
    ["dos.txt", 1, null, " a\r", "-b\r", "+c\r"],
    ["empty.txt", 0, "Empty file"],
    ["nested", 1, "Submodule"],
    ["shout.up", 1, null, " A", "+B"],
    ["tool.sh", 1, null, "+#!/bin/sh"],
  ]);
  assert.equal((await trees.show("work")).files, 5);
});

test("it works where libgit2 cannot open the repo, and over many files", async () => {
  const repo = writeFiles(`${w.top}/modern`, { "a.txt": "a\n" });
  w.git(repo, "init", "--quiet", "--object-format=sha256");
  w.git(repo, "config", "core.splitIndex", "true");
  commit(w, repo, {});
  const trees = worktreesOf(w, repo);
  writeFiles(trees.add("work"), Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`n/${100 + i}`, `${i}\n`])));
  assert.deepEqual((await trees.json("diff", "work")).files.flatMap(linesOf), Array.from({ length: 100 }, (_, i) => `+${i}`));
  await trees.ok("merge", "work", "--commit");
  assert.equal(read(repo, "n/199"), "99\n");
});

test("looking writes nothing to the repo, and git runs only when someone looks", async () => {
  const repo = w.makeRepo("quiet");
  const trees = worktreesOf(w, repo);
  const agent = await trees.start("one");
  const two = trees.add("two");
  for (const path of [agent.cwd, two]) writeFiles(path, { "README.md": `${path}\n`, "new.txt": "n\n" });
  writeFiles(repo, { ".git/worktrees/one/index.lock": "" });
  const contents = () => fs.readdirSync(`${repo}/.git`, { recursive: true }).map((name) => [name, /index$/.test(name) && fs.statSync(`${repo}/.git/${name}`).mtimeMs]);
  const untouched = contents();
  assert.deepEqual((await trees.show("one")).conflictsWith, ["two"]);
  assert.equal((await trees.json("diff", "one")).files.length, 2);
  assert.deepEqual(contents(), untouched);

  writeFiles(w.top, { "git-calls": "" });
  await w.ok("say", agent.id, "Again");
  await w.wait(agent.id);
  assert.doesNotMatch(read(w.top, "git-calls"), /core.fsmonitor=false (worktree|for-each-ref|diff-index)/);
});

test("comments on a worktree that has no agent start one there", async () => {
  const trees = worktreesOf(w, w.makeRepo("alone"));
  const path = writeFiles(trees.add("work"), { "list.txt": "one\ntwo\n" });
  await trees.ok("comment", "work", "list.txt:2", "Why two?");
  const agent = await w.wait((await trees.json("send", "work")).id);
  assert.deepEqual([agent.cwd, agent.outcome], [path, "ok"]);
  assert.ok(w.modelSaw("Why two?"));
  assert.deepEqual(await trees.json("comments", "work"), []);
});

test("sparing git a second reading of a new worktree hides no edit from the index's own second", async () => {
  const repo = w.makeRepo("racy", { "a.txt": "one\n" });
  w.git(repo, "config", "core.trustctime", "false");
  const worktrees = worktreesOf(w, repo);
  const { cwd } = await worktrees.start("racy");
  const index = w.git(cwd, "rev-parse", "--path-format=absolute", "--git-path", "index");
  const second = Math.floor(Date.now() / 1000) - 100;
  const write = (text) => (writeFiles(cwd, { "a.txt": text }), fs.utimesSync(`${cwd}/a.txt`, second, second));
  write("one\n");
  w.git(cwd, "update-index", "--refresh");
  fs.utimesSync(index, second, second + 0.5);

  write("two\n");
  for (let look = 0; look < 2; look++) assert.equal((await worktrees.show("racy")).uncommitted, 1);
  write("one\n");
  for (let look = 0; look < 2; look++) assert.equal((await worktrees.show("racy")).uncommitted, 0);
  writeFiles(cwd, { "a.txt": "two\n" });
  assert.equal((await worktrees.show("racy")).uncommitted, 1);
});

test("a piped diff applies, and a terminal gets it spelt out", async () => {
  const repo = w.makeRepo("patched", { "dos.txt": "a\r\nb\r\n" });
  const trees = worktreesOf(w, repo);
  const files = { "dos.txt": "a\r\nc\r\n", "odd\n\x1b é.txt": "\x1b[2J\u202e\f", "two words.txt": "x\n" };
  writeFiles(trees.add("work"), files);
  const { stdout } = await w.spawn("script", ["-qec", "ratchet worktree diff work", "/dev/null"], { cwd: repo, env: { NO_COLOR: "1" } }).done;
  assert.match(stdout, /^\+c\\u\{0*D\}\r$/m);
  assert.ok(!stdout.includes("\x1b") && !stdout.includes("\u202e"));

  fs.writeFileSync(`${w.top}/work.patch`, await trees.ok("diff", "work"));
  w.git(repo, "apply", `${w.top}/work.patch`);
  for (const [name, text] of Object.entries(files)) assert.equal(read(repo, name), text);
});
