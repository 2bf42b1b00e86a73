// The command line in German and Chinese, and what must stay the same in every language.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { build } from "../../support/process.mjs";
import { makePlugin } from "../../support/plugins.mjs";
import { bash, say, script, world, writeFiles } from "../../support/world.mjs";
import { lines, Repo } from "../budget/repo.mjs";
import { speaking } from "./support.mjs";

const [german, chinese] = await Promise.all([speaking("de_DE"), speaking("zh_CN")]);
const cellsOf = (text) => text.length + (text.match(/\p{Script=Han}/gu) ?? []).length;

test("a home that changes its language", async (t) => {
  const w = await world(t, { env: german });
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "true" }] }] };
  const repo = w.makeRepo("hooked", { ".claude/settings.json": { hooks } });
  await w.serve();

  await t.test("speaks German, and keeps numbers and names in JSON as they are", async () => {
    assert.match(await w.ok("--help"), /^Aufruf: ratchet[^]*\nGrößenbudget\n/);
    assert.match(await w.ok("run", "--help"), /--label.* Der Titel des Agenten/);
    await w.fails(1, /^ratchet: Es gibt keinen Agenten »nobody«/, "show", "nobody");
    const id = await w.run(bash("touch one"), "--worktree", "one");
    const agent = await w.wait(id);
    assert.deepEqual([agent.status, agent.group, agent.activity], ["waiting", "needs-you", "Möchte touch one ausführen"]);
    await w.ok("answer", id, "allow");
    assert.ok((await w.wait(id)).costUsd > 0);
    assert.match(await w.ok("worktree", "commit", "one", "--repo", w.repo), /1 Datei in one committet/);
    assert.match(await w.ok("worktree", "merge", "one", "--repo", w.repo), /one wurde in main gemergt/);
  });

  await t.test("translates the checks' states, and the plugins that ship with it", async () => {
    assert.match(await w.ok("doctor"), /^OK {7}Claude Code: [^]*^Warnung {2}/m);
    assert.equal((await w.json("doctor"))[0].state, "ok");
    await w.ok("plugin", "add", "check-on-finish");
    const { description, settings } = await w.json("plugin", "show", "check-on-finish");
    assert.match(description, /^Führt die Tests des Projekts aus/);
    assert.ok(settings.some(({ label }) => label === "Zeitlimit in Minuten"));
  });

  await t.test("gives an agent English", async () => {
    const id = await w.run(script(bash("ratchet show; ratchet config set claude.model opus"), say("Seen")), "--mode", "acceptEdits");
    await w.wait(id);
    await w.ok("answer", id, "allow");
    await w.wait(id);
    assert.ok(w.modelSaw("An argument is missing."));
    assert.ok(w.modelSaw("is for the owner, and this program was started by ratchet"));
  });

  await t.test("keeps Allow and trust in Chinese, and still asks for what is new", async () => {
    const kin = writeFiles(`${w.top}/sources/kin`, { ".claude-plugin/plugin.json": { name: "kin" }, "hooks/hooks.json": { hooks } });
    const own = makePlugin(w, { name: "own", permissions: ["launch.env"], launch: { env: { RATE: "${settings.rate}" } }, settings: { rate: { type: "number", label: "Rate", default: 0.5 } } });
    for (const folder of [kin, own]) await w.ok("plugin", "add", folder);
    assert.match(await w.ok("plugin", "allow", "kin", "--yes"), /Führt bei Stop einen Hook aus: true/);
    await w.ok("plugin", "allow", "own", "--yes");
    await w.ok("plugin", "set", "own", "rate", "1.5");
    assert.match(await w.ok("repo", "trust", repo), /Führt bei Stop aus: true/);

    await w.ok("quit");
    Object.assign(w.env, chinese);
    await w.serve();
    const plugins = await Promise.all(["kin", "own"].map((name) => w.json("plugin", "show", name)));
    assert.deepEqual(plugins.map(({ name, group }) => [name, group]), [["kin", "on"], ["own", "on"]]);
    assert.ok(plugins[0].allowLines.includes("在 Stop 时运行钩子：true"));
    assert.equal(plugins[1].settings[0].value, 1.5);
    assert.equal((await w.wait(await w.run(say("Hello"), "--repo", repo))).outcome, "ok");
    writeFiles(repo, { ".claude/settings.json": { hooks, env: { NEW: "1" } } });
    assert.match((await w.ratchet(["run", "--repo", repo, "Hello"])).stderr, /尚未信任的 Claude 设置[^]*将 NEW 设为/);
  });

  await t.test("lines up columns of wide characters", async () => {
    await w.wait(await w.run(bash("touch two"), "--label", "修复购物车"));
    const rows = (await w.ok("agents")).trimEnd().split("\n");
    assert.match(rows.join("\n"), /需要您 {2}修复购物车/);
    assert.equal(new Set(rows.map((row) => cellsOf(row.slice(0, row.indexOf("$"))))).size, 1, rows.join("\n"));
  });
});

test("the size budget answers in English, but for its help", async (t) => {
  const w = await world(t);
  const repo = await Repo.withBudget(w, { "a.py": lines(1200) });
  repo.write({ "a.py": lines(1300) });
  for (const args of [["check"], ["check", "--json"], ["budget"], ["budget", "--hook"], ["budget", "brief"], ["init"], ["check", "--nonsense"]])
    assert.deepEqual(await repo.run(args, { env: german }), await repo.run(args));
  assert.match((await repo.run(["check"], { env: german })).stdout, /source is 1,300 lines, ceiling 1,200/);
  assert.match((await repo.run(["check", "--help"], { env: german })).stdout, /Jede Datei neu zählen/);
});

test("the desktop's files are translated", () => {
  const read = (path) => fs.readFileSync(`${build}/prefix/share/${path}`, "utf8");
  assert.match(read("applications/app.ratchet.Ratchet.desktop"), /^Name\[de\]=Neue Aufgabe\nName\[zh_CN\]=新建任务$/m);
  assert.match(read("metainfo/app.ratchet.Ratchet.metainfo.xml"), /<summary xml:lang="de">Coding-Agenten/);
});
