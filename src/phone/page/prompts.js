// What waits for the owner's answer: permission prompts, questions, plans and plugins' asks.
import { call } from "./api.js";
import { h } from "./dom.js";
import { _ } from "./i18n.js";
import { markdown } from "./markdown.js";
import { button, caption, sheet } from "./widgets.js";

// A card that has just taken another's place must not get the tap that was meant for that one.
const SETTLE_MS = 500;

/** @type {Record<string, string>} */
const STYLES = { old_string: "removed", new_string: "added", content: "added" };
const SELF_EVIDENT = ["command", "file_path", "url", "old_string", "new_string", "content"];

/** All of a tool's input, with nothing left out. @param {string} tool @param {Record<string, any>} input @returns {Child} */
export function describeInput(tool, input) {
  return Object.entries(input).map(([key, value]) => {
    const text = typeof value === "string" ? value : JSON.stringify(value, null, 2);
    const isBuiltIn = !tool.startsWith("mcp__");
    if (tool === "Bash" && key === "description") return h("p", "dim", text);
    if (isBuiltIn && SELF_EVIDENT.includes(key)) return h("pre", STYLES[key] ?? "", text);
    return text.length < 40 ? h("p", "subtitle", `${key}: ${text}`) : [h("p", "subtitle", key), h("pre", {}, text)];
  });
}

/** @param {string} heading @param {Child} body @param {Child[]} buttons */
function card(heading, body, ...buttons) {
  const controls = h("fieldset", { className: "buttons", disabled: true }, buttons);
  setTimeout(() => (controls.disabled = false), SETTLE_MS);
  return h("section", { className: "card request", "aria-label": heading }, h("h2", "warning", heading), body, controls);
}

/** @param {Question} question @param {string} name */
function questionField({ question, multiSelect, options = [] }, name) {
  const boxes = options.map(({ label }) => h("input", { type: multiSelect ? "checkbox" : "radio", name, value: label }));
  const other = h("input", { placeholder: _("Your own answer"), "aria-label": _("Your own answer") });
  if (!multiSelect) {
    other.oninput = () => boxes.forEach((box) => (box.checked = false));
    for (const box of boxes) box.onchange = () => (other.value = "");
  }
  return {
    node: h("fieldset", "stack", h("legend", {}, question),
      options.map(({ label, description }, index) => h("label", "option", boxes[index], caption(label, description))), other),
    read: () => [...boxes.filter((box) => box.checked), other].map(({ value }) => value.trim()).filter(Boolean).join(", "),
  };
}

/** @param {string} id The agent's. @param {Prompt} prompt */
export function promptCard(id, { id: request, kind, heading, tool, input, always }) {
  const answer = (/** @type {object} */ given) => call("agents.answer", { id, request, ...given });

  /** @param {string} label @param {string} hint */
  const decline = (label, hint) => button(`${label}…`, async () => {
    const reason = h("textarea", { rows: 3, placeholder: hint, "aria-label": hint });
    if (await sheet(label, reason, label, "danger")) await answer({ verdict: "deny", message: reason.value.trim() || undefined });
  });
  const allow = (/** @type {string} */ label) => button(label, () => answer({ verdict: "allow" }), "button primary");

  async function allowAlways() {
    const body = [_("Agents in this project will not ask again for:"), h("pre", {}, always.join("\n"))];
    if (await sheet(_("Always Allow?"), body, _("Always Allow"))) await answer({ verdict: "always" });
  }

  if (kind === "plan") return card(heading, markdown(String(input.plan ?? "")), decline(_("Keep Planning"), _("What should change?")), allow(_("Approve")));
  if (kind === "permission") {
    return card(heading, describeInput(tool, input),
      decline(_("Deny"), _("Reason, if any")), always.length > 0 && button(_("Always…"), allowAlways), allow(_("Allow")));
  }
  const fields = /** @type {Question[]} */ (input.questions ?? []).map((question, index) => questionField(question, `${request} ${index}`));
  return card(heading, fields.map(({ node }) => node), decline(_("Decline"), _("Reason, if any")), button(_("Answer"), () => {
    const choices = fields.map(({ read }) => read());
    if (choices.includes("")) throw new Error(_("Answer each question first."));
    return answer({ choices });
  }, "button primary"));
}

/** @param {Ask} ask */
export function askCard({ id, plugin, question }) {
  return card(_("Question From %s", plugin), h("p", "selectable", question),
    button(_("Reject"), () => call("asks.answer", { id, answer: "reject" })),
    button(_("Approve"), () => call("asks.answer", { id, answer: "approve" }), "button primary"));
}
