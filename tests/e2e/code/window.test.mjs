import assert from "node:assert/strict";
import { test } from "node:test";
import { openWindow } from "../../support/desktop.mjs";
import { say, world } from "../../support/world.mjs";
import { pick } from "../plugins-page/page.mjs";
import { card, tabTo } from "../window/helpers.mjs";
import { installCode, untilRecorded } from "./support.mjs";

test("a question is answered on its agent, by keyboard, and in its plugin's detail", async (t) => {
  const w = await world(t);
  const ui = await openWindow(w);
  await installCode(w, "gate", ["events", "ask"], `
    api.on("agent.finished", async ({ agent }) => {
      for (const question of ["Merge <b>it</b>?", "Tag it?", "Ship it?"]) await api.ask({ agentId: agent.id, question });
    });
    api.on("ask.answered", ({ ask }) => record(ask.question + " " + ask.answer));`, { description: "About gate" });
  await w.run(say("hi"), "--label", "lane a");
  await ui.find(card("lane a, Needs You: Merge <b>it</b>?"));
  await ui.key("ctrl+j");
  await ui.find({ role: "label", name: "Ship it?" });
  await ui.find("Question From gate");
  await tabTo(ui, "Approve");

  // The second Enter must not answer the next question.
  await ui.key("Return", "Return");
  await ui.find(card("lane a, Needs You: Tag it?"));

  await ui.click({ role: "list item", name: "Plugins" });
  await pick(ui, "gate");
  const within = { role: "panel", name: "gate" };
  await ui.find({ role: "label", name: "Tag it?", within });
  await ui.press({ name: "Reject", within });
  await ui.gone({ role: "label", name: "Ship it?", within });
  await w.ok("approve", (await w.json("asks"))[0].id);
  await ui.gone({ name: "Approve", within });
  assert.deepEqual(await untilRecorded(w, "gate", 3), ["Merge <b>it</b>? approve", "Ship it? reject", "Tag it? approve"]);
});
