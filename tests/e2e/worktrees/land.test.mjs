import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { isAlive } from "../../support/process.mjs";
import { until, World, writeFiles } from "../../support/world.mjs";
import { addOrigin, commit, read, stateOf, worktreesOf } from "./support.mjs";

let w;
before(async () => (w = await World.create()));
after(() => w.close());

function prepare(name, files) {
  const repo = w.makeRepo(name, files);
  const trees = worktreesOf(w, repo);
  const path = trees.add("work");
  commit(w, path, { "work.txt": "work\n" }, "Work");
  return { repo, trees, path };
}

test("a merge leaves the owner's own edits and ignored files alone", async () => {
  const { repo, trees, path } = prepare("dirty", { "README.md": "a\n", ".gitignore": ".env\n" });
  writeFiles(repo, { "README.md": "mine\n" });
  const state = stateOf(w, repo);
  await trees.fails(/uncommitted changes: README.md/, "merge", "work");
  await trees.fails(/uncommitted changes: README.md/, "merge", "work", "--force", "--squash");
  await trees.fails(/is the main checkout/, "merge");
  await trees.fails(/no worktree “nope”/, "merge", "nope");
  assert.deepEqual(stateOf(w, repo), state);

  commit(w, repo, { ".env": "mine\n" });
  writeFiles(path, { ".env": "theirs\n" });
  w.git(path, "add", "--force", ".env");
  commit(w, path, {});
  await trees.fails(/would overwrite .env/, "merge", "work");
  assert.equal(read(repo, ".env"), "mine\n");

  fs.rmSync(`${repo}/.env`);
  writeFiles(repo, { ".git/index.lock": "" });
  await trees.fails(/Another git is at work.*index\.lock/, "merge", "work");
  assert.ok(!fs.existsSync(`${repo}/.git/MERGE_HEAD`));
});

test("a base that is not checked out is merged into, and the owner's branch is untouched", async () => {
  const repo = w.makeRepo("aside");
  const trees = worktreesOf(w, repo);
  const { cwd } = await trees.start("work");
  commit(w, cwd, { "work.txt": "" });
  commit(w, repo, { "other.txt": "" });
  w.git(repo, "switch", "--quiet", "-c", "mine");
  writeFiles(repo, { "README.md": "mine\n" });
  const state = stateOf(w, repo);
  assert.equal(await trees.ok("merge", "work"), "Merged work into main\n");
  assert.equal(w.git(repo, "ls-tree", "--name-only", "main"), "README.md\nother.txt\nwork.txt");
  assert.deepEqual(stateOf(w, repo), state);
  assert.equal((await trees.json("list")).length, 1);
});

test("hooks and signing apply, and their refusal leaves nothing half-merged", async () => {
  const { repo, trees, path } = prepare("hooks");
  commit(w, repo, { "other.txt": "" });
  const state = stateOf(w, repo);
  const refuse = "#!/bin/sh\necho 'the hook says no' >&2\nexit 1\n";
  writeFiles(`${repo}/.git/hooks`, { "pre-commit": refuse, "pre-merge-commit": refuse });
  for (const flags of [[], ["--squash"]]) {
    await trees.fails(/Nothing was merged: .*the hook says no/s, "merge", "work", ...flags);
    assert.deepEqual(stateOf(w, repo), state);
    assert.ok(!fs.existsSync(`${repo}/.git/MERGE_HEAD`) && !fs.existsSync(`${repo}/.git/SQUASH_MSG`));
  }
  writeFiles(path, { "more.txt": "" });
  await trees.fails(/Nothing was committed: the hook says no/, "commit", "work");

  fs.rmSync(`${repo}/.git/hooks`, { recursive: true });
  writeFiles(w.bin, { signer: "#!/bin/sh\ncat >/dev/null\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\necho signed-by-owner\n" });
  w.git(repo, "config", "gpg.program", "signer");
  w.git(repo, "config", "commit.gpgSign", "true");
  await trees.ok("merge", "work", "--commit");
  for (const name of ["main", "work"]) assert.match(w.git(repo, "cat-file", "commit", name), /signed-by-owner/);
});

