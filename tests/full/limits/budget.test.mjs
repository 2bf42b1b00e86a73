import assert from "node:assert/strict";
import { test } from "node:test";
import { CONFIG, lines, LOG, Repo } from "../../e2e/budget/repo.mjs";
import { keyed, MiB, padded, serveCapped, tryEdges } from "../../e2e/limits/support.mjs";
import { allowAll } from "../../support/agents.mjs";
import { bash, script, world } from "../../support/world.mjs";

test("the limits of the size budget", async (t) => {
  const w = await world(t);
  await serveCapped(w);
  async function checkWith(change) {
    const repo = await Repo.withBudget(w);
    await repo.grant("+1");
    repo.write(change(repo));
    return ["-C", repo.folder, "check"];
  }

  await tryEdges(t, w, [
    ["the config", 16 * MiB, /limit of 16\.0\sMiB/, (n) => checkWith((repo) => ({ [CONFIG]: padded(repo.config, n) }))],
    ["the log", 16 * MiB, /limit of 16\.0\sMiB/, (n) => checkWith((repo) => ({ [LOG]: `${repo.read(LOG).trimEnd().padEnd(n - 1)}\n` }))],
  ]);

  await t.test("a file past 64 MiB is counted, and gets no seams", async () => {
    const repo = await Repo.withBudget(w, undefined, "--slack=9000000");
    const half = (name, size) => `def ${name}():\n`.padEnd(size - 1, `  ${"x".repeat(97)}\n`) + "\n";
    repo.write({ "at.py": half("a", 32 * MiB) + half("b", 32 * MiB), "past.py": half("a", 32 * MiB) + half("b", 32 * MiB + 1) });
    const { violations } = await repo.check();
    assert.deepEqual(violations.map(({ target, seams }) => [target, seams?.length > 0]).sort(), [["file:at.py", true], ["file:past.py", false]]);
  });

  await t.test("400 renames are followed at once", async () => {
    const files = (count, folder) => keyed(count, (n) => [`${folder}/f${n}.py`, lines(11, `f${n}_`)]);
    for (const count of [400, 401]) {
      const repo = await Repo.withBudget(w, files(count, "old"), "--max-file-lines=10");
      repo.git("mv", "old", "new");
      assert.equal((await repo.check()).violations.length, count - 400);
    }
  });

  await t.test("the reason for an agent's request", async () => {
    const repo = await Repo.withBudget(w);
    const ask = (length) => bash(`ratchet budget ask +5 --wait 0 --reason ${"é".repeat(length)}`);
    const id = await w.run(script(ask(1001), ask(1000)), "--repo", repo.folder, "--worktree=work");
    await allowAll(w, id);
    assert.ok(w.modelSaw("at most 1000 characters"));
    assert.deepEqual((await w.json("asks")).map(({ question }) => question.match(/é+/)[0].length), [1000]);
  });
});
