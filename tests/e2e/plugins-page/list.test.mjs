// The list, the switches and the Allow dialog.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { until, world } from "../../support/world.mjs";
import { answer, DIALOG, inDialog, inRow, isChecked, keepsAwake, labels, lines, openAdd, openPage, pick, place, respond, row, runs, setsEnv, switchOf, untilUnder, WAITING } from "./page.mjs";

test("the Plugins page lists, allows and switches", async (t) => {
  const w = await world(t);
  const ui = await openPage(w);
  const shown = (name) => w.json("plugin", "show", name);

  await t.test("Make your own copies the path of a guide that has the template beside it", async () => {
    await ui.find("Make Your Own");
    await ui.press("Copy Path");
    await openAdd(ui, "Folder…");
    await ui.find(DIALOG);
    await ui.key("ctrl+v");
    const guide = await until(() => ui.text("Folder Path"));
    assert.ok(fs.statSync(guide).isFile());
    assert.ok(fs.existsSync(guide.replace(/[^/]*$/, "_template/ratchet-plugin.json")));
    await ui.key("Escape");
    await ui.gone(DIALOG);
  });

  await t.test("a suggested plugin installs off, and waits for Allow", async () => {
    const suggested = { role: "list", name: "Suggested" };
    assert.deepEqual(await lines(ui, suggested), ["check-on-finish", "headroom", "parallel-lanes", "size-budget", "stay-awake"]);
    await ui.press({ name: "Install", within: { name: "stay-awake", within: suggested } });
    await ui.find(inRow("stay-awake", WAITING));
    await untilUnder(ui, "stay-awake", "Needs You");
    await ui.gone({ name: "stay-awake", within: suggested });
    await ui.find({ name: "1 needs you", within: { role: "list item", name: "Plugins" } });
    await ui.find("Not allowed yet");
  });

  await t.test("its switch opens the dialog, and Cancel leaves it off", async () => {
    const toggle = { role: "check box", name: "stay-awake" };
    await ui.press(toggle);
    await ui.find(inDialog(/Version 0\.1\.0\nShips with ratchet/));
    assert.deepEqual(await lines(ui, DIALOG), ["Keeps the PC awake"]);
    await answer(ui, "Cancel");
    assert.equal(await isChecked(ui, toggle), false);
    assert.equal((await shown("stay-awake")).group, "needs-you");
  });

  await t.test("Enter does not allow", async () => {
    await ui.press("Review and Allow…");
    await ui.find(DIALOG);
    await ui.key("Return");
    await ui.gone(DIALOG);
    assert.equal((await shown("stay-awake")).group, "needs-you");
  });

  await t.test("Allow turns it on, and the detail has the date", async () => {
    await ui.press("Review and Allow…");
    await answer(ui, "Allow");
    await untilUnder(ui, "stay-awake", "On");
    await ui.gone(/needs? you$/);
    await ui.find(/^Allowed on \d+ \w+ \d{4}$/);
    await ui.find({ role: "list item", name: "Keeps the PC awake" });
  });

  await t.test("the row's switch moves it between On and Off, and follows the command line", async () => {
    await ui.press(switchOf("stay-awake"));
    await untilUnder(ui, "stay-awake", "Off");
    assert.equal((await shown("stay-awake")).group, "off");
    await w.ok("plugin", "on", "stay-awake");
    await untilUnder(ui, "stay-awake", "On");
    assert.ok(await isChecked(ui, switchOf("stay-awake")));
    await ui.press({ role: "check box", name: "stay-awake" });
    await untilUnder(ui, "stay-awake", "Off");
  });

  await t.test("a folder that is copied in shows up, with each Allow line whole and as text", async () => {
    place(w, "marked", { description: "<b>a</b> && b", ...runs("echo", "<b>&&</b>", "x".repeat(600), "\u202Eend") });
    await ui.press(inRow("marked", "Review"));
    await ui.find(DIALOG);
    const expected = (await shown("marked")).allowLines;
    assert.match(expected.at(-1), /^Runs a command: echo .*<b>&&<\/b>.*x{600}.*202E/);
    assert.deepEqual((await labels(ui, { role: "list", within: DIALOG })), expected);
    assert.ok((await ui.box({ role: "label", ...inDialog(/x{600}/) })).height > 150, "the long line wraps");
    await ui.find({ role: "label", name: "<b>a</b> && b" });
  });

  await t.test("Allow is refused if the plugin changed while the dialog was open", async () => {
    place(w, "marked", runs("echo", "other"));
    await respond(ui, "Allow");
    await ui.find("Nothing Was Allowed");
    await answer(ui, "Close");
    assert.equal((await shown("marked")).group, "needs-you");
    await ui.press(inRow("marked", "Review"));
    await ui.find(inDialog("Runs a command: echo other"));
    await answer(ui, "Allow");
    await untilUnder(ui, "marked", "On");
  });

  await t.test("an edit that asks for more needs Allow again", async () => {
    place(w, "marked", setsEnv({ MY_FLAG: "1" }));
    await untilUnder(ui, "marked", "Needs You");
    await ui.find({ role: "list item", name: "Changes settings Claude starts with: MY_FLAG" });
  });

  await t.test("a plugin with code says so in its row, its detail and the dialog", async () => {
    place(w, "coded", { permissions: ["events", "code"], main: "index.mjs" }, { "index.mjs": "export default () => {};\n" });
    await ui.find(inRow("coded", "has code"));
    await ui.find("2 need you");
    await ui.press(inRow("coded", "Review"));
    await ui.find(inDialog(/has code/));
    assert.equal((await lines(ui, DIALOG)).at(-1), "Runs its own code — trust it like any program you install");
    await answer(ui, "Cancel");
    assert.equal((await ui.all({ role: "label", name: "has code" })).length, 2);
  });

  await t.test("See why leads to the field that is wrong", async () => {
    place(w, "wrong", { permissions: ["launch.args"], launch: { args: [] } });
    await ui.press(inRow("wrong", "See Why"));
    await ui.find("Problems");
    await ui.find({ role: "list item", name: /launch\.args: must be a non-empty array of strings/ });
  });

  await t.test("Remove asks first, and deletes the files", async () => {
    const folder = place(w, "doomed", keepsAwake);
    await pick(ui, "doomed");
    await ui.press("Remove Plugin…");
    await ui.find(inDialog("Remove doomed?"));
    await ui.find(inDialog("Its files and its memory folder are deleted."));
    await answer(ui, "Cancel");
    assert.ok(fs.existsSync(folder));
    await ui.press("Remove Plugin…");
    await answer(ui, "Remove");
    await ui.gone(row("doomed"));
    await ui.gone("About doomed");
    await until(() => !fs.existsSync(folder));
  });

  await t.test("a narrow window shows the list or the detail", async () => {
    await pick(ui, "coded");
    await ui.resize(360, 700);
    await ui.press("Back");
    await pick(ui, "marked");
    await until(async () => {
      const { x, width } = await ui.box({ role: "push button", name: "Review and Allow…" });
      return width > 0 && x + width <= 360;
    });
  });
});
