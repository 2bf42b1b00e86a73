// Makes the stored home of today's formats, by using the build of `scripts/test` as an owner would.
// stored.test.mjs expects the same story of every such home.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import { keeperOf } from "../../support/agents.mjs";
import { openWindow } from "../../support/desktop.mjs";
import { install, publish } from "../../support/plugins.mjs";
import { build, root } from "../../support/process.mjs";
import { bash, say, script, tool, until, writeFiles } from "../../support/world.mjs";
import { lines } from "../budget/repo.mjs";
import { manifest, skill } from "../catalogs/support.mjs";
import { installCode, untilAsked } from "../code/support.mjs";
import { installFile, rule } from "../codework/support.mjs";
import { enterNamespaces, mount } from "../faults/mounts.mjs";
import { pair, startNtfy, turnOn } from "../phone/support.mjs";
import { card } from "../window/helpers.mjs";
import { createWorld, fixturePath, pack, todaysNumber } from "./fixture.mjs";

const PIXEL = Buffer.from("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4z8DwHwAFAAH/VscvDQAAAABJRU5ErkJggg==", "base64");

// A private key, Claude Code's own words, and git's samples.
const LEFT_OUT = /phone-certificate\.pem$|\/cache\/(?!allowed-commands)|\/hooks\/.*\.sample$|\/\.git\/(description|info\/exclude)$/;

async function addProject(w) {
  const repo = w.makeRepo("shop", { "cart.py": lines(5), ".claude/settings.json": { hooks: { SessionStart: [{ hooks: [{ type: "command", command: "true" }] }] } } });
  await w.ok("-C", repo, "init");
  w.git(repo, "add", "--all");
  w.git(repo, "commit", "--quiet", "--message=Set a budget");
  await w.ok("repo", "trust", repo);
  await w.ok("repo", "set", repo, "setup", "echo Ready");
  await w.ok("config", "set", "claude.model", "haiku");
  return repo;
}

async function addAgents(w, repo) {
  const run = (label, prompt, ...flags) => w.run(prompt, "--repo", repo, "--label", label, ...flags);
  const cart = await run("Cart", script(bash("touch total.py"), say("Added the total.")), "--worktree", "cart", "--image", `${writeFiles(w.top, { "pixel.png": PIXEL })}/pixel.png`);
  await w.wait(cart);
  await w.ok("answer", cart, "always");
  const { cwd } = await w.wait(cart);
  writeFiles(cwd, { "total.py": "total = 0\n" });
  await w.ok("-C", cwd, "grant", "+7", "--reason", "The total");
  await w.ok("worktree", "comment", "cart", "total.py:1", "Why zero?", "--repo", repo);

  await w.ok("away", "allow", "make test");
  await w.ok("away", "on");
  const old = await run("Old", script(tool("Write", { file_path: "notes.txt", content: "Notes\n" }), say("Wrote notes.")));
  await w.untilAgent(old, ({ status }) => status === "done");
  await w.ok("away", "off");
  await w.ok("archive", old);
  for (const id of [cart, old]) await w.untilAgent(id, ({ live }) => !live);
  return cart;
}

async function addPlugins(w) {
  await w.ok("plugin", "add", publish(w, { name: "noter", version: "1.2.0", permissions: ["events", "card.note"], reactions: [{ on: "agent.finished", do: "note", text: "Seen on {branch}" }] }));
  await w.ok("plugin", "allow", "noter", "--yes");
  await installCode(w, "asker", ["events", "ask"], `
  record(api.settings);
  api.on("agent.finished", async ({ agent }) => {
    if (agent.label === "Cart") for (const question of ["Ship it?", "Tell the team?"]) await api.ask({ agentId: agent.id, question });
  });
  const hear = (what) => (fs.existsSync(api.dataDir + "/deaf") ? new Promise(() => {}) : record(what));
  api.on("agent.permission", ({ agent }) => agent.label === "Cut off" && hear("agent.permission"));
  api.on("ask.answered", ({ ask }) => hear(ask.question + " " + ask.answer));`, { settings: { room: { type: "string", label: "Room" }, word: { type: "string", sensitive: true, label: "Word" } } });
  await w.ok("plugin", "set", "asker", "room", "general");
  assert.equal((await w.ratchet(["plugin", "set", "asker", "word", "-"], { input: "made-up" })).code, 0);
}