test("a merge that the engine is killed in ends whole, or is taken back", async () => {
  const { repo, trees, path } = prepare("killed");
  commit(w, repo, { "other.txt": "" });
  const state = stateOf(w, repo);
  const [reached, go] = [`${w.top}/reached`, `${w.top}/go`];
  const pause = `#!/bin/sh\necho $PPID >${reached}\nuntil [ -e ${go} ]; do sleep 0.05; done\necho talking\n`;
  async function killIn(hooks, ...flags) {
    for (const name of [reached, go, `${repo}/.git/hooks`]) fs.rmSync(name, { recursive: true, force: true });
    writeFiles(`${repo}/.git/hooks`, hooks);
    await w.ok("quit");
    await w.serve();
    const merging = w.spawn(w.program, ["worktree", "merge", "work", "--repo", repo, ...flags]);
    await until(() => fs.existsSync(reached) && read(reached).endsWith("\n"));
    const shell = read("/proc", read(reached).trim(), "stat").split(" ")[5]; // The leader of git's session.
    merging.kill("SIGKILL");
    await w.killEngine();
    fs.writeFileSync(go, "");
    await until(() => !isAlive(Number(shell)));
  }

  await killIn({ "pre-merge-commit": `${pause}exit 1\n` });
  assert.deepEqual(stateOf(w, repo), state);
  await killIn({ "post-merge": pause }, "--squash", "-m", "It's $all");
  assert.deepEqual([w.git(repo, "log", "-1", "--format=%s"), w.git(repo, "status", "--porcelain")], ["It's $all", ""]);

  commit(w, path, { "more.txt": "" });
  w.git(repo, "switch", "--quiet", "--detach");
  await killIn({ "pre-merge-commit": pause });
  assert.equal(w.git(repo, "log", "-1", "--format=%s", "main"), "Merge branch 'work'");
  assert.equal((await trees.json("list")).length, 1);
});

test("update and squash take in what was fetched, each commit once", async () => {
  const { repo, trees, path } = prepare("update");
  const { colleague } = addOrigin(w, repo);
  commit(w, colleague, { "theirs.txt": "" }, "Theirs");
  w.git(colleague, "push", "--quiet");
  assert.equal(await trees.ok("update", "work"), "Updated work from origin/main\n");
  assert.ok(fs.existsSync(`${path}/theirs.txt`));
  assert.deepEqual((await trees.json("diff", "work", "--stat")).files.map((file) => file.path), ["work.txt"]);
  await trees.ok("merge", "work", "--squash", "-m", "-All of it");
  assert.equal(w.git(repo, "log", "--format=%s"), "-All of it\nTheirs\nStart");
  assert.match(await trees.ok("merge", "work", "--squash"), /already has all/);
});

test("a push goes to the branch that the worktree is on now, never to its upstream", async () => {
  const { repo, trees, path } = prepare("push");
  await trees.fails(/no remote to push to/, "push", "work");
  const { origin } = addOrigin(w, repo);
  const main = w.git(origin, "rev-parse", "main");
  w.git(path, "switch", "--quiet", "-c", "renamed");
  w.git(path, "branch", "--set-upstream-to=origin/main");
  w.git(repo, "config", "push.default", "upstream");
  assert.equal(await w.ok("worktree", "push", "--repo", path), "Pushed renamed to origin/renamed\n");
  assert.deepEqual([w.git(origin, "rev-parse", "main"), w.git(origin, "rev-parse", "renamed")], [main, w.git(path, "rev-parse", "HEAD")]);

  writeFiles(w.bin, { gh: `#!/bin/sh\ncd ${w.top}\nif [ "$2" = list ]; then cat url 2>/dev/null; exit 0; fi\nprintf '%s|' "$@" > gh-words\necho https://example.com/pull/1 | tee url\n` });
  assert.equal((await trees.json("pr", "renamed", "-m", "Title\n\nBody $(x)")).url, "https://example.com/pull/1");
  assert.equal(read(w.top, "gh-words"), "pr|create|--head|renamed|--base|main|--title|Title|--body|Body $(x)|");
  assert.equal(await trees.ok("pr", "renamed"), "Updated https://example.com/pull/1\n");
});

test("the owner's merge.ff is kept to, and explained", async () => {
  const { repo, trees, path } = prepare("linear");
  const behind = trees.add("behind");
  const tip = commit(w, repo, { "other.txt": "" });
  w.git(repo, "config", "merge.ff", "false");
  await trees.ok("update", "behind");
  assert.equal(w.git(behind, "rev-parse", "HEAD"), tip);

  w.git(repo, "config", "merge.ff", "only");
  for (const action of ["update", "merge"]) await trees.fails(/merge\.ff=only forbids a merge commit\. Run “git rebase main” in .*linear-work/, action, "work");
  commit(w, behind, { "squashed.txt": "" });
  w.git(path, "rebase", "--quiet", "main");
  await trees.ok("merge", "work");
  await trees.ok("merge", "behind", "--squash");
  assert.deepEqual([w.git(repo, "rev-list", "--merges", "main"), read(repo, "work.txt"), read(repo, "squashed.txt")], ["", "work\n", ""]);
});
