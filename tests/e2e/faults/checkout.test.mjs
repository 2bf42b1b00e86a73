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
  const waitsForGit = () => fs.readdirSync(`/proc/${w.engine.pid}/fd`).some((fd) => /checkout\.lock$/.test(linkOf(`/proc/${w.engine.pid}/fd/${fd}`)));
  await w.untilAgent(id, ({ status }) => status === "done" || waitsForGit());
  writeFiles(w.top, { go: "" });
  await until(() => !isAlive(git));

  const { activity, cwd } = await w.wait(id);
  assert.equal(activity, "Ready.");
  assert.deepEqual([fs.readdirSync(cwd).sort(), w.git(cwd, "status", "--short", "--branch")], [[".git", ".gitattributes", "a.txt", "slow.txt", "z.txt"], "## task"]);
});
