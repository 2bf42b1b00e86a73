// Where a notification leads, and what a late one does.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { openWindow } from "../../support/desktop.mjs";
import { install } from "../../support/plugins.mjs";
import { bash, say, script, until, world } from "../../support/world.mjs";
import { call, startDunst, startInBackground, startPeer } from "./peers.mjs";

const SERVER = ["org.freedesktop.Notifications", "/org/freedesktop/Notifications"];

test("a click opens the agent, which is then not told of; an alert opens Plugins", async (t) => {
  const w = await world(t);
  const ui = await openWindow(w, { width: 900, height: 600 });
  const dunst = await startDunst(w);
  await ui.key("alt+2");
  const id = await w.run(script(bash("touch first"), bash("touch second"), "@hold end"), "--label", "Watched");
  await dunst.next();
  await dunst.click();
  await ui.find({ role: "push button", name: /Deny/ });
  await ui.key("shift");
  await w.ok("answer", id, "allow");
  await w.untilAgent(id, ({ pending }) => pending[0]?.input.command === "touch second");

  await w.ok("config", "set", "notify.finished", "off");
  await install(w, { name: "flaky", permissions: ["events", "run"], reactions: [{ on: "agent.finished", do: "run", command: ["false"] }] });
  await Promise.all([1, 2, 3].map(() => w.run(say("Hi."))));
  const alert = await dunst.next();
  assert.deepEqual([alert.title, alert.body], ["flaky", "Plugin flaky turned off: it failed 3 times"]);
  await dunst.click();
  await ui.find(/^Turned off: failed 3 times/);

  await w.ok("config", "set", "notify.finished", "on");
  await w.ok("answer", id, "allow");
  w.model.release("end");
  assert.equal((await dunst.next()).title, "Watched · shop");
});

test("a click that comes after the answer does nothing", async (t) => {
  const w = await world(t);
  await startInBackground(w);
  await startPeer(w, SERVER[0], "/usr/bin/python3", ["-m", "dbusmock", "--template", "notification_daemon", "--parameters", '{"capabilities": "body actions"}']);
  const calls = (method) => call(w, ...SERVER, "org.freedesktop.DBus.Mock.GetMethodCalls", method);
  const invoke = (number, button) => call(w, ...SERVER, "org.freedesktop.DBus.Mock.EmitSignal", SERVER[0], "ActionInvoked", "us", `[<uint32 ${number}>, <'${button}'>]`);
  const id = await w.run(script(bash("touch first"), bash("touch second")));
  await until(async () => (await calls("Notify")).includes("touch first"));
  await w.ok("answer", id, "deny");
  await until(async () => (await calls("Notify")).includes("touch second"));
  assert.match(await calls("CloseNotification"), /<(uint32 )?1>/);
  await invoke(1, "yes");
  await invoke(2, "no");
  await w.untilAgent(id, ({ status }) => status === "done");
  assert.deepEqual(fs.readdirSync(w.repo).sort(), [".git", "README.md"]);
});
