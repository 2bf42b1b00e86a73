// One plugin, in sections that fold open.
import { agentRow } from "./agents.js";
import { call } from "./api.js";
import { fill, h, show, sync } from "./dom.js";
import { _ } from "./i18n.js";
import { bullets, pluginLink, pluginSwitch, review } from "./plugins.js";
import { askCard } from "./prompts.js";
import { state } from "./state.js";
import { attempt, button, caption, empty, fold, row, toast, toggle, VERBATIM } from "./widgets.js";

const ACTIVITY_LINES = 5;

/** @param {InstalledPlugin} plugin */
function updateControls({ name, version, update, getsUpdates }) {
  const check = async () => (await call("plugins.check", { name }))[0].update || toast(_("It is up to date."));
  if (!update) return getsUpdates && button(_("Check for Update"), check);
  if (update.waiting) return [button(_("Review and Allow %s…", update.version), () => review(name), "button primary"), button(_("Stay on %s", version), () => call("plugins.stay", { name }))];
  return [bullets(update.changes), button(_("Update to %s", update.version), () => call("plugins.update", { name, version: update.version }))];
}

/** @param {InstalledPlugin} plugin */
function overview(plugin) {
  const status = plugin.installHint ? plugin.status.replace(` · ${plugin.installHint}`, "") : plugin.status;
  return h("section", "card",
    h("div", "line", h("span", `caption title ${plugin.need ? "warning" : ""}`, status), pluginSwitch(plugin)),
    plugin.description && h("p", {}, plugin.description), h("p", "subtitle", plugin.origin),
    plugin.problems.map((problem) => h("p", "selectable bad", problem)), plugin.installHint && h("pre", {}, plugin.installHint),
    plugin.need === "allow" && !plugin.update?.waiting && button(_("Review and Allow…"), () => review(plugin.name), "button primary"),
    updateControls(plugin));
}

/** A switch saves when it is tapped, and a field when it is left. @param {string} name @param {PluginSetting} setting */
function settingRow(name, { key, label, type, required, sensitive, value, secret }) {
  const save = (/** @type {string} */ text) => call("plugins.set", { name, key, value: text });
  if (type === "boolean") return h("label", "row", caption(label), toggle(label, value === true, (on) => save(String(on))));
  const field = h("input", { ...VERBATIM, type: sensitive ? "password" : "text", value: String(value ?? ""), placeholder: secret ?? (required ? _("Required") : "") });
  field.onchange = async () => {
    const saved = await attempt(field, () => save(field.value));
    field.setAttribute("aria-invalid", String(!saved));
    if (saved && sensitive) field.value = "";
  };
  return h("label", "row field", label, field);
}

/** @param {InstalledPlugin} plugin */
function skillRows({ name, skills, skillsOff }) {
  return skills.map((skill) => h("label", "row", caption(skill), toggle(skill, !skillsOff.includes(skill), (on) => call("plugins.switch", { name, skill, on }))));
}

/** @param {InstalledPlugin} plugin */
function projectRows({ name, offIn }) {
  return [h("p", "inset dim", _("On everywhere except the ones you tick")), state.projects.map(({ id, name: project }) => {
    const box = toggle(project, offIn.includes(id), (off) => call("plugins.switch", { name, repoId: id, on: !off }));
    box.removeAttribute("role");
    return h("label", "row", caption(project), box);
  })];
}

/** @param {InstalledPlugin} plugin */
function orderControls({ name, order, canMoveUp, canMoveDown }) {
  const move = (/** @type {boolean} */ up) =>
    Object.assign(button(up ? _("Move Up") : _("Move Down"), () => call("plugins.move", { name, up })), { disabled: !(up ? canMoveUp : canMoveDown) });
  return [h("p", {}, order), h("div", "buttons", move(true), move(false))];
}

/** @param {string} encodedName @returns {View} */
export function pluginView(encodedName) {
  const find = () => state.plugins.find(({ name }) => pluginLink(name) === `#/plugins/${encodedName}`);
  const [top, agents, settings, skills, servers, projects] = Array.from({ length: 6 }, () => h("div", "contents"));
  const [asks, powers, order, activity] = Array.from({ length: 4 }, () => h("div", "inset stack"));

  async function showActivity(count = ACTIVITY_LINES) {
    /** @type {string[]} */
    const lines = await call("plugins.log", { name: find()?.name });
    fill(activity, lines.length > 0 ? h("pre", {}, lines.slice(-count).join("\n")) : h("p", "dim", _("Nothing yet")),
      lines.length > count && button(_("Show All"), () => showActivity(lines.length)));
  }

  const folds = {
    now: fold(caption(_("Right Now")), h("div", {}, asks, agents)),
    powers: fold(caption(_("What It Can Do")), powers),
    settings: fold(caption(_("Settings")), settings),
    skills: fold(caption(_("Skills")), skills),
    servers: fold(caption(_("MCP Servers")), servers),
    projects: fold(caption(_("Projects")), projects),
    order: fold(caption(_("Order at Launch")), order),
    activity: fold(caption(_("Activity")), activity, showActivity),
  };
  const sections = h("div", "list", Object.values(folds));
  folds.now.open = true;

  return {
    title: () => find()?.name ?? _("Plugin"),
    subtitle: () => find()?.version ?? "",
    back: "#/plugins",
    content: h("div", "page", top, sections),
    update() {
      const plugin = find();
      show(top, plugin, () => (plugin ? overview(plugin) : empty("plugin", _("No Such Plugin"), _("It may have been removed on the PC."))));
      sections.hidden = !plugin;
      if (!plugin) return;
      const { name, allowLines, allowedAt } = plugin;
      sync(asks, state.asks.filter((ask) => ask.plugin === name), askCard);
      sync(agents, [...state.agents.values()].filter((agent) => agent.plugin === name && agent.group !== "done"), agentRow);
      show(powers, [allowLines, allowedAt], () => [bullets(allowLines), h("p", "subtitle", allowedAt ? _("Allowed on %s", new Date(allowedAt).toLocaleDateString([], { dateStyle: "long" })) : _("Not allowed yet"))]);
      sync(settings, plugin.settings, (setting) => settingRow(name, setting));
      show(skills, [plugin.skills, plugin.skillsOff], () => skillRows(plugin));
      sync(servers, plugin.servers, (server) => row(caption(server.name, server.status)));
      show(projects, [plugin.offIn, state.projects], () => projectRows(plugin));
      show(order, [plugin.order, plugin.canMoveUp, plugin.canMoveDown], () => orderControls(plugin));
      folds.now.hidden = asks.childElementCount + agents.childElementCount === 0;
      folds.settings.hidden = plugin.settings.length === 0;
      folds.skills.hidden = plugin.skills.length === 0;
      folds.servers.hidden = plugin.servers.length === 0;
      folds.projects.hidden = state.projects.length === 0;
      folds.order.hidden = !plugin.order;
    },
  };
}
