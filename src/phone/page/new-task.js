// Starting an agent in one of the PC's projects.
import { call } from "./api.js";
import { h, show } from "./dom.js";
import { _ } from "./i18n.js";
import { remember, state } from "./state.js";
import { button, caption, draft, empty, form, group, toggle, VERBATIM } from "./widgets.js";

const MODES = { default: _("Ask First"), acceptEdits: _("Accept Edits"), plan: _("Plan First") };
const MODELS = { opus: "Opus", sonnet: "Sonnet", haiku: "Haiku" };

/** `chosen` is offered even if it is none of the `choices`. @param {Record<string, string>} choices @param {string} chosen */
const select = (choices, chosen) =>
  h("select", { value: chosen }, Object.entries({ [chosen]: chosen, ...choices }).map(([value, label]) => h("option", { value }, label)));

/** @returns {View} */
export function newTaskView() {
  const content = h("div", "page");
  const footer = h("div", "buttons bar");

  function build() {
    const prompt = draft("new", _("What should the agent do?"));
    const { path } = state.projects.find(({ path: known }) => known === localStorage.getItem("project")) ?? state.projects[0];
    const project = select(Object.fromEntries(state.projects.map((known) => [known.path, known.name])), path);
    const mode = select(MODES, state.defaults.mode ?? "default");
    const model = select({ ...(!state.defaults.model && { "": _("Default") }), ...MODELS }, state.defaults.model ?? "");
    const branch = h("input", { ...VERBATIM, placeholder: _("Named after the task") });
    const apart = localStorage.getItem("worktree") !== "false";
    const branchRow = h("label", { className: "row", hidden: !apart }, caption(_("Branch")), branch);
    const worktree = toggle(_("In a New Worktree"), apart, (on) => void (branchRow.hidden = !on));

    const start = button(_("Start"), async () => {
      const task = { folder: project.value, prompt: prompt.node.value, mode: mode.value, model: model.value };

      /** @type {Agent} */
      const agent = await call(worktree.checked ? "worktrees.start" : "agents.start", { ...task, branch: branch.value.trim() || undefined });
      localStorage.setItem("project", project.value);
      localStorage.setItem("worktree", String(worktree.checked));
      prompt.clear();
      remember(agent);
      location.replace(`#/agents/${agent.id}`);
    }, "button primary");
    prompt.node.className = "tall";
    footer.replaceChildren(start);
    return form(start, "contents", prompt.node,
      group(null, h("label", "row", caption(_("Project")), project), h("label", "row", caption(_("In a New Worktree"), _("Apart from your own checkout")), worktree), branchRow),
      group(null, h("label", "row", caption(_("Permission Mode")), mode), h("label", "row", caption(_("Model")), model)));
  }

  return {
    title: () => _("New Task"),
    back: "#/",
    content,
    footer,
    update: () => show(content, state.projects.map(({ path }) => path), () =>
      state.projects.length > 0 ? build() : empty("agents", _("No Projects"), _("Add a project on the PC first, in Settings."))),
  };
}
