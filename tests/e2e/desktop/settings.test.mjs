// The Settings page, against what the command line reads and sets.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { openWindow } from "../../support/desktop.mjs";
import { ratchetProgram } from "../../support/process.mjs";
import { until, world } from "../../support/world.mjs";
import { run } from "./peers.mjs";

test("the Settings page", async (t) => {
  const w = await world(t);
  const ui = await openWindow(w, { width: 900, height: 880 });
  const becomes = (key, value) => until(async () => (await w.ok("config", "get", key)).trim() === value, `${key} to be ${value}`);
  const toggle = (name) => ui.press({ role: "check box", within: { role: "list item", name } });
  const isOn = async (name) => (await ui.states({ role: "check box", within: { role: "list item", name } })).includes("checked");
  async function enter(name, text, key) {
    await ui.click({ role: "text", name });
    await ui.setText(name, text);
    await ui.key(key);
  }
  await ui.key("ctrl+comma");

  await t.test("saves a field on leaving it, and refuses a bad one", async () => {
    await enter("Program", " /bin/true ", "Tab");
    await becomes("claude.program", "/bin/true");
    await enter("Program", "/nowhere/claude", "Return");
    await ui.find("/nowhere/claude is not a program on this PC");
    await becomes("claude.program", "/bin/true");
    await w.ok("config", "set", "claude.program", "/bin/false");
    await until(async () => (await ui.text("Program")) === "/bin/false");
  });

  await t.test("picks the default mode", async () => {
    await ui.click({ role: "combo box", name: "Default Mode" });
    await ui.find("Plan First");
    await run(w, "xdotool", "key", "Down", "Return");
    await becomes("claude.mode", "acceptEdits");
  });

  await t.test("sets up, mutes and removes a project", async () => {
    const project = async () => (await w.json("repo", "list"))[0];
    await w.ok("repo", "add", w.makeRepo("a & b"));
    await toggle(/^a & b/);
    await until(async () => (await project()).notify === false);
    await ui.click((await ui.all({ role: "label", name: "a & b" }))[0]);
    await enter("Set-Up Command", "npm ci && make", "End");
    await w.ok("repo", "set", (await project()).path, "notify", "on");
    await until(() => isOn(/^a & b/));
    await ui.key("Return");
    await until(async () => (await project()).setup === "npm ci && make");
    await ui.press("Remove…");
    await ui.press({ name: "Remove", within: { role: "dialog" } });
    await until(async () => !(await project()));
  });

  await t.test("switches kinds of notifications, and quiet hours", async () => {
    assert.ok(await isOn(/^Plugin Alerts/));
    await toggle(/^Plugin Alerts/);
    await becomes("notify.plugin-alerts", "off");
    await w.ok("config", "set", "notify.quiet-hours", "23:30-6:00");
    await until(() => isOn(/^Quiet Hours/));
    await toggle(/^Quiet Hours/);
    await becomes("notify.quiet-hours", "off");
    await toggle(/^Quiet Hours/);
    await becomes("notify.quiet-hours", "23:30-6:00");
  });

  await t.test("starts at login", async () => {
    const entry = `${w.home}/.config/autostart/app.ratchet.Ratchet.desktop`;
    await toggle(/^Start at Login/);
    await until(() => fs.existsSync(entry));
    await run(w, "desktop-file-validate", entry);
    assert.ok(fs.readFileSync(entry, "utf8").includes(`Exec="${ratchetProgram}" --background`));
    await toggle(/^Start at Login/);
    await until(() => !fs.existsSync(entry));
  });
});
