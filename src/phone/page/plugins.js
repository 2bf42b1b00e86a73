// The list of plugins, and Allow.
import { grouped } from "./agents.js";
import { call } from "./api.js";
import { h, show } from "./dom.js";
import { _ } from "./i18n.js";
import { state } from "./state.js";
import { button, caption, empty, row, sheet, toggle } from "./widgets.js";

export const countNeedyPlugins = () => state.plugins.filter(({ group }) => group === "needs-you").length;

/** @param {string} name */
export const pluginLink = (name) => `#/plugins/${encodeURIComponent(name)}`;

/** @param {string[]} lines */
export const bullets = (lines) => h("ul", {}, lines.map((line) => h("li", {}, line)));

/** Shows all that the plugin will do, and allows just that. Resolves to whether it did. @param {string} name */
export async function review(name) {
  const { version, origin, allowLines, stamp } = await call("plugins.review", { name });
  const body = [h("p", "dim", [version && _("Version %s", version), origin].filter(Boolean).join(" · ")), bullets(allowLines)];
  if (!(await sheet(_("Allow %s?", name), body, _("Allow")))) return false;
  await call("plugins.allow", { name, stamp });
  return true;
}

/** @param {InstalledPlugin} plugin */
export const pluginSwitch = ({ name, on, allowed }) =>
  toggle(name, on, (wanted) => (wanted && !allowed ? review(name) : call("plugins.switch", { name, on: wanted })));

/** @param {InstalledPlugin} plugin */
function pluginRow(plugin) {
  const { name, need, status, hasCode } = plugin;
  const href = pluginLink(name);
  return row(h("a", { className: "caption", href }, caption([name, hasCode && h("span", "tag", _("has code"))], status)),
    need === "allow" && button(_("Review"), () => review(name), "button small primary"),
    need === "problem" && h("a", { className: "button small", href }, _("See Why")),
    !need && pluginSwitch(plugin));
}

/** @returns {View} */
export function pluginsView() {
  const groups = grouped({ "needs-you": _("Needs You"), on: _("On"), off: _("Off") });
  const nothing = h("div", "contents");
  return {
    title: () => _("Plugins"),
    back: "#/more",
    content: h("div", "page", groups.sections, nothing),
    update() {
      groups.update(state.plugins, pluginRow);
      show(nothing, state.plugins.length > 0, () => state.plugins.length === 0 && empty("plugin", _("No Plugins"), _("Add plugins on the PC. You can allow and switch them here.")));
    },
  };
}
