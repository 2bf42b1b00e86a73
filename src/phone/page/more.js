// The More tab: Plugins, alerts and this device.
import { call, isPaired } from "./api.js";
import { fill, h, icon, show } from "./dom.js";
import { _, ngettext } from "./i18n.js";
import { countNeedyPlugins } from "./plugins.js";
import { button, caption, group, linkRow, row, sheet } from "./widgets.js";

async function unpair() {
  const confirmed = await sheet(_("Unpair This Device?"), _("To use it again, you will have to pair it at the PC."), _("Unpair"), "danger");

  // It is cut off before it can be answered.
  if (confirmed) await call("phone.unpair").catch((error) => isPaired() && Promise.reject(error));
}

/** @returns {View} */
export function moreView() {
  const [plugins, alerts] = [h("div", "contents"), h("span")];
  const showAlerts = () => call("phone.status").then((status) => fill(alerts, status.alerts), () => {});
  return {
    title: () => _("More"),
    content: h("div", "page", group(null, plugins),
      group(null,
        row(icon("bell"), caption(_("Alerts"), alerts), button(_("Test"), () => call("phone.test").finally(showAlerts), "button small")),
        row(icon("phone"), caption(_("This Device"), location.host), button(_("Unpair…"), unpair, "button small")))),
    connect: showAlerts,
    update() {
      const count = countNeedyPlugins();
      show(plugins, count, () => linkRow("#/plugins", icon("plugin"), caption(_("Plugins")), count > 0 && h("span", "warning", ngettext("%d needs you", "%d need you", count))));
    },
  };
}
