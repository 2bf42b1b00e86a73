// One agent: its transcript, what it waits for, and a field to follow up in.
import { notesOf, placeOf, titleOf } from "./agents.js";
import { call, Refusal } from "./api.js";
import { fill, h, icon, show, sync } from "./dom.js";
import { _ } from "./i18n.js";
import { askCard, promptCard } from "./prompts.js";
import { remember, state } from "./state.js";
import { transcript } from "./transcript.js";
import { button, draft, empty, form, iconButton, sheet } from "./widgets.js";

// How near the end the owner must be for the transcript to keep scrolling.
const NEAR_END_PX = 80;

/** @param {Agent} agent */
function describeState({ id, status, outcome, activity, error, trouble }) {
  if (status === "working") return h("p", "progress", icon("working"), activity);
  if (status !== "done") return null;
  const fresh = trouble === "conversation-lost";
  return [
    outcome !== "ok" && h("p", `selectable ${error ? "bad failure" : "dim"}`, error ?? activity),
    h("div", "buttons",
      outcome !== "ok" && button(fresh ? _("Start Fresh") : _("Resume"), () => call("agents.resume", { id, fresh })),
      button([icon("archive"), _("Archive")], () => call("agents.archive", { id }).then(() => location.replace("#/")), "button quiet")),
  ];
}

/** @param {string} id @returns {View} */
export function agentView(id) {
  const [status, asks, prompts] = [h("div", "stack"), h("div", "contents"), h("div", "contents")];
  const log = transcript(id);
  const content = h("div", "page chat", log.node, status, prompts, asks);
  const message = draft(id, _("Follow up"));
  let atEnd = true;

  async function say() {
    const text = message.node.value;
    if (!text.trim()) return;
    await call("agents.say", { id, text });
    if (message.node.value === text) message.clear();
    atEnd = true;
  }

  async function confirmStop() {
    if (await sheet(_("Stop This Agent?"), _("Its work so far stays, and a follow-up resumes it."), _("Stop"), "danger")) await call("agents.stop", { id });
  }

  const send = iconButton("send", _("Send"), say, "primary");
  const stop = iconButton("stop", _("Stop"), confirmStop, "filled");
  const footer = form(send, "composer", stop, message.node, send);
  const agent = () => state.agents.get(id);

  // Opening a fold must not carry the owner away from it.
  content.onclick = ({ target }) => {
    if (target instanceof Element && target.closest("summary, .earlier")) atEnd = false;
  };

  return {
    title() {
      const found = agent();
      return found ? titleOf(found) : _("Agent");
    },
    subtitle() {
      const found = agent();
      return found ? `${placeOf(found)} · ${found.costText}` : "";
    },
    back: "#/",
    actions: h("a", { className: "button quiet", href: `#/agents/${id}/changes` }, _("Changes")),
    content,
    footer,
    update() {
      const found = agent();
      if (!found) return;
      stop.hidden = found.status === "done" && found.background.length === 0;
      show(status, [found.status, found.outcome, found.activity, found.notes], () => [found.notes.length > 0 && h("div", "caption", notesOf(found)), describeState(found)]);
      sync(prompts, found.pending, (prompt) => promptCard(id, prompt), (prompt) => prompt.id);
      sync(asks, state.asks.filter((ask) => ask.agentId === id), askCard);
    },
    async connect(signal) {
      const scroller = /** @type {HTMLElement} */ (content.parentElement);
      const follow = new ResizeObserver(() => atEnd && scroller.scrollTo(0, scroller.scrollHeight));
      let top = scroller.scrollTop;
      scroller.addEventListener("scroll", () => {
        if (scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX) atEnd = true;
        else if (scroller.scrollTop < top) atEnd = false;
        top = scroller.scrollTop;
      }, { signal });
      follow.observe(content);
      follow.observe(scroller);
      signal.addEventListener("abort", () => follow.disconnect());
      try {
        if (!agent()) remember(await call("agents.show", { id }, { signal }));
      } catch (error) {
        if (error instanceof Refusal) fill(content, empty("agents", _("Cannot Open This Agent"), error.message));
        footer.hidden = error instanceof Refusal;
        return;
      }
      log.follow(signal);
    },
  };
}
