import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { allowAll } from "../../support/agents.mjs";
import { bash, script, until, world } from "../../support/world.mjs";
import { read, stateOf } from "../worktrees/support.mjs";
import { answer, button, choose, diffShows, openPage, openReview, row } from "./support.mjs";

test("from the window: of three agents one gets a comment, two are merged and the third is handed its conflict", async (t) => {
  const w = await world(t);
  const repo = w.makeRepo("store", { "price.js": "const price = 1;\n" });
  const ui = await openPage(w);
  await ui.find("No Projects Yet");
  const start = (title, command) => w.run(script(title, bash(command)), "--repo", repo, "--worktree", "");
  const ids = await Promise.all([
    start("Raise the price", "echo 'const price = 2;' > price.js"),
    start("Write the docs", "printf 'Buy it.\\nPay latr.\\n' > docs.md"),
    start("Triple the price", "echo 'const price = 3;' > price.js && git commit -qam Triple"),
  ]);
  const [, docs, triple] = await Promise.all(ids.map((id) => allowAll(w, id)));
  await ui.find({ name: "Conflicts with triple-the-price", within: row("raise-the-price") });
  await ui.find({ name: /^1 ahead of main.*made by you/, within: row("triple-the-price") });
  await ui.find({ role: /button/, name: /^Write the docs/, within: row("write-the-docs") });

  await openReview(ui, "write-the-docs");
  await diffShows(ui, /Pay latr/);
  await ui.click(row("docs.md, added"));
  await ui.key("ctrl+End", "Return");
  await ui.setText("Comment on line 2", script("A typo.", bash("sed -i s/latr/later/ docs.md")));
  await ui.press(button("Send to Agent"));
  await until(() => w.modelSaw("`docs.md`, line 2:\n\n    +Buy it.\n    +Pay latr.\n\nA typo."));
  await ui.gone("Comment on line 2");
  await allowAll(w, docs.id);
  await diffShows(ui, /Pay later/);

  await ui.press(button("Merge…"));
  await answer(ui, "Merge “write-the-docs” Into “main”?", "Merge");
  await answer(ui, "Commit First?", "Continue");
  await ui.press(button("Remove…"));
  assert.equal(read(repo, "docs.md"), "Buy it.\nPay later.\n");
  await answer(ui, "Remove “write-the-docs”?", "Remove");
  await ui.find(row("raise-the-price"));
  await ui.gone(row("write-the-docs"));
  assert.ok(!fs.existsSync(docs.cwd));

  await choose(ui, "raise-the-price", "Squash and Merge…");
  await ui.setText("Message", "Charge two");
  await answer(ui, /^Squash/, "Squash");
  await answer(ui, "Commit First?", "Continue");
  await ui.find({ name: /^Merged into main/, within: row("raise-the-price") });
  assert.equal(w.git(repo, "log", "--format=%s"), "Charge two\nWrite the docs\nStart");

  await ui.find({ name: "Conflicts with main", within: row("triple-the-price") });
  const before = [stateOf(w, repo), stateOf(w, triple.cwd)];
  await choose(ui, "triple-the-price", "Merge…");
  await answer(ui, /^Merge/, "Merge");
  await ui.find(/conflicts with main in price.js. Nothing was merged/);
  assert.deepEqual([stateOf(w, repo), stateOf(w, triple.cwd)], before);
  await answer(ui, "The Changes Conflict", "Hand to Agent");
  await until(() => w.modelSaw("conflicts with `main` in:\n- `price.js`"));
  assert.ok(w.modelSaw("Triple the price"));
});
