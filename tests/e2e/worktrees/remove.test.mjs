import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { World, writeFiles } from "../../support/world.mjs";
import { addOrigin, commit, read, worktreesOf } from "./support.mjs";

let w;
before(async () => (w = await World.create()));
after(() => w.close());

test("removal names each kind of unsaved work, and forcing saves all of it", async () => {
  const repo = w.makeRepo("all", { ".gitignore": ".env*\ndata/\nclone/\n", ".worktreeinclude": ".env\n", "a.txt": "a\n", "quiet.txt": "q\n" });
  w.git(repo, "config", "--global", "protocol.file.allow", "always");
  w.git(repo, "config", "status.showUntrackedFiles", "no");
  w.git(repo, "submodule", "--quiet", "add", w.makeRepo("library"), "vendor/lib");
  commit(w, repo, { ".env": "KEY=1\n" });
  const trees = worktreesOf(w, repo);
  await trees.start("risky");
  assert.equal(await trees.ok("remove", "risky"), "Removed risky.\n");

  const { cwd, id } = await trees.start("risky");
  assert.deepEqual((await trees.show("risky")).agents, [id]);
  const inner = commit(w, `${cwd}/vendor/lib`, { "inner.txt": "" });
  const head = commit(w, cwd, { "b.txt": "b\n" }, "Add b");
  writeFiles(cwd, { "a.txt": "staged\n" });
  w.git(cwd, "add", "a.txt");
  w.git(cwd, "update-index", "--assume-unchanged", "quiet.txt");
  writeFiles(cwd, { "a.txt": "edited\n", "new.txt": "new\n", ".env": "KEY=secret\n", ".env.local": "", "data/db": "rows", "quiet.txt": "hidden\n" });
  w.makeRepo(path.relative(w.top, `${cwd}/clone`));
  const { stderr } = await trees.fails(/--force/, "remove", "risky");
  for (const reason of [/nor pushed: \w+ Add b$/m, /untracked files: a.txt, new.txt$/m, /then edited: .env$/m, /made here: .env.local, clone\/$/m, /overlook: quiet.txt$/m, /submodules: vendor\/lib$/m]) assert.match(stderr, reason);
  assert.equal(read(cwd, "new.txt"), "new\n");

  const { savedRef, savedFolder, summary } = await trees.json("remove", "risky", "--force");
  assert.ok(!fs.existsSync(cwd) && summary.includes(`branch recovered ${savedRef}`) && summary.includes(savedFolder));
  w.git(repo, "gc", "--quiet", "--prune=now");
  assert.deepEqual([":a.txt", "^2:a.txt", ":new.txt"].map((name) => w.git(repo, "show", savedRef + name)), ["edited", "staged", "new"]);
  assert.equal(w.git(repo, "rev-parse", `${savedRef}^`), head);
  assert.doesNotMatch(w.git(repo, "ls-tree", "-r", "--name-only", savedRef), /^\.env|data/m);
  assert.deepEqual([".env", "data/db", "quiet.txt"].map((name) => read(savedFolder, "files", name)), ["KEY=secret\n", "rows", "hidden\n"]);
  w.git(`${repo}/vendor/lib`, "fetch", "--quiet", `${savedFolder}/submodules/vendor/lib`, "HEAD");
  assert.equal(w.git(`${repo}/vendor/lib`, "rev-parse", "FETCH_HEAD"), inner);
  assert.deepEqual(await trees.json("list"), []);
});

test("squashed and pushed work is safe; later, undone and detached commits are not", async () => {
  const repo = w.makeRepo("kinds");
  addOrigin(w, repo);
  const trees = worktreesOf(w, repo);
  const [squashed, respaced, pushed, undone, detached] = ["squashed", "respaced", "pushed", "undone", "detached"].map(trees.add);
  commit(w, squashed, { "s.py": "one\n" });
  commit(w, squashed, { "s.py": "one\ntwo\n" });
  commit(w, respaced, { "s.py": "one\n  two\n" });
  w.git(repo, "merge", "--squash", "squashed");
  commit(w, repo, {});
  commit(w, repo, { "s.py": "rewritten since\n" });
  commit(w, pushed, { "p.txt": "" });
  await trees.ok("push", "pushed");
  commit(w, undone, { "u.txt": "" });
  w.git(undone, "revert", "--no-edit", "HEAD");
  w.git(detached, "switch", "--quiet", "--detach");
  commit(w, detached, { "d.txt": "" });

  assert.equal((await trees.show("squashed")).merged, true);
  for (const name of ["squashed", "pushed"]) assert.match(await trees.ok("remove", name), /kept the branch/);
  for (const name of ["respaced", "undone", detached]) await trees.fails(/neither merged nor pushed/, "remove", name);
});

test("locked, nested and hand-deleted worktrees", async () => {
  const repo = w.makeRepo("odd", { ".gitignore": "inner/\n" });
  await w.ok("repo", "add", repo);
  const trees = worktreesOf(w, repo);
  const [locked, outer, gone] = ["locked", "outer", "gone"].map(trees.add);
  w.git(repo, "worktree", "lock", locked);
  await trees.fails(/is locked/, "remove", "locked", "--force");
  w.git(repo, "worktree", "add", "--quiet", `${outer}/inner`);
  await trees.fails(/worktree inside it/, "remove", "outer", "--force");
  await trees.fails(/main checkout/, "remove", "main", "--force");

  const head = commit(w, gone, { "g.txt": "" });
  fs.rmSync(gone, { recursive: true });
  await trees.fails(/neither merged nor pushed/, "remove", "gone");
  assert.equal(w.git(repo, "rev-parse", (await trees.json("remove", "gone", "--force")).savedRef), head);
  assert.equal(await trees.show("gone"), undefined);
});
