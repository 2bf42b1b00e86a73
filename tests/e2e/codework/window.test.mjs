import assert from "node:assert/strict";
import { test } from "node:test";
import { until, world, writeFiles } from "../../support/world.mjs";
import { add, DIALOG, inRow, openPage, WAITING } from "../plugins-page/page.mjs";
import { rule } from "./support.mjs";

test("a file is added in the window, and its options are edited in its detail", async (t) => {
  const w = await world(t);
  const ui = await openPage(w, { width: 1240, height: 900 });
  await add(ui, "CodeWork File…", `${writeFiles(w.top, { "style.ts": rule("style", "options.rule") })}/style.ts`);
  await ui.gone(DIALOG);
  await ui.find(inRow("style", WAITING));
  await w.ok("plugin", "allow", "style", "--yes");
  await ui.find(inRow("style", "On"));
  await ui.click({ role: "text", name: "Options, as a JSON object" });
  await ui.type('{"rule": "x"');
  await ui.key("Return");
  await ui.find(/^Type a JSON object/);
  await ui.type("}");
  await ui.key("Return");
  const stored = await until(async () => (await w.json("plugin", "show", "style")).settings[0].value);
  assert.equal(stored, '{"rule": "x"}');
});

test("the owner can stay on the allowed code of a plugin that a project declares", async (t) => {
  const w = await world(t);
  const repo = w.makeRepo("cloned", { ".codework/settings.json": { plugins: ["./facts.ts"] }, ".codework/facts.ts": rule("facts", '"first"') });
  await w.ok("repo", "add", repo);
  await w.ok("plugin", "allow", "facts", "--yes");
  writeFiles(repo, { ".codework/facts.ts": rule("facts", '"second"') });
  assert.equal((await w.json("plugin", "show", "facts")).group, "needs-you");
  const ui = await openPage(w, { width: 1240, height: 900 });
  await ui.click({ role: "label", ...inRow("facts", "facts") });
  await ui.press({ role: "push button", name: /^Stay on/ });
  await ui.find(inRow("facts", "On in cloned"));
});
