// Plugins to show, and the steps that an owner takes on the Plugins page.
import { openWindow } from "../../support/desktop.mjs";
import { installedPath, publish } from "../../support/plugins.mjs";
import { until, writeFiles } from "../../support/world.mjs";

export const WAITING = "Waiting for Allow · nothing from it runs yet";
export const LIST = { role: "list", name: "Installed plugins" };
export const DIALOG = { role: "dialog" };

const describe = (name, fields) => ({ name, version: "0.1.0", description: `About ${name}`, permissions: [], ...fields });

export const pluginFile = (name, fields) => ({ "ratchet-plugin.json": describe(name, fields) });
export const setsEnv = (env) => ({ permissions: ["launch.env"], launch: { env } });
export const runs = (...command) => ({ permissions: ["events", "run"], reactions: [{ on: "agent.finished", do: "run", command }] });
export const keepsAwake = { permissions: ["awake"], reactions: [{ while: "agents.working", do: "awake" }] };

// Copies a plugin straight into the plugins folder, or edits the one that is there.
export const place = (w, name, fields, files) => writeFiles(installedPath(w, name), { ...files, ...pluginFile(name, fields) });

export async function placeAllowed(w, name, fields, files) {
  place(w, name, fields, files);
  await w.ok("plugin", "allow", name, "--yes");
}

export const release = (w, name, fields) => publish(w, describe(name, fields));

export async function openPage(w, options) {
  const ui = await openWindow(w, options);
  await ui.click({ role: "list item", name: "Plugins" });
  await ui.find(LIST);
  return ui;
}

export const row = (name) => ({ role: "list item", name, within: LIST });
export const inRow = (name, query) => ({ name: query, within: row(name) });
export const switchOf = (name) => ({ role: "check box", within: row(name) });
export const inDialog = (name) => ({ name, within: DIALOG });
export const isChecked = async (ui, query) => (await ui.states(query)).includes("checked");
export const labels = async (ui, within) => (await ui.all({ role: "label", within })).map(({ name }) => name);
export const lines = async (ui, within) => (await ui.all({ role: "list item", within })).map(({ name }) => name);

export async function pick(ui, name) {
  await ui.click({ role: "label", ...inRow(name, name) });
  await ui.find({ role: "label", name: `About ${name}` });
}

// Waits until the plugin's row stands under `heading`.
export function untilUnder(ui, name, heading) {
  return until(async () => {
    const nodes = (await ui.all(LIST)).at(-1).children.filter((node) => node.role === "label" || node.name === name);
    const boxes = await Promise.all(nodes.map((node) => ui.box(node)));
    const fromTop = nodes.map((node, index) => ({ ...node, y: boxes[index].y })).sort((a, b) => a.y - b.y);
    const at = fromTop.findIndex((node) => node.role === "list item" && node.name === name);
    return at > 0 && fromTop.slice(0, at).findLast(({ role }) => role === "label")?.name === heading;
  }, `${name} under ${heading}`);
}

// A message dialog has each button twice, and only the first is on screen.
export async function respond(ui, label) {
  const query = { role: "push button", ...inDialog(new RegExp(`(^| )${label}$`)) };
  await ui.find(query);
  await ui.press((await ui.all(query))[0]);
}

export async function answer(ui, label) {
  await respond(ui, label);
  await ui.gone(DIALOG);
}

const FIELDS = { "Folder…": "Folder Path", "Git Link…": "Git Link", "Pack…": "Pack File or Link", "CodeWork File…": "File Path" };

export async function openAdd(ui, choice) {
  await ui.press("Add Plugin");
  await ui.press({ role: "menu item", name: choice });
}

export async function add(ui, choice, source) {
  await openAdd(ui, choice);
  await ui.setText(FIELDS[choice], source);
  await respond(ui, "Add");
}
