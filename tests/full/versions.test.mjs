// The suite against the oldest and the newest Claude Code and git, which come from npm and conda-forge.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { root } from "../support/process.mjs";
import { claudePackage, claudeVersion, say, world, writeFiles } from "../support/world.mjs";
import { tool } from "./tools.mjs";

const OLDEST_CLAUDE = /OLDEST_VERSION "(.*)"/.exec(fs.readFileSync(`${root}/src/claude/install.c`, "utf8"))[1];

// What `claude --help` lists that a plugin may add. A new option has to be judged, and join this
// list or the guard's.
const HARMLESS = ["agent", "append-system-prompt", "autocompact", "ax-screen-reader", "betas", "brief", "debug", "debug-file",
  "disable-slash-commands", "disallowed-tools", "disallowedTools", "effort", "exclude-dynamic-system-prompt-sections", "fallback-model",
  "forward-subagent-text", "include-hook-events", "include-partial-messages", "json-schema", "max-budget-usd", "model", "name", "no-chrome",
  "prompt-suggestions", "strict-mcp-config", "system-prompt", "system-prompt-snapshot", "tools", "verbose"];

async function install(wanted, version) {
  const folder = `${root}/_build/claude/${version}`;
  await tool({}, "npm", "install", "--prefix", folder, "--ignore-scripts", "--omit=optional", "--no-audit", "--no-fund", wanted);
  return folder;
}

async function installClaude(version) {
  const folder = await install(`${claudePackage}@${version}`, version);
  const installed = `${folder}/node_modules/${claudePackage}`;
  return { folder, program: `${installed}/claude`, version: JSON.parse(fs.readFileSync(`${installed}/package.json`, "utf8")).version };
}

function runSuite(env, wanted) {
  const files = fs.readdirSync(`${root}/tests/e2e`, { recursive: true }).filter((name) => name.endsWith(".test.mjs")).map((name) => `${root}/tests/e2e/${name}`);
  return tool({ env: { ...process.env, ...env } }, process.execPath, `${root}/tests/support/runner.mjs`, ...files.filter(wanted));
}

const startsAgents = (file) => /\bw\.run\(|runThrough\(|claudeProgram/.test(fs.readFileSync(file, "utf8"));

for (const wanted of [OLDEST_CLAUDE, "latest"]) {
  test(`the suite passes with Claude Code ${wanted}`, async (t) => {
    const { folder, version } = await installClaude(wanted);
    if (version === claudeVersion) t.skip("It is the pinned one");
    else await runSuite({ TEST_CLAUDE: folder }, startsAgents);
  });
}

test("a Claude Code that would leave an agent working for ever is refused", async (t) => {
  const w = await world(t, { env: { RATCHET_CLAUDE: (await installClaude("2.1.199")).program } });
  assert.match((await w.wait(await w.run(say("Hello")))).error, /2\.1\.199 is too old/);
  assert.match((await w.ratchet(["doctor"])).stdout, /2\.1\.199 is too old/);
});

// These came as JavaScript. 2.0.0 names no version as it starts, and 1.0.60 has no --settings.
for (const version of ["2.0.0", "1.0.60"]) {
  test(`Claude Code ${version} is told to update`, async (t) => {
    const folder = await install(`@anthropic-ai/claude-code@${version}`, version);
    const w = await world(t, { env: { RATCHET_CLAUDE: `${folder}/node_modules/@anthropic-ai/claude-code/cli.js` } });
    Object.assign(w.env, { HTTPS_PROXY: w.model.url, NO_PROXY: "127.0.0.1" });
    assert.match((await w.wait(await w.run(say("Hello")))).error, /seems too old: ratchet needs/);
    assert.ok((await w.ratchet(["doctor"])).stdout.includes(`${version} is too old`));
  });
}

test("each option of the newest Claude Code is refused to plugins, or known to be harmless", async (t) => {
  const w = await world(t);
  const { stdout } = await w.spawn((await installClaude("latest")).program, ["--help"]).done;
  const options = stdout.match(/^ {2}(-[\w-]+, )*--[\w-]+/gm).join().match(/--[\w-]+/g);
  const passed = [];
  for (const option of options) {
    const folder = writeFiles(`${w.top}/adds`, { "ratchet-plugin.json": { name: "adds", version: "1.0.0", description: "Adds", permissions: ["launch.args"], launch: { args: [option] } } });
    const { stdout, stderr } = await w.ratchet(["plugin", "validate", folder]);
    if (!(stdout + stderr).includes(`${option} is refused`)) passed.push(option.slice(2));
  }
  assert.deepEqual(passed.sort(), HARMLESS);
});

for (const [name, wanted] of [["oldest", "git=2.38"], ["newest", "git"]]) {
  test(`worktrees and the size budget work with the ${name} git`, async () => {
    const folder = `${root}/_build/git-${name}`;
    if (!fs.existsSync(folder)) await tool({}, "micromamba", "create", "--yes", "--prefix", folder, "--channel", "conda-forge", wanted);
    await runSuite({ TEST_GIT: `${folder}/bin` }, (file) => /\/(worktrees|budget)\/(?!window)/.test(file));
  });
}
