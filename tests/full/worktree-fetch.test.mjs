import assert from "node:assert/strict";
import { test } from "node:test";
import { addOrigin, read } from "../e2e/worktrees/support.mjs";
import { say, world, writeFiles } from "../support/world.mjs";

test("tasks wait out one time limit for a remote that never answers, and then start", async (t) => {
  const w = await world(t);
  addOrigin(w, w.repo);
  writeFiles(w.bin, { silent: `#!/bin/sh\necho asked >> ${w.top}/fetches\nexec sleep 600\n` });
  w.git(w.repo, "config", "remote.origin.uploadpack", "silent");
  const ids = await Promise.all(["a", "b", "c"].map((branch) => w.run(say("Hi."), "--worktree", branch)));
  await w.untilAgent(ids[0], ({ activity }) => activity === "Fetching main…");
  for (const id of ids) {
    const agent = await w.wait(id);
    assert.equal(agent.outcome, "ok");
    assert.match(agent.notes[0].text, /Could not fetch main.*within 20 seconds/);
  }
  assert.equal(read(w.top, "fetches"), "asked\n");
});
