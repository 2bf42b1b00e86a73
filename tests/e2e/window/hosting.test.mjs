import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { openWindow } from "../../support/desktop.mjs";
import { bash, claudeProgram, say, script, until, world, writeFiles } from "../../support/world.mjs";
import { card, startTask } from "./helpers.mjs";

test("a prompt that was open at kill -9 is answered in the next window", async (t) => {
  const w = await world(t);
  const first = await openWindow(w);
  await w.run(script("Survivor", bash("touch survived"), say("Still here.")));
  await first.find(card(/^Survivor, Needs You/));
  first.process.kill("SIGKILL");
  await first.process.done;

  const ui = await openWindow(w);
  await ui.click(card(/^Survivor, Needs You/));
  await ui.press("Allow");
  await ui.find(card("Survivor, Done: Still here."));
  assert.ok(fs.existsSync(`${w.repo}/survived`));
});

test("the window takes over from ratchet serve, is one to a home, and hands back", async (t) => {
  const w = await world(t);
  const engine = await w.serve();
  const starts = () => engine.stdout.match(/^ready/gm).length;
  const id = await w.run(script("Handed over", "@hold turn", say("Through.")));
  const headless = await w.ratchet([]);
  assert.deepEqual([headless.code, starts()], [2, 1]);
  assert.match(headless.stderr, /no display.*ratchet --help/);

  const ui = await openWindow(w);
  await ui.find(card(/^Handed over, Working/));
  const other = await openWindow(w, { env: { RATCHET_HOME: `${w.top}/other`, RATCHET_DEMO: "1" } });
  await other.find("Start Your First Agent");
  await other.find(/demo.*scripted/);
  await other.key("ctrl+j");
  await other.find("No agent needs you");
  assert.equal((await w.ratchet(["--background"])).code, 0);
  await ui.find(card(/^Handed over/));
  assert.ok(!(await ui.hasKeyboard()));
  assert.equal((await w.ratchet([])).code, 0);
  await until(() => ui.hasKeyboard());
  await other.key("ctrl+w");
  assert.equal((await other.process.done).code, 0);

  await ui.key("ctrl+q");
  assert.equal((await ui.process.done).code, 0);
  await until(() => starts() === 2);
  w.model.release("turn");
  assert.equal((await w.wait(id)).activity, "Through.");
});

test("with no Claude Code or no sign-in, the window says what to do", async (t) => {
  const w = await world(t, { env: { RATCHET_CLAUDE: undefined, ANTHROPIC_API_KEY: undefined } });
  writeFiles(w.ratchetHome, { "projects.json": "{ half" });
  const ui = await openWindow(w);
  await ui.find(/projects\.json/);
  await ui.press("Dismiss");
  await ui.gone(/projects\.json/);
  await ui.find(/^Claude Code was not found\. Install it/);
  writeFiles(w.bin, { claude: "#!/bin/sh\necho '2.1.99 (Claude Code)'\n" });
  await ui.press("Check Again");
  await ui.find(/^Claude Code 2\.1\.99 is too old/);
  fs.rmSync(`${w.bin}/claude`);
  fs.symlinkSync(claudeProgram, `${w.bin}/claude`);
  await ui.press("Check Again");
  await ui.find(/not signed in.*claude auth login/);
  await ui.gone("Claude Code Is Needed");
  await w.ok("quit");
  assert.equal((await ui.process.done).code, 0);
});

test("started from an app menu, it finds what the login shell finds", async (t) => {
  const w = await world(t, { env: { RATCHET_CLAUDE: undefined } });
  writeFiles(w.home, { ".profile": ". ~/.bashrc\n", ".bashrc": `echo Welcome\nPATH='${path.dirname(claudeProgram)}':$PATH\n` });
  const ui = await openWindow(w);
  await startTask(ui, w.repo, script("Found", say("By the shell.")));
  await ui.find(card("Found, Done: By the shell."));
});

test("an engine that cannot start says why", async (t) => {
  const w = await world(t);
  writeFiles(w.top, { "a file": "" });
  const ui = await openWindow(w, { env: { RATCHET_HOME: `${w.top}/a file/home` } });
  await ui.find({ role: "label", name: /a file/ });
  await ui.press("Close");
  assert.notEqual((await ui.process.done).code, 0);
  assert.match(ui.process.stderr, /^ratchet: .*a file/m);
});
