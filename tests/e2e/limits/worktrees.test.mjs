import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { world, writeFiles } from "../../support/world.mjs";
import { worktreesOf } from "../worktrees/support.mjs";
import { KiB, MiB, numbered, serveCapped, tryEdges } from "./support.mjs";

test("the limits of worktrees", async (t) => {
  const w = await world(t);
  await serveCapped(w);
  const repo = w.makeRepo("project", { "README.md": "# Shop\n", ".gitignore": ".env\n", "shrunk.txt": "a".repeat(4 * MiB + 1) });
  const trees = worktreesOf(w, repo);
  const path = writeFiles(trees.add("work"), { "README.md": "# Changed\n" });

  await tryEdges(t, w, [
    ["a comment", 64 * KiB, /64(\.0)?\sKiB/, (n) => ["-C", repo, "worktree", "comment", "work", "README.md:1", "a".repeat(n)]],
    ["a comment on standard input", 64 * KiB, /64\.0\sKiB/, (n) => ["-C", repo, "worktree", "comment", "work", "README.md:1", "-", { input: "a".repeat(n) }]],
  ]);

  await t.test("a file in a review", async () => {
    const files = { "at.txt": "a".repeat(4 * MiB), "past.txt": "a".repeat(4 * MiB + 1), "shrunk.txt": "a", "lines-at.txt": "a\n".repeat(100_000), "lines-past.txt": "a\n".repeat(100_001) };
    writeFiles(path, files);
    const notes = [];
    for (const file of Object.keys(files)) notes.push(/Too large to compare: more than ([^)]*)/.exec(await trees.ok("diff", "work", "--file", file))?.[1]);
    assert.deepEqual(notes, [undefined, "4 MiB", "4 MiB", undefined, "100,000 changed lines"]);
  });

  await t.test("a branch name, .worktreeinclude and a set-up command's output", async () => {
    const branch = "b".repeat(200);
    await w.fails(2, /200 bytes at most/, "run", "--repo", repo, `--worktree=${branch}b`, "Hello");
    writeFiles(repo, { ".env": "KEY=1\n", ".worktreeinclude": ".env\n#".padEnd(MiB + 1) });
    const refused = await w.wait(await w.run("Hello", "--repo", repo, "--worktree=refused"));
    assert.match(JSON.stringify([refused.error, refused.notes]), /\.worktreeinclude is larger than the limit of 1\.0\sMiB/);

    fs.truncateSync(`${repo}/.worktreeinclude`, MiB);
    await w.ok("repo", "set", repo, "setup", "seq -f %0999g 3000");
    assert.ok(fs.existsSync(`${(await trees.start(branch)).cwd}/.env`));
    const log = await trees.ok("setup-log", branch);
    assert.ok(log.length >= 512 * KiB && log.length <= MiB && /03000$/m.test(log), String(log.length));
  });

  await t.test("the newest 50 conversations are listed", async () => {
    const history = `${w.home}/.claude/projects/${repo.replace(/[^a-z0-9]/gi, "-")}`;
    for (const [n, name] of numbered(51, () => `${randomUUID()}.jsonl`).entries()) {
      writeFiles(history, { [name]: `${JSON.stringify({ type: "user", cwd: repo, message: { content: `Talk ${n}` } })}\n` });
      fs.utimesSync(`${history}/${name}`, 1000 + n, 1000 + n);
    }
    assert.deepEqual((await w.json("conversations", "--repo", repo)).map(({ title }) => title), numbered(50, (n) => `Talk ${50 - n}`));
  });
});
