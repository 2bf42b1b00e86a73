import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { isAlive } from "../../support/process.mjs";
import { readLines } from "../../support/plugins.mjs";
import { say, until, world, writeFiles } from "../../support/world.mjs";

function linkOf(path) {
  try {
    return fs.readlinkSync(path);
  } catch {
    return "";
  }
}

const waitsForLock = (w) => fs.readdirSync(`/proc/${w.engine.pid}/fd`).some((fd) => /checkout\.lock$/.test(linkOf(`/proc/${w.engine.pid}/fd/${fd}`)));

// A program that holds up its first caller until there is a file "go". It notes its process group.
const holdOnce = (w, then) => `#!/bin/sh\n[ -e ${w.top}/group ] || { cut -d' ' -f5 /proc/$$/stat >${w.top}/group; until [ -e ${w.top}/go ]; do sleep 0.05; done; }\n${then}\n`;

test("a checkout that outlives its engine does not spoil the next engine's", async (t) => {
  const w = await world(t);
  const repo = w.makeRepo("large", { ".gitattributes": "slow.txt filter=slow\n", "a.txt": "a\n", "slow.txt": "slow\n", "z.txt": "z\n" });

  // As a download by git-lfs would, this holds up the first checkout.
  writeFiles(w.bin, { slow: `#!/bin/sh\n[ -e ${w.top}/git ] || { echo $PPID >${w.top}/git; until [ -e ${w.top}/go ]; do sleep 0.05; done; }\ncat\n` });
  w.git(repo, "config", "filter.slow.smudge", "slow");
  await w.serve();
  const id = await w.run(say("Ready."), "--repo", repo, "--worktree", "task");
  const git = Number(await until(() => readLines(`${w.top}/git`)[0]));
  await w.killEngine();
  await w.serve();
  await w.untilAgent(id, ({ status }) => status === "done" || waitsForLock(w));
  writeFiles(w.top, { go: "" });
  await until(() => !isAlive(git));

  const { activity, cwd } = await w.wait(id);
  assert.equal(activity, "Ready.");
  assert.deepEqual([fs.readdirSync(cwd).sort(), w.git(cwd, "status", "--short", "--branch")], [[".git", ".gitattributes", "a.txt", "slow.txt", "z.txt"], "## task"]);
});

test("a task carries on after a kill in its submodules or its set-up", async (t) => {
  const w = await world(t);
  const library = w.makeRepo("library", { ".gitattributes": "slow.txt filter=slow\n", "a.txt": "a\n", "slow.txt": "slow\n", "z.txt": "z\n" });
  w.git(w.repo, "config", "--global", "protocol.file.allow", "always");
  w.git(w.repo, "submodule", "--quiet", "add", `file://${library}`, "vendor");
  w.git(w.repo, "commit", "--quiet", "--message=Add a library");
  writeFiles(w.bin, { filter: holdOnce(w, "cat"), packer: holdOnce(w, 'exec "$@"') });
  await w.serve();

  async function interrupt(branch, { gitToo } = {}) {
    for (const name of ["group", "go"]) fs.rmSync(`${w.top}/${name}`, { force: true });
    const id = await w.run(say("Ready."), "--worktree", branch);
    const group = Number(await until(() => readLines(`${w.top}/group`)[0]));
    await w.killEngine();
    if (gitToo) process.kill(-group, "SIGKILL");
    await w.serve();
    await w.untilAgent(id, ({ status }) => status === "done" || waitsForLock(w));
    writeFiles(w.top, { go: "" });
    return w.wait(id);
  }
  function assertFilled({ activity, error, cwd }) {
    assert.equal(error ?? activity, "Ready.");
    assert.deepEqual([fs.readFileSync(`${cwd}/vendor/z.txt`, "utf8"), w.git(cwd, "status", "--short")], ["z\n", ""]);
  }

  w.git(w.repo, "config", "--global", "filter.slow.smudge", "filter");
  await t.test("git works on", async () => assertFilled(await interrupt("outlived")));
  await t.test("git dies in a checkout", async () => assertFilled(await interrupt("checkout", { gitToo: true })));
  w.git(w.repo, "config", "--global", "uploadpack.packObjectsHook", "packer");
  await t.test("git dies in a download", async () => assertFilled(await interrupt("download", { gitToo: true })));
  w.git(w.repo, "config", "--global", "--remove-section", "uploadpack");
  w.git(w.repo, "config", "--global", "--remove-section", "filter.slow");

  await t.test("the set-up runs again, once all of its first run has gone", async () => {
    await w.ok("repo", "set", w.repo, "setup", `trap '' TERM; flock --nonblock ${w.top}/alone filter`);
    assertFilled(await interrupt("again"));
    assert.match(await w.ok("worktree", "setup-log", "again", "--repo", w.repo), /^The set-up command was interrupted, so it runs again\.$/m);
  });

  await t.test("a set-up that cannot run twice says so", async () => {
    await w.ok("repo", "set", w.repo, "setup", "mkdir built && filter");
    assert.match((await interrupt("once")).error, /was interrupted, and could not be repeated\..*File exists/);
  });
});
