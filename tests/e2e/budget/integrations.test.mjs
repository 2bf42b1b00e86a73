import assert from "node:assert/strict";
import { test } from "node:test";
import { root } from "../../support/process.mjs";
import { bash, claudeProgram, say, script, world } from "../../support/world.mjs";
import { lines, Repo } from "./repo.mjs";

test("integrate adds its wiring once, and keeps what is there", async (t) => {
  const w = await world(t);
  const own = { hooks: [{ type: "command", command: "make" }] };
  const repo = await Repo.withBudget(w, { "AGENTS.md": "# Ours\r\n", ".claude/settings.json": { model: "m", hooks: { Stop: [own] } }, "d/a.py": "a" });
  const names = ["git", "merge", "claude", "cursor", "codex", "aider", "gemini"];
  for (const name of names) assert.match(await repo.at("d").ok("integrate", name), /^Wrote/);
  for (const name of names) assert.match(await repo.ok("integrate", name), /set up already/);
  const { model, hooks, permissions } = JSON.parse(repo.read(".claude/settings.json"));
  assert.deepEqual([model, hooks.Stop[0], hooks.Stop[1].hooks[0].command, permissions.deny], ["m", own, "ratchet check --hook", ["Bash(ratchet grant:*)"]]);
  assert.match(repo.read("AGENTS.md"), /^# Ours\r\n\r\n## Size budget\r\n/);
  assert.match(repo.read(".cursor/rules/ratchet.mdc"), /alwaysApply: true/);
  assert.equal(repo.read(".aider.conf.yml"), "test-cmd: ratchet check\nauto-test: true\n");

  repo.write({ "AGENTS.override.md": "Be brief.\n".repeat(4000), ".gemini/settings.json": { context: { fileName: ["CONTEXT.md"] } } });
  assert.match(await repo.ok("integrate", "codex"), /^Wrote AGENTS\.override\.md\n.*first 32 KiB/);
  assert.match(await repo.ok("integrate", "gemini"), /^Wrote CONTEXT\.md/);

  const theirs = { git: [".git/hooks/pre-commit", "#!/bin/sh\nmake\n", 1], aider: [".aider.conf.yml", "test-cmd: make\n", 1], claude: [".claude/settings.json", "{oops", 2] };
  for (const [name, [path, text, code]] of Object.entries(theirs)) {
    repo.write({ [path]: text });
    await repo.fails(code, new RegExp(path), "integrate", name);
    assert.equal(repo.read(path), text);
  }
  repo.write({ ".aider.conf.yml": "test-cmd: ratchet check\n" });
  await repo.fails(1, /auto-test: true/, "integrate", "aider");
  repo.write({ ".aider.conf.yml": "#test-cmd: ratchet check\n#auto-test: true\n" });
  assert.match(await repo.ok("integrate", "aider"), /^Wrote/);
  await repo.fails(2, /not one of/, "integrate", "emacs");
});

test("a check still refuses once the edit is committed, which is when aider runs it", async (t) => {
  const repo = await Repo.withBudget(await world(t));
  repo.write({ "b.py": lines(401, "b") });
  repo.commit();
  assert.deepEqual((await repo.check()).violations.map(({ target }) => target).sort(), ["file:b.py", "source"]);
});

test("the marketplace validates, and its plugin holds Claude Code to the budget", async (t) => {
  const w = await world(t);
  const plugin = `${root}/integrations/claude-code`;
  for (const folder of [root, plugin]) {
    const { code, stdout } = await w.spawn(claudeProgram, ["plugin", "validate", folder]).done;
    assert.equal(code, 0, stdout);
    assert.match(stdout, /Validation passed\n/);
  }
  const repo = await Repo.withBudget(w);
  const prompt = script(bash("echo x > b.py"), say("Done."));
  await w.spawn(claudeProgram, ["--plugin-dir", plugin, "--allowedTools=Bash", "-p", prompt], { cwd: repo.folder }).done;
  for (const text of ["ratchet budget -- source 100/100", "over budget -- source +1", "ratchet: REFUSED"]) assert.ok(w.modelSaw(text), text);
});
