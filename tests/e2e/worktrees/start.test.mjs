import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { bash, claudeProgram, say, until, World, writeFiles } from "../../support/world.mjs";
import { addOrigin, commit, read, stateOf, worktreesOf } from "./support.mjs";

let w;
before(async () => {
  w = await World.create();
  await w.serve();
});
after(() => w.close());

const run = (repo, branch, ...flags) => ["run", "--repo", repo, `--worktree=${branch}`, ...flags, "Hello"];

test("bad names and bad repos are refused before an agent exists", async () => {
  const repo = w.makeRepo("names");
  w.git(repo, "branch", "team/old");
  const state = stateOf(w, repo);
  for (const name of ["a b", "a..b", "x.lock", "HEAD", "@{-1}", "a/"]) await w.fails(2, /not a valid branch name/, ...run(repo, name));
  await w.fails(2, /cannot start with a dash/, ...run(repo, "--force"));
  await w.fails(2, /200 bytes at most/, ...run(repo, "x".repeat(300)));
  await w.fails(1, /“main” is taken/, ...run(repo, "main"));
  await w.fails(1, /is taken/, ...run(repo, "team/old", "--base", "main"));
  await w.fails(1, /beside the branch “team\/old”/, ...run(repo, "team"));
  await w.fails(1, /no branch “nope”/, ...run(repo, "fine", "--base", "nope"));
  const empty = writeFiles(`${w.top}/empty`, { a: "" });
  await w.fails(1, /need a git repo/, ...run(empty, "fine"));
  await w.fails(1, /not in a git repo/, "worktree", "list", "--repo", empty);
  w.git(empty, "init", "--quiet");
  await w.fails(1, /no commits yet/, ...run(empty, "fine"));
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "true" }] }] };
  await w.fails(1, /repo trust/, ...run(w.makeRepo("untrusted", { ".claude/settings.json": { hooks } }), "fine"));
  assert.deepEqual(await w.json("agents"), []);
  assert.deepEqual(stateOf(w, repo), state);
});

test("the agent starts on the fetched base, after files, submodules and set-up", async () => {
  const library = w.makeRepo("library", { "lib.txt": "lib\n" });
  const repo = w.makeRepo("ready", { ".gitignore": ".env\nlocal/\nbuilt\n", ".worktreeinclude": "\uFEFF.env\r\nlocal/*.key\rnotes.txt\r\n" });
  w.git(repo, "config", "--global", "protocol.file.allow", "always");
  w.git(repo, "submodule", "--quiet", "add", library, "vendor");
  const local = commit(w, repo, {});
  const { colleague } = addOrigin(w, repo);
  const newest = commit(w, colleague, { "theirs.txt": "new\n" });
  w.git(colleague, "push", "--quiet");
  writeFiles(repo, { ".env": "KEY=1\n", "local/a.key": "a", "local/cache": "", "notes.txt": "not ignored" });
  await w.ok("repo", "set", repo, "setup", `cat .env vendor/lib.txt && test -e "$RATCHET_REPO/built" || { echo no luck >&2; exit 3; }`);

  const requests = w.requests.length;
  const failed = await w.wait(await w.run(say("Hi."), "--repo", repo, "--worktree", "fresh"));
  assert.equal(failed.outcome, "failed");
  assert.match(failed.error, /set-up command failed with code 3/);
  assert.equal(w.requests.length, requests);
  const trees = worktreesOf(w, repo);
  const log = await trees.ok("setup-log", "fresh");
  for (const line of [/^Copied .env, local\/a.key$/m, /not copied.*: 1$/m, /^KEY=1\nlib$/m, /^no luck$/m]) assert.match(log, line);

  writeFiles(repo, { built: "" });
  writeFiles(failed.cwd, { ".env": "KEY=mine\n" });
  await w.ok("resume", failed.id);
  assert.equal((await w.wait(failed.id)).outcome, "ok");
  assert.ok(failed.cwd.startsWith(`${w.ratchetHome}/worktrees/`));
  assert.equal(read(failed.cwd, ".env"), "KEY=mine\n");
  assert.deepEqual(fs.readdirSync(`${failed.cwd}/local`), ["a.key"]);
  assert.deepEqual([w.git(failed.cwd, "rev-parse", "HEAD"), w.git(repo, "rev-parse", "HEAD")], [newest, local]);
  assert.deepEqual((await trees.json("diff", "fresh")).files, []);
  assert.equal(w.git(repo, "for-each-ref", "--format=%(upstream)", "refs/heads/fresh"), "");
});

test("Stop ends a set-up, and a killed engine runs it again", async () => {
  const repo = w.makeRepo("slow");
  await w.ok("repo", "set", repo, "setup", `echo $$ >> ${w.top}/runs; test -e ${w.top}/go || exec sleep 600`);
  const runs = () => (fs.existsSync(`${w.top}/runs`) ? read(w.top, "runs").trim().split("\n").filter(Boolean) : []);
  const id = await w.run(say("Hi."), "--repo", repo, "--worktree", "slow");
  await w.untilAgent(id, ({ activity }) => /set-up command/.test(activity));
  await until(() => runs().length === 1);
  await worktreesOf(w, repo).fails(/still working there/, "remove", "slow", "--force");
  await w.ok("stop", id);
  await until(() => !fs.existsSync(`/proc/${runs()[0]}`));
  await w.ok("resume", id);
  await until(() => runs().length === 2);
  await w.killEngine();
  await until(() => !fs.existsSync(`/proc/${runs()[1]}`));
  writeFiles(w.top, { go: "" });
  await w.serve();
  assert.equal((await w.wait(id)).outcome, "ok");
  assert.equal(runs().length, 3);
});

