// Every version opens the homes that earlier ones have stored. make.mjs tells their story.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { openWindow } from "../../support/desktop.mjs";
import { notesOf } from "../../support/plugins.mjs";
import { bash, say, script } from "../../support/world.mjs";
import { untilRecorded } from "../code/support.mjs";
import { send, turnOn } from "../phone/support.mjs";
import { card } from "../window/helpers.mjs";
import { createWorld, fixturePath, todaysNumber, unpack } from "./fixture.mjs";

const pick = (records, ...keys) => records.map((record) => keys.map((key) => record[key]));

async function checkAgents(w, repo) {
  const agents = [...(await w.json("agents")), ...(await w.json("agents", "--archived"))];
  assert.deepEqual(pick(agents, "label", "outcome", "archived", "branch", "pending"), [
    ["Cart", "ok", false, "cart", []], ["Cut off", "interrupted", false, "main", []], ["Old", "ok", true, "main", []],
  ]);
  const [cart, , old] = agents;
  assert.deepEqual([notesOf(cart).includes("Seen on cart"), notesOf(old).includes("Seen on main")], [true, true]);
  assert.ok(agents.every(({ model }) => model.includes("haiku")) && cart.costUsd > 0);
  assert.match(await w.ok("log", cart.id), /image[^]*touch total\.py[^]*Added the total\./i);
  assert.match(await w.ok("log", old.id), /Away mode[^]*Wrote notes\./);

  assert.deepEqual(pick(await w.json("worktree", "list", "cart", "--repo", repo), "branch", "base", "path", "agents"), [["cart", "main", cart.cwd, [cart.id]]]);
  const diff = await w.json("worktree", "diff", "cart", "--repo", repo);
  assert.deepEqual([diff.files.map(({ path }) => path).sort(), diff.flags], [[".ratchet-grants.jsonl", ".ratchet.json", "total.py"], []]);
  assert.deepEqual(pick(await w.json("worktree", "comments", "cart", "--repo", repo), "file", "line", "text"), [["total.py", 1, "Why zero?"]]);
  assert.match(await w.ok("worktree", "setup-log", "cart", "--repo", repo), /^Ready$/m);
}

async function checkPlugins(w) {
  const plugins = await Promise.all((await w.json("plugin", "list")).map(({ name }) => w.json("plugin", "show", name)));
  assert.deepEqual(pick(plugins, "name", "format", "group", "problems").sort(), [
    ["asker", "ratchet", "on", []], ["brief", "codework", "off", []], ["noter", "ratchet", "on", []],
    ["resting", "ratchet", "on", []], ["skilled", "agent-plugins", "on", []], ["unreviewed", "ratchet", "needs-you", []],
  ]);
  const { noter, resting, skilled } = Object.fromEntries(plugins.map((plugin) => [plugin.name, plugin]));
  assert.match(`${resting.status} ${resting.order}`, /off in shop.* 1st of 3/);
  assert.match(`${noter.version} ${noter.origin}`, /^1\.2\.0 .*file:.*\/noter/);
  assert.match(`${skilled.version} ${skilled.origin}`, /^2\.0\.0 .*shelf/);
  assert.deepEqual(pick(await w.json("catalog", "list"), "name"), [["shelf"]]);
  assert.deepEqual(pick(await w.json("asks"), "plugin", "question"), [["asker", "Ship it?"]]);
}

async function checkChoices(w, facts) {
  const [project] = await w.json("repo", "list");
  assert.deepEqual(pick([project], "name", "setup", "rules"), [["shop", "echo Ready", ["Bash(touch total.py)"]]]);
  assert.equal(await w.json("config", "get", "claude.model"), "haiku");
  const { on, commands, suggestions, summary } = await w.json("away", "status");
  assert.deepEqual([on, commands, suggestions, summary], [false, ["make test"], ["touch total.py"], "1 edit allowed"]);
  assert.deepEqual(pick(await w.json("away", "log"), "kind", "decision"), [["edit", "allowed"]]);
  assert.deepEqual(pick(await w.json("phone", "list"), "name"), [["Pocket"]]);
  assert.equal((await send(`${await turnOn(w)}/api/agents.list`, { token: facts.phoneToken })).statusCode, 200);
  return project;
}

test("there is a stored home for today's formats", () => {
  assert.ok(fs.existsSync(fixturePath(todaysNumber())), "Make one with: node tests/e2e/stored/make.mjs");
});

for (let number = 1; number <= todaysNumber(); number++) {
  if (!fs.existsSync(fixturePath(number))) continue;
  test(`stored home ${number} opens with all that it holds, and work goes on in it`, async (t) => {
    const { facts, files } = JSON.parse(fs.readFileSync(fixturePath(number), "utf8"));
    const w = await createWorld();
    t.after(() => w.close());
    unpack(w, files);
    const remembered = files["home/.ratchet/plugin-data/asker/record"].length - 1;
    const ui = await openWindow(w);

    const first = await w.ratchet(["agents"]);
    assert.deepEqual([first.code, first.stderr], [0, ""]);
    const project = await checkChoices(w, facts);
    await checkAgents(w, project.path);
    await checkPlugins(w);
    const heard = (await untilRecorded(w, "asker", remembered + 3)).slice(remembered);
    assert.deepEqual(heard, [{ room: "general", word: "made-up" }, "agent.permission", "Tell the team? approve"]);
    await ui.click(card(/^Cart/));
    assert.equal(await ui.text("Message"), "And the tax");

    // It takes the stored trust and the stored rule to get through without a prompt.
    assert.equal((await w.wait(await w.run(script(bash("touch total.py"), say("On.")), "--repo", project.path))).activity, "On.");
    assert.ok(w.modelSaw("The skill work"));
    assert.equal(execFileSync("find", [w.ratchetHome, "-name", "*.damaged*"], { encoding: "utf8" }), "");
  });
}
