import assert from "node:assert/strict";
import { test } from "node:test";
import { openWindow } from "../../support/desktop.mjs";
import { bash, script, tool, world } from "../../support/world.mjs";

test("Away mode is set up in the window, shows while it is on, and sums up", async (t) => {
  const w = await world(t);
  const ui = await openWindow(w);
  const id = await w.run(script(bash("node -e '<b>0'.length"), tool("Write", { file_path: "a.txt", content: "" }), bash("node -e '<b>0'.length"), bash("touch no")));
  await w.wait(id);
  await w.ok("answer", id, "allow");
  await w.wait(id);

  await ui.key("ctrl+shift+a");
  await ui.press("Add node -e '<b>0'.length");
  await ui.find(/code that the agent can edit/);
  await ui.press("_Add Add");
  await ui.find("Remove node -e '<b>0'.length");
  await ui.setText(/^End \(/, "2h");
  await ui.click({ role: "check box", name: "Keep Agents Moving" });
  await ui.find(/^Not on your list/);
  assert.match((await w.json("away", "status")).status, /^Away until \d/);
  await ui.key("Escape");

  await ui.press("I’m Back");
  await ui.find("1 edit allowed · 1 command allowed · 1 request left for you");
  await ui.press("Dismiss");
  await ui.gone("While You Were Away");
  assert.equal((await w.json("away", "status")).on, false);
});
