import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { until, world, writeFiles } from "../../support/world.mjs";
import { addOrigin, commit, read, worktreesOf } from "../worktrees/support.mjs";
import { answer, choose, diffShows, openPage, openReview, row } from "./support.mjs";

const numbered = (word) => Array.from({ length: 30 }, (_, i) => `${word} ${i + 1}\n`).join("");

test("the Worktrees page", async (t) => {
  const w = await world(t);
  const repo = w.makeRepo("a&b <i>", { "cart.js": numbered("item"), "gone.txt": "Bye\n", "old.txt": numbered("name") });
  const { origin } = addOrigin(w, repo);
  const trees = worktreesOf(w, repo);
  const [work, risky, lost] = ["work", "r<b>&isky", "lost"].map(trees.add);
  w.git(work, "mv", "old.txt", "new.txt");
  fs.rmSync(`${work}/gone.txt`);
  commit(w, work, { "cart.js": numbered("item").replace("item 2\n", "thing 2\n") });
  writeFiles(work, { "logo.png": Buffer.from([137, 80, 0, 1]) });
  writeFiles(risky, { "notes.txt": "Only here\n" });
  fs.rmSync(lost, { recursive: true });
  writeFiles(w.bin, { gh: '#!/bin/sh\n[ "$2" = list ] || echo https://example.com/pull/1\n', editor: `#!/bin/sh\nprintf %s "$1" > ${w.top}/opened\n` });
  const ui = await openPage(w);
  await w.ok("repo", "add", repo);
  const drafts = async () => (await trees.json("comments", "work")).map(({ file, line, old, text }) => [file, line, old, text]);

  await t.test("shows a project that is added meanwhile", async () => {
    await ui.find("a&b <i>");
    await ui.find(row("work"));
  });

  await t.test("reviews renamed, deleted and binary files by keyboard", async () => {
    await openReview(ui, "work");
    await ui.find("4 Changed Files");
    await diffShows(ui, /item 2\n.*thing 2/);
    await ui.key("Down");
    await diffShows(ui, /Bye/);
    await ui.key("ctrl+Next");
    await ui.find("Binary file");
    await ui.key("ctrl+Next");
    await ui.find("Renamed, with no other change");
    await ui.find(row("old.txt → new.txt, renamed"));
  });

  await t.test("keeps comments as they are typed, and drops blank ones", async () => {
    await ui.click(row("cart.js, modified"));
    await diffShows(ui, /thing 2/);
    await ui.key("ctrl+End", "Up", "Up", "Up", "Up", "Return");
    await ui.find("Comment on removed line 2");
    await ui.type("Why?");
    await ui.key("Escape", "Down", "Return");
    await ui.find("Comment on line 2");
    await ui.key("Escape");
    await ui.gone("Comment on line 2");
    await ui.key("Return");
    await ui.type("A better name");
    await ui.key("alt+Left");
    await ui.find(row("work"));
    assert.deepEqual(await drafts(), [["cart.js", 2, true, "Why?"], ["cart.js", 2, false, "A better name"]]);
  });

  await t.test("says when a comment's line has changed", async () => {
    await openReview(ui, "work");
    assert.equal(await ui.text("Comment on line 2"), "A better name");
    writeFiles(work, { "cart.js": numbered("item").replace("item 2\n", "product 2\n"), "a.txt": "First\n" });
    await ui.key("F5");
    await ui.find("5 Changed Files");
    await diffShows(ui, /product 2/);
    assert.equal(await ui.text("Comment on line 2, which has changed since"), "A better name");
    await ui.press("Delete Comment");
    await ui.find("1 Comment");
    assert.deepEqual(await drafts(), [["cart.js", 2, true, "Why?"]]);
    await ui.press("Back");
  });

  await t.test("commits, updates, pushes and opens a pull request", async () => {
    await choose(ui, "work", "Commit…");
    await ui.setText("Message", "Add the logo");
    fs.writeFileSync(`${repo}/.git/hooks/pre-commit`, '#!/bin/sh\nrm "$0"; exit 1', { mode: 0o755 });
    await answer(ui, "Commit All Changes?", "Commit");
    await answer(ui, "Cannot Commit", "Commit");
    await ui.find({ name: /^2 ahead of main · made outside/, within: row("work") });
    commit(w, repo, { "more.txt": "More\n" });
    await choose(ui, "work", "Update From Base");
    await ui.find({ name: /^3 ahead of main/, within: row("work") });
    assert.equal(read(work, "more.txt"), "More\n");
    await choose(ui, "work", "Open Pull Request…");
    await answer(ui, /Pull Request for “work”/, "Open");
    await until(() => w.git(origin, "branch", "--list", "work") !== "");
    assert.match(w.git(origin, "log", "--format=%s", "work"), /^Add the logo$/m);
  });

  await t.test("opens a worktree in the owner's editor", async () => {
    await w.ok("config", "set", "open.editor", "editor");
    await choose(ui, "work", "Open in Editor");
    await until(() => fs.existsSync(`${w.top}/opened`) && read(w.top, "opened") === work);
  });

  await t.test("removes unsaved work only when told twice, and says where it went", async () => {
    for (const label of ["Cancel", "Save and Remove"]) {
      assert.ok(fs.existsSync(`${risky}/notes.txt`));
      await choose(ui, "r<b>&isky", "Remove…");
      await answer(ui, "Remove “r<b>&isky”?", "Remove");
      await ui.find(/untracked files: notes.txt/);
      await answer(ui, "Remove Anyway?", label);
    }
    const [ref] = /refs\/[^\s']+/.exec(await ui.text(await until(async () => (await ui.all("To Copy"))[0])));
    assert.equal(w.git(repo, "show", `${ref}:notes.txt`), "Only here");
    await answer(ui, "Work Saved", "Close");
    await ui.gone(row("r<b>&isky"));
  });

  await t.test("removes a worktree that was deleted by hand", async () => {
    await ui.find({ name: /Its folder is gone/, within: row("lost") });
    await choose(ui, "lost", "Remove…");
    await answer(ui, "Remove “lost”?", "Remove");
    await ui.gone(row("lost"));
  });

  await t.test("reviews the main checkout in a narrow window, to the end of a long list", async () => {
    writeFiles(repo, Object.fromEntries(Array.from({ length: 260 }, (_, i) => [`many/${100 + i}.txt`, `File ${100 + i}\n`])));
    await ui.resize(360, 760);
    await ui.click(row("Main Checkout"));
    await ui.find("260 Changed Files");
    await ui.find("Uncommitted changes");
    await until(async () => (await ui.key("End"), /File 359/.test(await ui.text("Diff"))));
    await ui.key("Return", "Return");
    await ui.find("Comment on line 1");
  });
});
