import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { bash, say, script, until, world } from "../../support/world.mjs";
import { read, stateOf, worktreesOf } from "./support.mjs";

test("three agents in three worktrees: a comment, two merges and a conflict handed back", async (t) => {
  const w = await world(t);
  const repo = w.makeRepo("store", { "price.js": "const price = 1;\n", "README.md": "# Store\n" });
  const trees = worktreesOf(w, repo);
  const finish = async (id) => {
    for (;;) {
      const agent = await w.wait(id);
      if (agent.status === "done") return assert.equal(agent.outcome, "ok", agent.error);
      await w.ok("answer", id, "allow");
    }
  };
  const start = (title, command) => w.run(script(title, bash(command), say("Done.")), "--repo", repo, "--worktree", "");
  await w.serve();
  const ids = await Promise.all([
    start("Raise the price", "echo 'const price = 2;' > price.js"),
    start("Write the docs", "printf 'Buy it.\\nPay latr.\\n' > docs.md"),
    start("Triple the price", "echo 'const price = 3;' > price.js && git commit -qam Triple"),
  ]);
  await Promise.all(ids.map(finish));
  const [, docs, triple] = ids;
  assert.equal(w.git(repo, "status", "--porcelain"), "");

  const listed = (await trees.json("list")).sort((a, b) => a.branch.localeCompare(b.branch));
  assert.deepEqual(listed.map((tree) => [tree.branch, tree.agents, tree.ahead, tree.added, tree.removed, tree.uncommitted, tree.conflictsWith, tree.maker]), [
    ["raise-the-price", [ids[0]], 0, 1, 1, 1, ["triple-the-price"], "made by you"],
    ["triple-the-price", [triple], 1, 1, 1, 0, ["raise-the-price"], "made by you"],
    ["write-the-docs", [docs], 0, 2, 0, 1, [], "made by you"],
  ]);

  assert.match(await w.ok("worktree", "diff", "--agent", docs), /^\+\+\+ b\/docs.md\n@@ -0,0 \+1,2 @@\n\+Buy it.\n\+Pay latr.$/m);
  await trees.fails(/does not show line 9/, "comment", "write-the-docs", "docs.md:9", "Here");
  const dropped = (await trees.ok("comment", "write-the-docs", "docs.md:1", "Never mind")).trim();
  await trees.ok("comment", "write-the-docs", "docs.md:2", script("A typo.", bash("sed -i s/latr/later/ docs.md")));
  await trees.ok("uncomment", "write-the-docs", dropped.slice(0, 6));
  await w.killEngine();
  await w.serve();
  assert.equal((await trees.json("comments", "write-the-docs")).length, 1);
  assert.equal((await trees.ok("send", "write-the-docs")).trim(), docs);
  await finish(docs);
  assert.ok(w.modelSaw("`docs.md`, line 2:\n\n    +Buy it.\n    +Pay latr.\n\nA typo."));
  assert.ok(!w.modelSaw("Never mind"));
  await trees.fails(/no draft comments/, "send", "write-the-docs");

  await trees.fails(/uncommitted work: price.js[^]*--commit/, "merge", "raise-the-price");
  await trees.ok("merge", "raise-the-price", "--commit");
  await trees.ok("commit", "write-the-docs", "-m", "Draft");
  await trees.ok("merge", "write-the-docs", "--squash");
  assert.equal(w.git(repo, "log", "--format=%s"), "Write the docs\nRaise the price\nStart");
  assert.equal(read(repo, "docs.md"), "Buy it.\nPay later.\n");

  const third = await trees.show("triple-the-price");
  assert.deepEqual([third.baseConflicts, third.conflict], [["price.js"], "Conflicts with main"]);
  const before = [stateOf(w, repo), stateOf(w, third.path)];
  await trees.fails(/conflicts with main in price.js[^]*worktree resolve/, "merge", "triple-the-price");
  await trees.fails(/conflicts with main in price.js/, "update", "triple-the-price");
  assert.deepEqual([stateOf(w, repo), stateOf(w, third.path)], before);

  assert.equal((await trees.json("resolve", "triple-the-price")).agentId, triple);
  await until(() => w.modelSaw("conflicts with `main` in:\n- `price.js`"));
  await finish(triple);
  await w.ok("say", triple, bash("git merge main; echo 'const price = 6;' > price.js; git commit -qam Resolve"));
  await finish(triple);
  await trees.ok("merge", "triple-the-price");
  assert.equal(read(repo, "price.js"), "const price = 6;\n");

  for (const { branch, path } of listed) {
    assert.equal((await trees.show(branch)).status, "Merged into main");
    assert.equal(await trees.ok("remove", branch), `Removed ${branch}.\n`);
    assert.ok(!fs.existsSync(path));
  }
  assert.equal(w.git(repo, "branch", "--format=%(refname:short)"), "main");
  assert.deepEqual((await w.json("agents")).map(({ outcome }) => outcome), ["ok", "ok", "ok"]);
  await w.ok("say", docs, "More");
  assert.match((await w.wait(docs)).error, /has been removed/);
});
