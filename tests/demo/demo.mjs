// `scripts/run --demo`: real Claude Code against the scripted model, in a home that is thrown away.
import { ratchetProgram } from "../support/process.mjs";
import { World } from "../support/world.mjs";
import { pluginFiles, stage } from "./story.mjs";

const DESKTOP_VARIABLES = ["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR", "XDG_CURRENT_DESKTOP",
  "XDG_DATA_DIRS", "DBUS_SESSION_BUS_ADDRESS", "LANG", "LC_ALL"];

const NOTICE = "This is a demo. Claude Code is real, but its model is scripted: no account is used and nothing is billed.";

async function play(w, ...args) {
  console.log(`\n$ ratchet ${args.join(" ")}`);
  process.stdout.write(await w.ok(...args));
}

async function playInTerminal(w, agents) {
  const plugin = pluginFiles["ratchet-plugin.json"].name;
  console.log("There is no display, so the story plays here.");
  await play(w, "agents");
  await play(w, "plugin", "list");
  await play(w, "plugin", "allow", plugin, "--yes");
  await play(w, "show", agents.permission);
  await play(w, "answer", agents.permission, "allow");
  await w.untilAgent(agents.permission, ({ status, notes }) => status === "done" && notes.length > 0);
  await play(w, "log", agents.permission);
  await play(w, "show", agents.permission);
  await play(w, "answer", agents.question, "--choice", "SQLite");
  await w.wait(agents.question);
  await play(w, "stop", agents.server);
  await play(w, "agents");
}

// Resolves to whether the window could be opened.
async function playInWindow(w) {
  const desktop = Object.fromEntries(DESKTOP_VARIABLES.map((name) => [name, process.env[name]]));
  console.log("Quit the window, or press Ctrl+C here, to end the demo.");
  const { code, stderr } = await w.spawn(ratchetProgram, [], { env: { ...desktop, RATCHET_DEMO: "1" } }).done;
  if (code) process.stderr.write(stderr);
  return !code;
}

console.log(NOTICE);
const w = await World.create({ env: { G_DEBUG: undefined, G_SLICE: undefined } });
const interrupted = new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
try {
  await Promise.race([interrupted, (async () => {
    const agents = await stage(w);
    const hasDisplay = process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
    if (!hasDisplay || !(await playInWindow(w))) await playInTerminal(w, agents);
  })()]);
} finally {
  await w.close();
}
console.log("\nThe demo is over, and its home and repo are deleted.");
