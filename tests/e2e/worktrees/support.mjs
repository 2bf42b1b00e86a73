// What the worktree tests share.
import assert from "node:assert/strict";
import fs from "node:fs";
import { say, writeFiles } from "../../support/world.mjs";

export const read = (...parts) => fs.readFileSync(parts.join("/"), "utf8");

export function commit(w, folder, files, message = "Change") {
  writeFiles(folder, files);
  w.git(folder, "add", "--all");
  w.git(folder, "commit", "--quiet", `--message=${message}`);
  return w.git(folder, "rev-parse", "HEAD");
}

// All that the owner would notice about a checkout.
export const stateOf = (w, folder) => [["rev-parse", "HEAD"], ["status", "--porcelain", "--branch"], ["diff"], ["diff", "--cached"]].map((args) => w.git(folder, ...args));

// Gives `repo` a bare origin, and returns that with a colleague's clone of it.
export function addOrigin(w, repo) {
  const [origin, colleague] = [`${repo}-origin.git`, `${repo}-colleague`];
  w.git(w.top, "clone", "--quiet", "--bare", repo, origin);
  w.git(w.top, "clone", "--quiet", origin, colleague);
  w.git(repo, "remote", "add", "origin", origin);
  w.git(repo, "fetch", "--quiet");
  w.git(repo, "branch", "--set-upstream-to=origin/main");
  return { origin, colleague };
}

// `ratchet worktree …` on one repo.
export function worktreesOf(w, repo) {
  const words = (args) => ["worktree", ...args, "--repo", repo];
  return {
    ok: (...args) => w.ok(...words(args)),
    json: (...args) => w.json(...words(args)),
    fails: (pattern, ...args) => w.fails(1, pattern, ...words(args)),
    show: async (branch) => (await w.json(...words(["list", branch])))[0],

    // Resolves to the agent, once it has finished there.
    async start(branch, ...flags) {
      const agent = await w.wait(await w.run(say("Ready."), "--repo", repo, `--worktree=${branch}`, ...flags));
      assert.equal(agent.outcome, "ok", agent.error);
      return agent;
    },

    // A worktree of git's own making, which needs no agent.
    add(branch) {
      const path = `${repo}-${branch}`;
      w.git(repo, "worktree", "add", "--quiet", "-b", branch, path);
      return path;
    },
  };
}
