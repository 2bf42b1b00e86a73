import assert from "node:assert/strict";
import { test } from "node:test";
import { bash, say, script, until, world } from "../../support/world.mjs";
import { answer, button, openPage, openReview, row } from "../worktrees-page/support.mjs";
import { worktreesOf } from "../worktrees/support.mjs";
import { LOG, Repo, lines } from "./repo.mjs";

test("the size budget in the window", async (t) => {
  const w = await world(t);
  const repo = Repo.make(w, { "a.py": lines(100), "tests/t.py": lines(10) });
  repo.write({ "<b>&.py": lines(390) });
  repo.commit();
  const ui = await openPage(w);
  await w.ok("repo", "add", repo.folder);

  await t.test("sets one up", async () => {
    await ui.press(button("Set Up…"));
    await answer(ui, "Set Up a Size Budget?", "Set Up");
    await ui.find("Within budget: source 0 left, tests 0 left");
    assert.deepEqual(repo.config.ceilings, { source: 490, tests: 10 });
    repo.commit();
  });

  await t.test("shows groups, files near their cap and history, and grants", async () => {
    repo.write({ "a.py": lines(125) });
    await ui.press(button("Refresh"));
    await ui.click({ role: "label", name: "Over budget: source 25 over, tests 0 left" });
    await ui.find("515 of 490 lines · 25 over");
    await ui.find(/^Size over its commits: from 100 on .* to 515 now$/);
    await ui.find("<b>&.py");
    await ui.find("390 of 400 lines · 10 left");
    await ui.press({ role: /button/, name: /Grant Lines to source/ });
    await ui.setText({ role: "text", name: "Reason" }, "Checkout <flow>");
    await answer(ui, "Grant More Lines?", "Grant");
    await ui.find("515 of 515 lines · 0 left");
    await ui.find("source +25: Checkout <flow>");
    await ui.find(/Not committed yet$/);
    assert.equal(JSON.parse(repo.read(LOG)).by, repo.git("config", "user.name"));
  });

  await t.test("tightens, after showing what changes", async () => {
    repo.write({ "a.py": lines(60) });
    await ui.press(button("Tighten…"));
    await ui.find("source: 515 → 450");
    await answer(ui, "Tighten the Budget?", "Tighten");
    await ui.find("450 of 450 lines · 0 left");
    await until(async () => {
      await ui.key("Escape");
      return (await ui.all(button("Tighten…"))).length === 0;
    });
    await ui.find("Within budget: source 0 left, tests 0 left");
    repo.commit();
  });

  await t.test("flags a grant that the owner did not approve, in review", async () => {
    const tree = new Repo(w, worktreesOf(w, repo.folder).add("sly"));
    tree.write({ [LOG]: tree.read(LOG) + tree.read(LOG).replace("Checkout", "Forged") });
    await ui.press(button("Refresh"));
    await openReview(ui, "sly");
    await ui.find(/^A grant that you did not approve: source \+25 .*Forged <flow>$/);
  });

  await t.test("shows an agent's headroom and its ask, and Approve grants it", async () => {
    await ui.click(row("Agents"));
    const id = await w.run(script(bash("ratchet budget ask +7 --reason Seven"), say("Thanks.")), "--repo", repo.folder, "--worktree=asks");
    await ui.click({ role: "label", name: "Within budget: source 0 left, tests 0 left" });
    await ui.find("Grant 7 more lines to source (450 → 457)? Its reason: Seven");
    await ui.press(button("Approve"));
    await ui.find("Within budget: source 7 left, tests 0 left");
    assert.equal((await w.wait(id)).outcome, "ok");
    await ui.press(button("Review Changes"));
    await ui.press(/Merge…/);
    await ui.find({ name: /\n\nWithin budget: source 7 left/, within: { role: "dialog" } });
  });
});
