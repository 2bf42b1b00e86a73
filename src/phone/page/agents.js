// The list of agents.
import { awaySummary } from "./away.js";
import { h, icon, show, sync } from "./dom.js";
import { _ } from "./i18n.js";
import { askCard } from "./prompts.js";
import { state } from "./state.js";
import { empty, when } from "./widgets.js";

/** @param {Agent} agent */
export const titleOf = (agent) => agent.label ?? agent.name;

/** @param {Agent} agent */
export const placeOf = (agent) => [agent.repo.split("/").at(-1), agent.branch, agent.plugin].filter(Boolean).join(" · ");

/** @param {Agent} agent */
export const notesOf = (agent) => agent.notes.map(({ text }) => h("span", "note", text));

/** @param {Agent} agent @returns {[string, import("./dom.js").IconName]} */
function markOf({ group, outcome }) {
  if (group === "needs-you") return ["warning", "alert"];
  if (group === "working") return ["accent", "working"];
  if (outcome === "stopped") return ["dim", "stop"];
  return outcome === "ok" ? ["good", "done"] : ["bad", "close"];
}

/** @param {Agent} agent */
export function agentRow(agent) {
  const [colour, name] = markOf(agent);
  return h("a", { className: "row agent", href: `#/agents/${agent.id}` }, h("span", `mark ${colour}`, icon(name)),
    h("span", "caption",
      h("span", "line", h("span", "title", titleOf(agent)), h("time", "subtitle", when(agent.updatedAt))),
      h("span", `activity ${agent.group === "needs-you" ? "warning" : ""}`, agent.activity),
      h("span", "subtitle", placeOf(agent)), notesOf(agent)));
}

/** Rows under the headings of their groups. An empty group is hidden. @param {Record<string, string>} headings */
export function grouped(headings) {
  const parts = Object.entries(headings).map(([name, heading]) => {
    const list = h("div", "list");
    return { name, list, section: h("section", { className: "group", hidden: true, "aria-label": heading }, h("h2", {}, heading), list) };
  });
  return {
    sections: parts.map(({ section }) => section),

    /** @template {{group: string}} Item @param {Item[]} items @param {(item: Item) => Element} build @param {(item: Item) => unknown} [keyOf] */
    update(items, build, keyOf) {
      for (const { name, list, section } of parts) {
        sync(list, items.filter(({ group }) => group === name), build, keyOf);
        section.hidden = list.childElementCount === 0;
      }
    },
  };
}

/** @returns {View} */
export function agentsView() {
  const [summary, asks, nothing] = [h("div", "contents"), h("div", "contents"), h("div", "contents")];
  const groups = grouped({ "needs-you": _("Needs You"), working: _("Working"), done: _("Done") });
  return {
    title: () => _("Agents"),
    content: h("div", "page under-fab", summary, asks, groups.sections, nothing),
    footer: h("a", { className: "fab", href: "#/new" }, icon("add"), _("New Task")),
    update() {
      const agents = [...state.agents.values()].filter((agent) => !agent.archived).sort((a, b) => b.updatedAt - a.updatedAt);
      show(summary, state.away?.summary, awaySummary);
      sync(asks, state.asks.filter((ask) => !state.agents.has(ask.agentId ?? "")), askCard);
      groups.update(agents, agentRow, (agent) => [agent.id, titleOf(agent), agent.activity, agent.outcome, agent.notes, agent.updatedAt]);
      show(nothing, agents.length > 0, () => agents.length === 0 && empty("agents", _("No Agents"), _("Start a task here or on the PC, and follow it from anywhere.")));
    },
  };
}