async function addOtherPlugins(w, repo) {
  await w.ok("catalog", "add", writeFiles(`${w.top}/shelf`, {
    ".claude-plugin/marketplace.json": { name: "shelf", plugins: [{ name: "skilled", source: "./skilled" }] },
    "skilled/plugin.json": manifest("skilled", { version: "2.0.0" }),
    "skilled/skills/work/SKILL.md": skill("work"),
  }));
  await w.ok("plugin", "add", "skilled@shelf");
  await w.ok("plugin", "allow", "skilled", "--yes");
  await install(w, { name: "resting", permissions: ["launch.env"], launch: { env: { RESTING: "1" } } });
  await w.ok("plugin", "off", "resting", "--project", repo);
  await w.ok("plugin", "move", "resting", "up");
  await w.ok("plugin", "off", (await installFile(w, "brief.ts", rule("brief", '"Be brief."'))).name);
  await w.ok("plugin", "add", publish(w, { name: "unreviewed" }));
}

async function addPhone(w) {
  const token = await pair(w, await turnOn(w), { name: "Pocket" });
  await w.ok("config", "set", "alerts.ntfy", (await startNtfy(w)).url);
  await w.ok("phone", "test");
  await w.ok("config", "set", "alerts.ntfy", "");
  await w.ok("phone", "off");
  return token;
}

async function addDraft(w, id) {
  const ui = await openWindow(w);
  await ui.click(card(/^Cart/));
  await ui.setText("Message", "And the tax");
  await until(() => fs.existsSync(`${w.ratchetHome}/drafts/${id}/draft.json`));
  await w.ok("quit");
  await ui.process.done;
}

// Ends as a power cut would: a prompt is open, and a plugin is owed an event and an answer.
async function cutOff(w, repo) {
  const deaf = `${w.ratchetHome}/plugin-data/asker/deaf`;
  fs.writeFileSync(deaf, "");
  await w.serve();
  const id = await w.run(bash("mkdir never"), "--repo", repo, "--label", "Cut off");
  await w.wait(id);
  await w.ok("approve", (await untilAsked(w, /Tell the team/)).id);
  await w.killEngine();
  process.kill(keeperOf(w, id).pid, "SIGSTOP");
  fs.rmSync(deaf);
  return () => process.kill(keeperOf(w, id).pid, "SIGCONT");
}

// Claude Code answers a check for idleness with a long text about its commands, which is cut out.
// The agent's record holds an offset into the log, past that.
function cutDescriptions(files, path) {
  const size = () => Buffer.byteLength(files[path].join("\n"));
  const record = path.replace("stream.jsonl", "agent.json");
  const before = size();
  files[path] = files[path].map((line) => line.replace(/^(\{"type":"control_response".*?),"response":\{"commands".*/, "$1}}"));
  files[record] = files[record].map((line) => line.replace(/(?<="offset" : )\d+/, (offset) => offset - before + size()));
}

const obstacle = enterNamespaces();
assert.ok(!obstacle, obstacle);
const target = fixturePath(todaysNumber());
assert.ok(!fs.existsSync(target), `${target} is there already, and stays as it is. Raise the version of the format that has changed.`);

const w = await createWorld();
try {
  // Run from here, ratchet stores no path of this PC.
  mount(`${w.top}/../prefix`, "--bind", `${build}/prefix`);
  w.program = fs.realpathSync(`${w.top}/../prefix/bin/ratchet`);
  await w.serve();
  const repo = await addProject(w);
  await addPlugins(w);
  const cart = await addAgents(w, repo);
  await addOtherPlugins(w, repo);
  const phoneToken = await addPhone(w);
  await w.ok("quit");
  await addDraft(w, cart);
  const carryOn = await cutOff(w, repo);
  const found = Object.assign({}, ...["home/.ratchet", "shop", "shelf"].map((folder) => pack(w, folder)));
  carryOn();

  const files = Object.fromEntries(Object.entries(found).filter(([path]) => !LEFT_OUT.test(path)));
  for (const path of Object.keys(files).filter((name) => name.endsWith("/stream.jsonl"))) cutDescriptions(files, path);
  const text = `${JSON.stringify({ facts: { phoneToken }, files }, null, 1)}\n`;
  for (const trace of [root, build, os.homedir() + "/", process.execPath, "PRIVATE KEY"]) assert.ok(!text.includes(trace), `The home holds ${trace}`);
  fs.writeFileSync(target, text);
  console.log(target);
} finally {
  await w.close();
}
