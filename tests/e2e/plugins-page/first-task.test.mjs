// The main job from end to end, with nothing but the window.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { bash, say, script, world, writeFiles } from "../../support/world.mjs";
import { card, startTask } from "../window/helpers.mjs";
import { add, answer, DIALOG, inRow, lines, openPage, pluginFile, untilUnder, WAITING } from "./page.mjs";

test("the owner adds a plugin, allows it, and sees it at work on an agent", async (t) => {
  const w = await world(t);
  const folder = writeFiles(`${w.top}/my plugin`, pluginFile("greeter", {
    permissions: ["launch.env", "events", "card.note"],
    launch: { env: { GREETING: "hello from the plugin" } },
    reactions: [{ on: "agent.finished", do: "note", text: "checked {branch}" }],
  }));
  const ui = await openPage(w);

  await add(ui, "Folder…", folder);
  await ui.find(inRow("greeter", WAITING));
  await ui.gone(DIALOG);
  await ui.click({ role: "push button", name: "Review and Allow…" });
  await ui.find(DIALOG);
  assert.deepEqual(await lines(ui, DIALOG), [
    "Changes settings Claude starts with: GREETING",
    "Reacts when agents start, wait or finish",
    "Shows notes on agent cards",
  ]);
  await answer(ui, "Allow");
  await untilUnder(ui, "greeter", "On");

  await ui.key("alt+1");
  await startTask(ui, w.repo, script("Write the greeting", bash("printenv GREETING > greeting.txt"), say("The greeting is written.")));

  await ui.find("Run This Command?");
  const [{ cwd }] = await w.json("agents");
  assert.ok(!fs.existsSync(`${cwd}/greeting.txt`));
  await ui.press("Allow");

  await ui.find({ name: /checked write-the-greeting/, within: card(/Write the greeting/) });
  await ui.find({ name: /The greeting is written\./, within: card(/Write the greeting/) });
  assert.equal(fs.readFileSync(`${cwd}/greeting.txt`, "utf8"), "hello from the plugin\n");
});
