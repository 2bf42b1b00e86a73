import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { openWindow } from "../../support/desktop.mjs";
import { execute } from "../../support/process.mjs";
import { claudeProgram, until, world, writeFiles } from "../../support/world.mjs";
import { worktreesOf } from "../worktrees/support.mjs";
import { button, diffShows } from "./support.mjs";

test("where a new task works", async (t) => {
  const w = await world(t);
  const ui = await openWindow(w);
  const within = { name: "New Task", role: "dialog" };
  const agentNamed = (title) => until(async () => (await w.json("agents")).find((agent) => JSON.stringify(agent).includes(`"${title}"`)));

  // `steps` is how far down the choice is in Work In.
  async function fill(prompt, steps = 0) {
    await ui.key("ctrl+n");
    await ui.setText({ name: "Folder", within }, w.repo);
    await ui.setText({ name: "Prompt", within }, prompt);
    await ui.find({ name: "main", within });
    if (steps === 0) return;
    await ui.click({ role: "label", name: "Work In", within });
    await ui.key(...Array(steps).fill("Down"), "Return");
  }

  async function start(title) {
    await ui.press({ ...button("Start"), within });
    await ui.gone(within);
    return w.wait((await agentNamed(title)).id);
  }

  await t.test("in a new worktree by default, whose failed set-up shows its output and can be retried", async () => {
    await w.ok("repo", "set", w.repo, "setup", `echo Installing; test -e ${w.top}/mended && echo Made > made.txt`);
    await fill("Fix the cart");
    assert.equal(await ui.text({ name: "Branch", within }), "fix-the-cart");
    await ui.setText({ name: "Branch", within }, "main");
    await ui.press({ ...button("Start"), within });
    await ui.find(/The name “main” is taken/);
    await ui.setText({ name: "Branch", within }, "cart");
    const failed = await start("Fix the cart");
    assert.deepEqual([failed.branch, failed.outcome, w.requests.length], ["cart", "failed", 0]);
    await until(async () => /^Installing$/m.test(await ui.text("Set-Up Output")));
    assert.deepEqual(await ui.all(button("Resume")), []);
    writeFiles(w.top, { mended: "" });
    await ui.press("Retry");
    await w.untilAgent(failed.id, ({ outcome }) => outcome === "ok");
    assert.ok(!fs.existsSync(`${w.repo}/made.txt`));

    await ui.press("Review Changes");
    await diffShows(ui, /Made/);
    await ui.press("Back");
    await ui.find("Review Changes");
  });

  await t.test("in an existing worktree", async () => {
    await fill("Go on", 1);
    await ui.find("Has a worktree");
    assert.equal((await start("Go on")).cwd, (await worktreesOf(w, w.repo).show("cart")).path);
  });

  await t.test("from another base, with another model and mode", async () => {
    const choose = async (name, ...keys) => (await ui.click({ role: "label", name, within }), ui.key(...keys, "Return"));
    w.git(w.repo, "branch", "a-base", w.git(w.repo, "commit-tree", "-p", "HEAD", "-m", "Based", "HEAD^{tree}"));
    await fill("Elsewhere");
    await choose("Start From", "Home");
    await ui.find({ name: "a-base", within });
    await ui.press({ name: "Projects", within });
    await ui.press({ role: "menu item", name: w.repo });
    await choose("Model", "End");
    await choose("Permission Mode", "Down", "Down");
    const agent = await start("Elsewhere");
    assert.equal(w.git(agent.cwd, "log", "-1", "--format=%s"), "Based");
    assert.match(agent.model, /haiku/);
    assert.ok(w.modelSaw("Plan mode is active"));
  });

  await t.test("in the folder itself", async () => {
    await fill("Right here", 2);
    await ui.find("Beside your own changes");
    assert.equal((await start("Right here")).cwd, w.repo);
  });

  await t.test("in a conversation from a terminal", async () => {
    await execute(claudeProgram, ["-p", "Remember the word quince"], { cwd: w.repo, env: w.env });
    await fill("What was it", 3);
    await ui.find("One that you began in a terminal");
    await start("What was it");
    assert.ok(w.modelSaw("Remember the word quince") && w.modelSaw("What was it"));
  });
});
