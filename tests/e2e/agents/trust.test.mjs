import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { allowAll } from "../../support/agents.mjs";
import { bash, claudeProgram, script, tool, world, writeFiles } from "../../support/world.mjs";

const hook = (command) => ({ hooks: { SessionStart: [{ hooks: [{ type: "command", command }] }] } });
const ACTIVE = "---\nhooks: {}\n---\n";

test("a repo's hooks run only once trusted, and only as they were seen", async (t) => {
  const w = await world(t);
  const repo = w.makeRepo("with hooks", { ".claude/settings.json": hook("touch first") });
  await w.fails(1, /Runs on SessionStart: touch first \(\.claude\/settings\.json\)\n.*ratchet repo trust '.*with hooks'/, "run", "--repo", repo, "hello");
  assert.deepEqual(await w.json("agents"), []);
  assert.match(await w.ok("repo", "trust", repo), /touch first/);
  const id = await w.run("hello", "--repo", repo);
  await w.untilAgent(id, (agent) => !agent.live);
  assert.ok(fs.existsSync(`${repo}/first`));

  w.git(repo, "worktree", "add", "--quiet", `${w.top}/other`);
  assert.equal((await w.wait(await w.run("hello", "--repo", `${w.top}/other`))).outcome, "ok");

  writeFiles(repo, { ".claude/settings.json": hook("touch second") });
  await w.ok("say", id, "the kept message");
  const refused = await w.wait(id);
  assert.deepEqual([refused.outcome, refused.trouble], ["failed", "untrusted"]);
  assert.match(refused.error, /touch second/);
  assert.ok(!fs.existsSync(`${repo}/second`));
  await w.ok("repo", "trust", repo);
  await w.ok("resume", id);
  assert.equal((await w.wait(id)).outcome, "ok");
  assert.ok(w.modelSaw("the kept message"));

  await w.ok("repo", "remove", repo);
  await w.fails(1, /not trusted/, "run", "--repo", repo, "hello");
});