test("Retry after a checkout that failed half-way keeps what was put there", async () => {
  const repo = w.makeRepo("hooked");
  writeFiles(repo, { ".git/hooks/post-checkout": "#!/bin/sh\necho 'no luck' >&2\nexit 1\n", ".worktreeinclude": Buffer.from("\uFEFF.env\n", "utf16le") });
  const { id, cwd, error } = await w.wait(await w.run(say("Hi."), "--repo", repo, "--worktree", "hooked"));
  assert.match(error, /no luck/);
  writeFiles(cwd, { "mine.txt": "mine" });
  fs.rmSync(`${repo}/.git/hooks/post-checkout`);
  await w.ok("resume", id);
  assert.match((await w.wait(id)).error, /.worktreeinclude is not UTF-8/);
  const [, saved] = /^Moved .* to (.*)$/m.exec(await w.ok("worktree", "setup-log", "--agent", id));
  assert.equal(read(saved, "files/mine.txt"), "mine");
  fs.rmSync(`${repo}/.worktreeinclude`);
  await w.ok("resume", id);
  assert.equal((await w.wait(id)).outcome, "ok");
});

test("existing branches and worktrees, a detached HEAD, a dead remote and a deleted folder", async () => {
  const repo = w.makeRepo("existing");
  const trees = worktreesOf(w, repo);
  const { colleague, origin } = addOrigin(w, repo);
  const theirs = commit(w, colleague, { "theirs.txt": "" });
  w.git(colleague, "push", "--quiet", "origin", "HEAD:shared");
  w.git(repo, "fetch", "--quiet");
  fs.rmSync(origin, { recursive: true });
  w.git(repo, "switch", "--quiet", "--detach");

  const agent = await trees.start("shared");
  assert.equal(w.git(agent.cwd, "rev-parse", "HEAD"), theirs);
  assert.match(agent.notes[0].text, /Could not fetch/);
  const byHand = trees.add("by-hand");
  assert.equal((await trees.start("by-hand")).cwd, byHand);
  assert.equal((await trees.show("by-hand")).maker, "made outside ratchet");

  await w.ok("stop", agent.id);
  fs.rmSync(agent.cwd, { recursive: true });
  assert.equal((await trees.show("shared")).status, "1 ahead of main · Its folder is gone");
  await trees.fails(/is gone/, "merge", "shared");
  await w.ok("say", agent.id, say("Back."));
  assert.equal((await w.wait(agent.id)).outcome, "ok");
  assert.ok(fs.existsSync(`${agent.cwd}/theirs.txt`));
});

test("ten tasks at once, with one name, get ten worktrees and leave a dirty checkout alone", async () => {
  const repo = w.makeRepo("ten");
  writeFiles(repo, { "README.md": "mine\n", "new.txt": "" });
  const state = stateOf(w, repo);

  // A set-up that fails spares the test ten Claude Codes.
  await w.ok("repo", "set", repo, "setup", "exit 7");
  const ids = await Promise.all(Array.from({ length: 10 }, () => w.run("Größe ändern!", "--repo", repo, "--worktree", "")));
  for (const id of ids) assert.match((await w.wait(id)).error, /code 7/);
  const listed = await worktreesOf(w, repo).json("list");
  assert.equal(new Set(listed.map(({ branch }) => branch)).size, 10);
  for (const { branch, path } of listed) {
    assert.match(branch, /^gro.*e-a.*ndern(-\d+)?$/);
    assert.equal(read(path, "README.md"), "# Shop\n");
  }
  assert.deepEqual(stateOf(w, repo), state);
});

test("a conversation begun in a terminal is listed and carried on", async () => {
  const repo = w.makeRepo("talk é");
  const claude = w.spawn(claudeProgram, ["-p", "Remember the heron"], { cwd: repo, input: "" });
  await claude.done;
  const [found, ...others] = await w.json("conversations", "--repo", repo);
  assert.deepEqual([found.title, found.cwd, found.branch, others], ["Remember the heron", repo, "main", []]);
  assert.deepEqual(await w.json("conversations", "--repo", w.makeRepo("talk")), []);
  await w.wait(await w.run("Which bird?", "--repo", repo, "--conversation", found.id));
  assert.ok(w.modelSaw("Remember the heron"));
  assert.deepEqual(await w.json("conversations", "--repo", repo), []);
});

test("a folder opens in the owner's programs, as the owner; an agent can neither open nor merge", async () => {
  const repo = w.makeRepo("at hand");
  const trees = worktreesOf(w, repo);
  const path = trees.add("open");
  const spy = `#!/bin/sh\necho "$PWD|$*|\${RATCHET_TOKEN-owner}" >> ${w.top}/opened\n`;
  writeFiles(w.bin, { "xdg-terminal-exec": spy, "xdg-open": spy, "my-editor": spy });
  writeFiles(w.top, { opened: "" });
  await w.ok("config", "set", "open.editor", "my-editor --new");
  for (const [what, words] of [["terminal", ""], ["editor", `--new ${path}`], ["files", path]]) {
    await trees.ok("open", "open", what);
    await until(() => read(w.top, "opened").endsWith(`${path}|${words}|owner\n`));
  }
  const id = await w.run(bash("ratchet worktree merge; ratchet worktree open terminal; ratchet worktree list"), "--repo", path);
  await w.wait(id);
  await w.ok("answer", id, "allow");
  await w.wait(id);
  assert.ok(w.modelSaw("made outside ratchet"));
  assert.ok(!w.modelSaw("already has all"));
  assert.equal(read(w.top, "opened").trim().split("\n").length, 3);
});
