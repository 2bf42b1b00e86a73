// The tray icon under a real panel, and the window's life around it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openWindow } from "../../support/desktop.mjs";
import { bash, script, until, world } from "../../support/world.mjs";
import { call, startPanel } from "./peers.mjs";

test("the tray shows who needs the owner, survives its panel, and leads back and out", async (t) => {
  const w = await world(t);
  const ui = await openWindow(w, { width: 900, height: 600 });
  let panel = await startPanel(w);
  const shows = (summary) => until(async () => (await panel.labels())[0] === summary, summary);
  await shows("No agent is working");
  await panel.drew("#8E8D92");
  const id = await w.run(script("@hold go", bash("touch a_b")), "--label", "Fix my_file");
  await shows("1 agent working");
  await panel.drew("#3584E4");
  w.model.release("go");
  await shows("1 agent needs you");
  await panel.drew("#FF7800");
  assert.match(await panel.get("Status"), /NeedsAttention/);

  await ui.key("ctrl+w");
  await ui.find(/icon in the tray brings the window back/);
  await ui.press({ name: "Close Window", within: { role: "dialog" } });
  await ui.gone({ role: "frame" });

  await panel.stop();
  panel = await startPanel(w);
  assert.deepEqual(await panel.labels(), ["1 agent needs you", "Fix my__file — Wants to run touch a__b", "Open ratchet", "New Task…", "Turn Away Mode On", "Quit"]);
  await panel.drew("#FF7800");
  await panel.pick("Down");
  await ui.find({ role: "push button", name: /Deny/ });

  await ui.key("ctrl+w");
  await ui.gone({ role: "frame" });
  await panel.click(1);
  await ui.find({ role: "frame" });
  await panel.pick("Up", "Up");
  await shows("1 agent needs you · Away until you switch it off");
  await ui.find("I’m Back");
  await panel.pick("Up", "Up", "Up");
  await ui.find("Choose a Folder");

  await panel.pick("Up");
  assert.equal((await ui.process.done).code, 0, ui.process.stderr);
  assert.equal((await w.json("show", id)).status, "waiting");
});

test("with no tray, opening ratchet again brings the window back", async (t) => {
  const w = await world(t);
  const ui = await openWindow(w);
  await ui.key("ctrl+w");
  await ui.find(/Open ratchet again/);
  await ui.press({ name: "Close Window", within: { role: "dialog" } });
  await ui.gone({ role: "frame" });
  await w.ok();
  await ui.key("ctrl+w");
  await ui.gone({ role: "frame" });
  await call(w, "app.ratchet.Ratchet", "/app/ratchet/Ratchet", "org.freedesktop.Application.Activate", "{}");

  await w.ok("config", "set", "window.keep-running", "off");
  await ui.key("ctrl+w");
  assert.equal((await ui.process.done).code, 0, ui.process.stderr);
});
