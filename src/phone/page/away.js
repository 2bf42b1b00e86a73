// Away mode: its switch, rules, list of commands and log.
import { call } from "./api.js";
import { fill, h, show } from "./dom.js";
import { _, ngettext } from "./i18n.js";
import { state } from "./state.js";
import { button, caption, fold, form, group, iconButton, row, toast, VERBATIM, when } from "./widgets.js";

const HOURS = [1, 2, 8];
const DECISIONS = { allowed: ["good", _("Allowed")], answered: ["accent", _("Answered")], left: ["warning", _("Left for You")] };
const SHOWN_DECISIONS = 100;

export function awaySummary() {
  return state.away?.summary && h("section", "list", row(
    h("a", { className: "caption", href: "#/away" }, caption(_("While You Were Away"), state.away.summary)),
    iconButton("close", _("Dismiss"), () => call("away.dismiss"))));
}

/** @param {Away} away */
function controls({ on, status }) {
  const time = h("input", { type: "time", "aria-label": _("Time") });
  return h("section", "card",
    caption(on ? status : _("Keep Agents Moving"), on ? _("All else waits for you, and alerts you.") : _("Allows edits in their own folders and the commands on your list.")),
    on ? button(_("Turn Off"), () => call("away.off"), "button primary") : [
      h("div", "buttons", HOURS.map((hours) => button(ngettext("%d Hour", "%d Hours", hours), () => call("away.on", { for: `${hours}h` }), "button small"))),
      h("div", "buttons", time, button(_("Until Then"), () => (time.value ? call("away.on", { until: time.value }) : time.focus()))),
      button(_("Until I Turn It Off"), () => call("away.on"), "button primary"),
    ]);
}

/** @param {string} command */
const allowCommand = async (command) => toast((await call("away.allow", { command })).warning);

/** @param {Decision} decision */
function decisionRow({ time, agentId, agent, subject, decision, rule }) {
  const [colour, label] = DECISIONS[decision];
  return h("a", { className: "row", href: `#/agents/${agentId}` }, h("span", "caption",
    h("span", "line", h("span", `title ${colour}`, label), h("time", "subtitle", when(time))),
    h("span", "activity", subject), h("span", "subtitle", `${agent} · ${rule}`)));
}

/** @returns {View} */
export function awayView() {
  const [summary, switcher, commands, rules, log] = Array.from({ length: 5 }, () => h("div", "contents"));
  const typed = h("input", { ...VERBATIM, placeholder: _("Such as npm test"), "aria-label": _("Command to allow") });
  const add = iconButton("add", _("Add"), () => allowCommand(typed.value).then(() => (typed.value = "")));
  let logged = "";

  async function loadLog() {
    /** @type {Decision[]} */
    const decisions = await call("away.log").catch(() => ((logged = ""), []));
    fill(log, decisions.length > 0 && group(_("Decisions"), decisions.slice(-SHOWN_DECISIONS).reverse().map(decisionRow)));
  }

  return {
    title: () => _("Away"),
    content: h("div", "page", summary, switcher, h("div", "list", fold(caption(_("What It Does and Never Does")), h("div", "inset stack", rules))),
      group(_("Commands It May Allow"), commands, form(add, "row", typed, add)), log),
    update() {
      const away = /** @type {Away} */ (state.away);
      show(summary, away.summary, awaySummary);
      show(switcher, [away.on, away.status], () => controls(away));
      show(rules, away.rules, () => away.rules.map((rule) => h("p", {}, rule)));
      show(commands, [away.commands, away.suggestions], () => [
        away.commands.map((command) => row(caption(h("code", {}, command)), iconButton("close", _("Remove %s", command), () => call("away.drop", { command })))),
        away.suggestions.map((command) => row(caption(h("code", "dim", command), _("You have allowed this before")), iconButton("add", _("Add %s", command), () => allowCommand(command)))),
      ]);
      if (logged !== String(away.summary)) {
        logged = String(away.summary);
        loadLog();
      }
    },
  };
}
