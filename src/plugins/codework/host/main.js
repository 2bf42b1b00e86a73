// The host of one agent's CodeWork plugins: node main.js PLAN. It sets them up, writes the files
// that Claude Code starts with, and then serves their tools. The engine keeps the time: if a
// plugin hangs or exits, it starts the host again without that one.
import fs from "node:fs";
import { createRequire } from "node:module";
import { makeContext, makeRunner } from "./context.js";
import { configure, importPlugin, installLoader, isSurelyOff, listLoads } from "./modules.js";
import { renderPrompt } from "./prompt.js";
import { Registry, SERVER } from "./registry.js";
import { captureOutput, describe, log, printed, report, running } from "./report.js";

/** @import { Load, Plan } from "./plan.js" */

const CLAUDE_TOOLS = { bash: "Bash", read: "Read", write: "Write", edit: "Edit", grep: "Grep", find: "Glob" };

/** @type {Plan} */
const plan = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const require = createRequire(import.meta.url);
const connection = require("./socket.cjs").acceptOne(plan.files.socket);
const registry = new Registry();
const context = makeContext(plan, registry);
const runner = makeRunner(context);

/** @param {string} plugin */
function checkSilent(plugin) {
  if (printed.has(plugin)) throw new Error(`it printed to stdout: ${printed.get(plugin)?.slice(0, 100)}`);
}

/** Runs a plugin's code. If that fails, the plugin is skipped. @param {string} plugin @param {() => Promise<void>} action */
async function attempt(plugin, action) {
  report("trying", { plugin });
  await running.run(plugin, action).catch((error) => report("failed", { plugin, text: describe(error) }));
}

/** Of two modules with one id, the later one wins. @param {Load[]} loads */
async function importAll(loads) {
  /** @type {Map<string, {load: Load, plugin: import("./sdk/index.js").Plugin}>} */
  const byId = new Map();
  for (const load of loads) {
    if (isSurelyOff(plan.steps, load)) {
      disclose(load, configure(plan.steps, { load }));
      continue;
    }
    await attempt(load.name, async () => {
      const plugin = await importPlugin(load);
      const earlier = byId.get(plugin.id)?.load.name;
      checkSilent(load.name);
      if (earlier) report("shadowed", { plugin: earlier, text: load.name });
      byId.delete(plugin.id);
      byId.set(plugin.id, { load, plugin });
    });
  }
  return ["tool", "prompt"].flatMap((kind) => [...byId.values()].filter(({ plugin }) => (plugin.kind ?? "tool") === kind));
}

/** A project's settings can change the owner's plugins without any Allow. @param {Load} load @param {ReturnType<typeof configure>} state */
function disclose({ name, isOwners }, { byProject, enabled }) {
  if (isOwners && byProject) report(enabled ? "configured" : "disabled", { plugin: name });
}

/** @param {Load[]} loads */
async function setUpAll(loads) {
  for (const { load, plugin } of await importAll(loads)) {
    const state = configure(plan.steps, { load, id: plugin.id, optIn: plugin.optIn });
    disclose(load, state);
    if (!state.enabled) {
      running.run(load.name, log, `Not set up: ${plugin.id} is not enabled in the CodeWork settings`);
      continue;
    }
    await attempt(load.name, () => registry.open(load.name, async () => {
      await runner.run(() => plugin.setup(context, Object.freeze({ ...state.options })));
      checkSilent(load.name);
      report("loaded", { plugin: load.name });
    }));
  }
}

/** @param {keyof Plan["files"]} name @param {string | undefined} text */
function writeFile(name, text) {
  if (text !== undefined) fs.writeFileSync(plan.files[name], text, { mode: 0o600 });
  return text !== undefined;
}

function writeLaunchFiles() {
  const server = { command: process.execPath, args: [require.resolve("./socket.cjs"), plan.files.socket], alwaysLoad: true };
  const prompt = renderPrompt(registry.state);
  const appended = plan.appended && fs.existsSync(plan.appended) ? `${fs.readFileSync(plan.appended, "utf8")}\n\n` : "";
  return {
    servers: writeFile("servers", registry.served.length > 0 ? JSON.stringify({ mcpServers: { [SERVER]: server } }) : undefined),
    prompt: writeFile("prompt", prompt ? appended + prompt : undefined),
    foundation: writeFile("foundation", registry.state.foundation?.text),
  };
}

captureOutput();
const loads = listLoads(plan.steps);
if (loads.length > 0) installLoader(loads);
for (const [name, claudeName] of Object.entries(CLAUDE_TOOLS)) {
  if (configure(plan.steps, { id: `codework.tool.${name}` }).enabled) registry.standIn(name, claudeName);
}
await setUpAll(loads);
for (const [name, text] of Object.entries(CLAUDE_TOOLS)) {
  const entry = registry.state.tools.get(name);
  if (!entry || "handler" in entry) report("withdrawn", { plugin: entry?.plugin, text });
}
if (registry.state.foundation) report("foundation", { plugin: registry.state.foundation.plugin });
report("ready", writeLaunchFiles());

// The MCP library loads while Claude Code starts.
await (await import("./server.js")).serve(connection, registry.served, runner);
