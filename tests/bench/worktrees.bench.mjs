// Making a worktree and opening a review in a large repo, against git alone.
import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { writeFiles } from "../support/world.mjs";
import { connect, interleave, inWorld, longestStall, now, report, time } from "./harness.mjs";
import { CHANGED, changedFiles, FILES, makeLargeRepo } from "./large-repo.mjs";

const SCREEN_LINES = 100;
const IDLE_MS = 5000;

await inWorld(async (w) => {
  const repo = makeLargeRepo(w);
  const git = (cwd, ...args) => promisify(execFile)("git", args, { cwd, env: w.env });
  await w.serve();
  const { call, close } = connect(w);

  // The set-up command marks the end, and keeps Claude Code from starting.
  await w.ok("repo", "set", repo, "setup", "exit 1");
  let count = 0;
  const made = [];
  const make = (action) => () => {
    execFileSync("sync");
    return time(() => action(`task-${count++}`));
  };
  const making = await interleave(5, {
    git: make((branch) => git(repo, "worktree", "add", "--quiet", "-b", branch, `${w.top}/${branch}`)),
    ratchet: make(async (branch) => {
      const { id, cwd } = await call("worktrees.start", { folder: repo, branch, prompt: "Hello" });
      made.push(cwd);
      await call("agents.wait", { id });
    }),
  });
  report(`Make a worktree of ${FILES} files`, making.ratchet, "ms", { floor: making.git, ratio: 1.2 });

  const folder = made[0];
  const review = async (label) => {
    const open = async () => {
      const began = now();
      const command = spawn(w.program, ["worktree", "diff"], { cwd: folder, env: w.env, stdio: ["ignore", "pipe", "inherit"] });
      const closed = once(command, "close");
      let [lines, figure] = [0];
      for await (const chunk of command.stdout) if ((lines += String(chunk).split("\n").length) > SCREEN_LINES) figure ??= now() - began;
      await closed;
      return figure;
    };
    const figures = await interleave(9, { git: () => time(() => git(folder, "diff", "--stat", "main")), ratchet: open });
    report(`worktree diff, first screen of ${CHANGED} ${label}`, figures.ratchet, "ms", { floor: figures.git, ratio: 1.5 });
    report("  longest stall", await longestStall(w, open), "ms", { limit: 50 });
  };
  writeFiles(folder, changedFiles());
  await sleep(1100);
  w.git(folder, "status");
  await review("uncommitted files");
  w.git(folder, "commit", "--quiet", "--all", "--message=Change");
  await review("committed files");
  writeFiles(folder, { "untracked.js": "new\n" });
  await review("files and an untracked one");

  for (const when of ["for the first time", "again"]) report(`List ${count} such worktrees ${when}`, await time(() => call("worktrees.list", { folder: repo })), "ms");

  writeFiles(w.bin, { git: `#!/bin/sh\necho >> ${w.top}/calls\nexec /usr/bin/git "$@"\n` });
  writeFiles(w.top, { calls: "" });
  await sleep(IDLE_MS);
  report("git processes while idle", fs.statSync(`${w.top}/calls`).size, "", { limit: 0 });
  close();
});
