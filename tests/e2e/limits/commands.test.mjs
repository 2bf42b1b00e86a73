// The small limits of agents, catalogs, the size budget and Away mode.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { world, writeFiles } from "../../support/world.mjs";
import { CONFIG, Repo } from "../budget/repo.mjs";
import { startStore } from "../catalogs/support.mjs";
import { makeSparse, MiB, numbered, serveCapped, tryEdges } from "./support.mjs";

test("the limits of commands", async (t) => {
  const w = await world(t);
  const decision = (n) => `${JSON.stringify({ format: 1, number: n + 1, time: 1, agent: "A", request: `r${n}`, kind: "command", subject: "x".repeat(300), decision: "allowed", rule: "ls" })}\n`;
  writeFiles(w.ratchetHome, { "away-log.jsonl": numbered(5000, decision).join(""), "settings.json": { format: 1, away: { commands: numbered(198, (n) => `make t${n}`) } } });
  await serveCapped(w);
  const store = await startStore(w);
  const budget = (more) => Repo.make(w, { [CONFIG]: { groups: { source: { include: ["*.py"] } }, ceilings: { source: 0 }, ...more } }).folder;

  await tryEdges(t, w, [
    ["a repo's Claude settings", 4 * MiB, /cannot check it: .*limit of 4\.0\sMiB/, (n) => ["run", "--repo", w.makeRepo(`settings-${n}`, { ".claude/settings.json": "{}".padEnd(n) }), "Hello"]],
    ["redirects", 10, /redirects more than 10 times/, (n) => {
      for (let hop = 1; hop <= n; hop++) store.moved[`/${hop}.json`] = hop > 1 ? `/${hop - 1}.json` : "/plugin-catalog.json";
      return ["catalog", "add", `${store.site}/${n}.json`];
    }],
    ["a glob", 1000, /more than 1,000 bytes/, (n) => ["-C", budget({ groups: { source: { include: ["a".repeat(n)] } } }), "check"]],
    ["a limit of the budget", 1e12, /from 0 to 1,000,000,000,000/, (n) => ["-C", budget({ ceilings: { source: n } }), "check"]],
    ["a command on Away mode's list", 4096, /at most 4096 bytes/, (n) => ["away", "allow", "make ".padEnd(n, "a")]],
  ]);

  await t.test("the texts of a catalog's entries", async () => {
    const plugins = [100, 101].map((length) => ({ name: "n".repeat(length), description: "é".repeat(1001), source: "./a" }));
    await w.ok("catalog", "add", writeFiles(`${w.top}/texts`, { "marketplace.json": { name: "texts", plugins } }));
    assert.deepEqual((await w.json("catalog", "search", "nnn")).map(({ name, description }) => [name.length, description]), [[100, `${"é".repeat(1000)}…`]]);
  });

  await t.test("the length of Away mode's list", async () => {
    await w.ok("away", "allow", "make last");
    await w.fails(1, /at most 200 commands/, "away", "allow", "make more");
    await w.ok("away", "allow", "make last");
  });

  await t.test("the last 1,000 decisions are shown", async () => {
    assert.deepEqual((await w.json("away", "log")).map(({ number }) => number).sort(), numbered(1000, (n) => 4001 + n));
  });

  await t.test("a title is cut, and a repo's large skill needs trust", async () => {
    const { label } = await w.json("run", "--repo", w.repo, "--label", "é".repeat(121), "Hello");
    assert.equal(label, `${"é".repeat(120)}…`);
    const folder = makeSparse(`${w.top}/skilled`, ".claude/skills/a/SKILL.md", 4 * MiB + 1);
    await w.fails(1, /cannot check it: .*limit of 4\.0\sMiB/, "run", "--repo", folder, "Hello");
    await w.ok("repo", "trust", folder);
    fs.truncateSync(`${folder}/.claude/skills/a/SKILL.md`, 5 * MiB);
    await w.fails(1, /cannot check it/, "run", "--repo", folder, "Hello");
  });
});
