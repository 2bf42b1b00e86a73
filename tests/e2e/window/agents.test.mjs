import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { allowAll } from "../../support/agents.mjs";
import { openWindow } from "../../support/desktop.mjs";
import { descendants, isAlive, keepersOf } from "../../support/process.mjs";
import { bash, say, script, until, World, writeFiles } from "../../support/world.mjs";
import { card, cards, startTask, tabTo, untilState } from "./helpers.mjs";

let w, ui;
before(async () => (ui = await openWindow((w = await World.create()))));
after(() => w.close());

const hook = (command) => ({ ".claude/settings.json": { hooks: { SessionStart: [{ hooks: [{ type: "command", command }] }] } } });
const titles = async () => (await cards(ui)).map((name) => name.split(":")[0]).join(" | ");
const untilTitles = (expected) => until(async () => (await titles()) === expected, expected);

test("a whole task by keyboard", async () => {
  await ui.key("ctrl+n");
  await ui.find("Folder");
  await ui.type("Keys");
  await ui.key("ctrl+Return");
  await ui.find("Choose the folder that the agent should work in.");
  await ui.type(w.repo);
  await ui.key("ctrl+Return");
  await ui.find(card(/^Keys, Done/));
  await ui.type(bash("touch typed"));
  await ui.key("Return");
  await ui.find(card(/^Keys, Needs You/));
  await ui.key("ctrl+j");
  await tabTo(ui, "Allow");
  await ui.key("Return");
  await ui.find(card(/^Keys, Done/));
  assert.ok(fs.existsSync(`${(await w.json("agents"))[0].cwd}/typed`));
  await ui.key("ctrl+e");
  await ui.find("All Agents Are Archived");
});

test("cards are grouped, keep their selection as they move, and can be searched and archived", async () => {
  await w.wait(await w.run(script("Old", say("Pruned the Quince."))));
  await w.run(script("Slow", "@hold slow"));
  const asker = await w.run(script("Asker", bash("touch asked")));
  await untilTitles("Asker, Needs You | Slow, Working | Old, Done");
  await ui.click(card(/^Slow/));
  await untilState(ui, card(/^Slow/), "selected");
  w.model.release("slow");
  await untilTitles("Asker, Needs You | Slow, Done | Old, Done");
  await allowAll(w, asker);
  await untilTitles("Asker, Done | Slow, Done | Old, Done");
  await untilState(ui, card(/^Slow/), "selected");

  await ui.key("ctrl+f");
  await ui.type("quince SHOP");
  await untilTitles("Old, Done");
  await ui.type("x");
  await ui.find("No Results Found");
  await ui.key("Escape");
  await ui.press("Show Archived");
  await untilTitles("Keys, Done");
  await ui.click(card(/^Keys/));
  await ui.press("Unarchive");
  await ui.find("No Archived Agents");
  await ui.press("Show Archived");
  await untilTitles("Asker, Done | Slow, Done | Old, Done | Keys, Done");
});

test("background work shows on a done agent's card, and Stop ends it", async () => {
  const id = await w.run(script("Serve", bash("sleep 7101", { run_in_background: true })));
  await allowAll(w, id);
  const within = card(/^Serve, Done/);
  await ui.find({ name: /sleep 7101/, within });
  const sleeper = await until(() => keepersOf(w.ratchetHome).flatMap(({ pid }) => descendants(pid)).find(({ argv }) => argv[1] === "7101"));
  await ui.press({ name: "Stop", within });
  await ui.gone({ name: /sleep 7101/, within });
  await until(() => !isAlive(sleeper.pid));
});

test("an error keeps the prompt, and trust is for what was shown", async () => {
  const repo = writeFiles(`${w.top}/hooks <b> é`, hook("touch first"));
  await startTask(ui, `${w.top}/missing`, "Hooked");
  await ui.find({ name: /missing/, role: "label" });
  assert.equal(await ui.text({ name: "Prompt", role: "text" }), "Hooked");

  await ui.setText("Folder", repo);
  await ui.press("Start");
  await ui.find("Runs on SessionStart: touch first");
  await ui.key("Return");
  await ui.gone("Trust This Folder?");
  await ui.press("Start");
  await ui.find("Runs on SessionStart: touch first");
  writeFiles(repo, hook("touch second"));
  await ui.press("Trust");
  await ui.find("Runs on SessionStart: touch second");
  assert.ok(!(await w.json("agents")).some(({ name }) => name === "Hooked"));
  await ui.press("Trust");
  await ui.find(card(/^Hooked, Done/));
  assert.deepEqual(["first", "second"].map((name) => fs.existsSync(`${repo}/${name}`)), [false, true]);

  const { id } = (await w.json("agents")).find(({ name }) => name === "Hooked");
  await w.untilAgent(id, ({ live }) => !live);
  writeFiles(repo, hook("touch third"));
  await w.ok("say", id, say("Trusted again."));
  await ui.press("Review and Trust…");
  await ui.find("Runs on SessionStart: touch third");
  await ui.press("Trust");
  await ui.find(card("Hooked, Done: Trusted again."));

  await w.untilAgent(id, ({ live }) => !live);
  fs.rmSync(`${w.home}/.claude/projects`, { recursive: true });
  await w.ok("say", id, say("Afresh."));
  await ui.press("Start Fresh");
  await ui.find(card("Hooked, Done: Afresh."));
});

test("a failure is told once, and stays in the transcript when the agent goes on", async () => {
  const id = await w.run(script("Refused", "@fail 400"));
  const { error } = await w.wait(id);
  const told = { role: "label", name: error };
  const inTranscript = { ...told, within: { name: "Transcript" } };
  await ui.click(card(/^Refused/));
  await ui.find({ ...inTranscript, name: /^Refused/ });
  await ui.find({ role: "push button", name: "Resume" });
  await ui.find(told);
  assert.deepEqual(await ui.all(inTranscript), []);
  await w.ok("say", id, say("Better."));
  await ui.find(inTranscript);
});

test("the window fits 360 pixels, and its other dialogs open", async () => {
  await w.wait(await w.run(script("Narrow", bash("touch narrow"))));
  await ui.resize(370, 640);
  await ui.key("ctrl+j");
  await until(async () => {
    const { x, width } = await ui.box({ role: "push button", name: "Allow" });
    return width > 0 && x + width <= 360;
  });
  assert.deepEqual(await ui.all({ role: "push button", name: "Archive" }), []);
  await ui.press("Agent Menu");
  await ui.find({ role: "menu item", name: "Archive" });
  await ui.key("Escape");
  await ui.gone({ role: "menu item" });
  await ui.key("ctrl+period");
  await ui.press("Resume");
  await ui.find(card(/^Narrow, (Needs You|Done: (?!Stopped))/));
  await ui.resize(370, 420);
  await ui.key("ctrl+n");
  await ui.find("Start From");
  assert.ok((await ui.box({ role: "dialog" })).height <= 420);
  await ui.key("Escape");
  await ui.gone({ role: "dialog" });
  await ui.key("ctrl+question");
  await ui.find("Next agent that needs you");
  assert.ok((await ui.box({ role: "dialog" })).width <= 360);
  await ui.key("Escape");
  await ui.gone("Next agent that needs you");
  await ui.key("F10");
  await until(async () => (await ui.box({ role: "list", name: "Pages" })).width > 0);
  await ui.key("F10");
  await ui.find({ role: "menu item", name: "About ratchet" });
  await ui.key("Escape");
  await ui.gone({ role: "menu item" });
  await ui.press("Show Sidebar");
  await ui.press("Main Menu");
  await ui.press("About ratchet");
  await ui.find(/^MIT|Legal/);
});