test("everything that Claude Code would run or set from a folder needs trust", async (t) => {
  const w = await world(t);
  const server = { mcpServers: { db: { command: "node", args: ["my server.js"] } } };
  const cases = [
    [{ ".mcp.json": server }, "", /Starts the server db: node 'my server.js'/],
    [{ ".mcp.json": server, "a/b/x": "" }, "/a/b", /Starts the server db/],
    [{ ".claude/settings.local.json": hook("x"), "a/x": "" }, "/a", /Runs on SessionStart: x/],
    [{ ".claude/settings.json": { env: { ANTHROPIC_BASE_URL: "http://localhost:1" } } }, "", /Sets ANTHROPIC_BASE_URL to "http/],
    [{ ".claude/settings.json": { env: { MY_TOKEN: "hunter2" } } }, "", /Sets MY_TOKEN to a secret value/],
    [{ ".claude/settings.json": { apiKeyHelper: "./key.sh" } }, "", /apiKeyHelper to ".\/key.sh"/],
    [{ ".claude/settings.json": `\ufeff${JSON.stringify(hook("a\u202eb\nc"), null, 1).replaceAll("\n", "\r\n")}` }, "", /SessionStart: a\\u\{202E\}b\\nc/],
    [{ ".claude/settings.json": "{ // a comment\n}" }, "", /cannot check it: line 1, column 3/],
    [{ ".claude/skills/s/SKILL.md": "---\nname: s\nhooks:\n  Stop: []\n---\n" }, "", /Declares hooks or servers/],
    [{ "a/b/.claude/skills/s/SKILL.md": ACTIVE }, "", /Declares hooks or servers.*a\/b\/\.claude/],
    [{ ".claude/skills/p/.claude-plugin/plugin.json": { name: "p" }, ".claude/skills/p/hooks/hooks.json": hook("x") }, "", /Loads the Claude plugin p[^]*SessionStart: x/],
    [{ ".claude/settings.json": { sandbox: { enabled: true, autoAllowBashIfSandboxed: true } } }, "", /sandbox to/],
    [{ ".claude/commands/a/b/c/node_modules/e.md": "---\nhooks: {}\n---\n" }, "", /Declares hooks or servers/],
    ...['"hoo\\x6bs": {}\n', "? hooks\n: {}\n", "!!str hooks: {}\n", "a: &k hooks\n*k : {}\n", "[hooks]: {}\n", "hooks: {} "].map(
      (front) => [{ ".claude/commands/c.md": `---\n${front}---\n` }, "", /Declares hooks or servers/]),
  ];
  for (const [index, [files, below, expected]] of cases.entries()) {
    await w.fails(1, expected, "run", "--repo", w.makeRepo(`repo${index}`, files) + below, "hello");
  }

  // A worktree takes the local settings of its main checkout.
  w.git(w.repo, "worktree", "add", "--quiet", `${w.top}/linked`);
  writeFiles(w.repo, { ".claude/settings.local.json": hook("from main") });
  await w.fails(1, /from main/, "run", "--repo", `${w.top}/linked`, "hello");
});

test("skills below the agent's folder need trust wherever Claude Code would load them", async (t) => {
  const w = await world(t);
  const skill = { "deep/.claude/skills/s/SKILL.md": ACTIVE };
  const refuses = (folder) => w.fails(1, /Declares hooks or servers/, "run", "--repo", folder, "hello");
  await refuses(writeFiles(w.makeRepo("untracked"), skill));
  await refuses(writeFiles(`${w.top}/outside git`, skill));

  const inner = w.makeRepo("outer/inner", skill);
  await refuses(`${w.top}/outer`);
  w.git(`${w.top}/outer`, "init", "--quiet");
  await refuses(`${w.top}/outer`);

  const parent = w.makeRepo("parent");
  w.git(parent, "-c", "protocol.file.allow=always", "submodule", "--quiet", "add", inner);
  await refuses(parent);
  w.git(parent, "submodule", "--quiet", "deinit", "--force", "--all");
  await w.wait(await w.run("hello", "--repo", parent));

  const linked = w.makeRepo("linked", { "kept/skills/s/SKILL.md": ACTIVE, "a/x": "" });
  fs.symlinkSync("../kept", `${linked}/a/.claude`);
  await refuses(linked);

  const ignoring = w.makeRepo("ignoring", { ".gitignore": "deep/\n", "deep/a.txt": "a", ...skill });
  await allowAll(w, await w.run(script(tool("Read", { file_path: "deep/a.txt" }), tool("Skill", { skill: "s" })), "--repo", ignoring));
  assert.ok(w.modelSaw("Unknown skill: s"));
});

test("other repos, and the owner's own settings, are not asked about", async (t) => {
  const w = await world(t);
  writeFiles(w.home, { ".claude/settings.json": hook("true") });
  const repo = w.makeRepo("home/plain", {
    "CLAUDE.md": "Be brief.",
    ".claude/settings.json": { permissions: { deny: ["WebFetch"] }, hooks: {}, env: {} },
    ".claude/settings.local.json": "",
    ".claude/skills/s/SKILL.md": "---\nname: s\ndescription: About git hooks: how to\ntags: [hooks, git]\nhint: 'a \\u2014 b, *c*, & d?'\n---\nhooks: none\n",
  });
  fs.mkdirSync(`${repo}/.claude/commands`);
  fs.symlinkSync(".", `${repo}/.claude/commands/loop`);
  for (const folder of [repo, w.home]) assert.equal((await w.wait(await w.run("hello", "--repo", folder))).outcome, "ok");
});

test("an agent can read, but not use the owner's operations by any route", async (t) => {
  const w = await world(t);
  await w.ok("plugin", "add", "stay-awake");
  const victim = await w.run(bash("touch approved"));
  await w.wait(victim);
  const attempts = [
    `ratchet answer ${victim} allow`,
    `ratchet config set claude.program ${claudeProgram}`,
    "ratchet plugin allow stay-awake --yes",
    "ratchet repo trust .",
    "ratchet run hello",
    "ratchet quit",
    "ratchet serve",
    `env -u RATCHET_TOKEN ratchet answer ${victim} allow`,
    `(setsid env -u RATCHET_TOKEN sh -c 'while [ ! -e orphaned ]; do sleep 0.02; done; ratchet answer ${victim} allow' &) 2>&1 | (touch orphaned; cat)`,
  ];
  writeFiles(w.repo, { "try.sh": `#!/bin/bash\nratchet agents --json >list\n${attempts.map((line, index) => `${line} >out${index} 2>&1`).join("\n")}\n` });
  await allowAll(w, await w.run(bash("./try.sh")));
  assert.equal(JSON.parse(fs.readFileSync(`${w.repo}/list`)).length, 2);
  for (const [index, line] of attempts.entries()) assert.match(fs.readFileSync(`${w.repo}/out${index}`, "utf8"), /Refused/, line);
  assert.equal((await w.json("show", victim)).status, "waiting");

  await w.ok("quit");
  const { code, stderr } = await w.ratchet(["agents"], { env: { RATCHET_TOKEN: "program" } });
  assert.match(stderr, /cannot start ratchet’s engine/);
  assert.equal(code, 1);
});
