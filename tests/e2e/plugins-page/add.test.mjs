// Add plugin, and updates.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:net";
import test from "node:test";
import { until, world, writeFiles } from "../../support/world.mjs";
import { add, answer, DIALOG, inDialog, inRow, keepsAwake, lines, openAdd, openPage, pick, pluginFile, release, runs, untilUnder, WAITING } from "./page.mjs";

test("plugins are added and updated in the window", async (t) => {
  const w = await world(t);
  const ui = await openPage(w);
  const version = async (name) => (await w.json("plugin", "show", name)).version;

  await t.test("a refused folder says why, and keeps what was typed", async () => {
    const folder = writeFiles(`${w.top}/my plugin é`, pluginFile("typed", { ...runs("echo", "a"), permissions: ["events"] }));
    await add(ui, "Folder…", folder);
    await ui.find(inDialog(/uses run without asking for it/));
    assert.equal(await ui.text("Folder Path"), folder);
    writeFiles(folder, pluginFile("typed", runs("echo", "a")));
    await ui.key("Return");
    await ui.gone(DIALOG);
    await ui.find(inRow("typed", WAITING));
    await ui.find(/^Version 0\.1\.0 · .*my plugin é/);
    assert.deepEqual(await ui.all("Check for Update"), []);
  });

  await t.test("a clone shows its progress, and Cancel ends it", async () => {
    const silent = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
    w.onClose(() => silent.close());
    await once(silent, "listening");
    const connected = once(silent, "connection");
    await add(ui, "Git Link…", `https://127.0.0.1:${silent.address().port}/slow.git`);
    const [socket] = await connected;
    await ui.find(inDialog(/^Cloning .*slow\.git/));
    await answer(ui, "Cancel");
    await until(() => socket.destroyed);
    assert.equal((await w.json("plugin", "list")).length, 1);
  });

  await t.test("each plugin of a pack waits for its own Allow, and a failing link is named", async () => {
    const links = [release(w, "first", keepsAwake), `file://${w.top}/missing`, release(w, "second", keepsAwake)];
    writeFiles(w.top, { "pack.json": { name: "team-pack", plugins: links.map((git) => ({ git })) } });
    await add(ui, "Pack…", `${w.top}/pack.json`);
    await ui.find(inDialog("Some Plugins Were Not Added"));
    await ui.find(inDialog(/\/missing/));
    await answer(ui, "Close");
    for (const name of ["first", "second"]) await ui.find(inRow(name, WAITING));
  });

  await t.test("a git link is cloned, and Check for update finds nothing new", async () => {
    await add(ui, "Git Link…", release(w, "linked", runs("echo", "one")));
    await ui.find("About linked");
    await ui.press("Review and Allow…");
    await ui.find(inDialog(/file:\/\/.*\/linked/));
    await answer(ui, "Allow");
    await ui.press("Check for Update");
    await ui.find("linked is already at 0.1.0");
  });

  await t.test("Check for updates installs nothing, and Update shows the changed line first", async () => {
    release(w, "linked", { ...runs("echo", "two"), version: "0.2.0" });
    await ui.press("Check for Updates");
    await ui.find(/^Checked today \d\d:\d\d$/);
    await ui.find(inRow("linked", /update 0\.2\.0 available/));
    await untilUnder(ui, "linked", "On");
    await ui.find({ role: "list item", name: "Runs a command: echo two" });
    assert.equal(await version("linked"), "0.1.0");
    await ui.press("Update to 0.2.0");
    await ui.find(/^Version 0\.2\.0 · /);
    await ui.gone("Runs a command: echo one");
  });

  const askForMore = async () => {
    await ui.press("Check for Update");
    await ui.press("Update to 0.3.0");
    await ui.find(inRow("linked", "Update 0.3.0 asks for more · still running 0.2.0"));
    await untilUnder(ui, "linked", "Needs You");
  };

  await t.test("Stay on drops an update that asks for more", async () => {
    release(w, "linked", { ...runs("echo", "two"), version: "0.3.0", permissions: ["events", "run", "launch.env"], launch: { env: { MY_FLAG: "1" } } });
    await askForMore();
    await ui.press("Stay on 0.2.0");
    await untilUnder(ui, "linked", "On");
    assert.equal(await version("linked"), "0.2.0");
  });

  await t.test("Review and allow shows the update's whole list, and switches to it", async () => {
    await askForMore();
    await ui.press("Review and Allow 0.3.0…");
    await ui.find(inDialog(/^Version 0\.3\.0/));
    assert.deepEqual(await lines(ui, DIALOG), ["Changes settings Claude starts with: MY_FLAG", "Reacts when agents start, wait or finish", "Runs a command: echo two"]);
    await answer(ui, "Allow");
    await untilUnder(ui, "linked", "On");
    assert.equal(await version("linked"), "0.3.0");
  });

  await t.test("a check that fails says why", async () => {
    fs.rmSync(`${w.top}/sources/first`, { recursive: true });
    await pick(ui, "first");
    await ui.press("Check for Update");
    await ui.find(inDialog("Cannot Check for Updates"));
    await ui.find(inDialog(/first/));
  });
});

test("a folder can be picked", async (t) => {
  const w = await world(t);
  const ui = await openPage(w);
  const folder = writeFiles(`${w.top}/picked`, pluginFile("picked", keepsAwake));
  await openAdd(ui, "Folder…");
  await ui.press("Browse");
  await ui.find("Choose a Plugin Folder");
  await ui.key("ctrl+l");
  await ui.type(`${folder}/`);
  await ui.press(/Select$/);
  await until(async () => (await ui.text("Folder Path")) === folder);
  await answer(ui, "Add");
  await ui.find(inRow("picked", WAITING));
});
