// An agent's transcript: its last page, then what is added, and earlier pages on request.
import { call, Refusal } from "./api.js";
import { fill, h, icon, sync } from "./dom.js";
import { _, C_ } from "./i18n.js";
import { markdown } from "./markdown.js";
import { describeInput } from "./prompts.js";
import { button, fold, toast } from "./widgets.js";

const PAGE = 40;
const RETRY_MS = 2000;

// Past this, the oldest entries of a transcript that is being followed are let go.
const MAX_ENTRIES = 1000;

/** @type {Record<string, [string, import("./dom.js").IconName, string]>} */
const STATES = {
  running: ["accent", "working", C_("tool call", "running")],
  background: ["accent", "working", C_("tool call", "in the background")],
  done: ["good", "done", C_("tool call", "done")],
  failed: ["bad", "close", C_("tool call", "failed")],
  denied: ["warning", "close", C_("tool call", "denied")],
  stopped: ["dim", "stop", C_("tool call", "stopped")],
  unknown: ["dim", "more", C_("tool call", "unknown")],
};

/** @typedef {{entries: Entry[], start: number, end: number}} Page */

/** @param {string} id */
export function transcript(id) {
  /** @type {Entry[]} */
  let entries = [];
  let [start, end] = [0, -1];
  const opened = new Set();
  const list = h("div", { className: "stack", role: "log", "aria-label": _("Transcript") });
  const earlier = button(_("Show Earlier"), loadEarlier, "button quiet earlier");
  earlier.hidden = true;

  function render() {
    earlier.hidden = start === 0;
    sync(list, entries, build, (entry) => [entry.id, entry.state, entry.cut]);
  }

  /** @param {Entry} entry */
  const showAll = (entry) => entry.cut && button(_("Show All"), async () => {
    Object.assign(entry, await call("agents.log", { id, entry: entry.id }), { cut: false });
    render();
  }, "button quiet earlier");

  /** Its body is built when it is opened. @param {Entry} entry @param {Child} summary @param {() => Child} build */
  function folded(entry, summary, build) {
    const body = h("div", "stack");
    const node = fold(summary, body, () => fill(body, build(), showAll(entry)), "step");
    node.open = opened.has(entry.id);
    node.addEventListener("toggle", () => (node.open ? opened.add(entry.id) : opened.delete(entry.id)));
    return node;
  }

  /** @param {Entry} entry @returns {HTMLElement} */
  function build(entry) {
    const { kind, text = "", tool = "", state = "unknown" } = entry;
    const from = entry.subagent ?? entry.plugin;
    if (kind === "thinking") return folded(entry, h("span", "subject dim", _("Thinking")), () => h("p", "selectable dim", text));
    if (kind === "tool") {
      const [colour, name, label] = STATES[state];
      return folded(entry,
        [h("span", { className: colour, role: "img", "aria-label": label }, icon(name)), h("b", {}, from && "↳ ", entry.title), h("span", "subject", entry.subject)],
        () => [describeInput(tool, entry.input ?? {}), entry.result && h("pre", "dim", entry.result)]);
    }
    return h("div", `entry ${kind}`, from && h("span", "subtitle", from), kind === "reply" ? markdown(text) : text,
      entry.images?.map(() => h("span", "subtitle", _("Image"))), showAll(entry));
  }

  async function loadEarlier() {
    /** @type {Page} */
    const page = await call("agents.log", { id, before: start, limit: PAGE });
    const scroller = /** @type {HTMLElement} */ (list.closest("main"));
    const fromEnd = scroller.scrollHeight - scroller.scrollTop;
    entries = [...page.entries.filter((entry) => !(entry.id >= entries[0]?.id)), ...entries];
    start = page.start;
    render();
    scroller.scrollTop = scroller.scrollHeight - fromEnd;
  }

  /** A result with no call id is for all calls that are still open. @param {Entry} news */
  function takeResult({ callId, state, text, cut }) {
    for (const entry of entries) {
      const fits = callId ? entry.callId === callId : entry.state === "running" || entry.state === "background";
      if (fits) Object.assign(entry, { state, result: text ?? entry.result, cut: cut || entry.cut });
    }
  }

  /** @param {Partial<Page>} page */
  function append(page) {
    for (const entry of page.entries ?? []) {
      if (entry.kind === "result") takeResult(entry);
      else entries.push(entry);
    }
    end = page.end ?? end;
    if (entries.length > MAX_ENTRIES) {
      entries = entries.slice(-MAX_ENTRIES / 2);
      start = entries[0].id;
    }
    render();
  }

  /** Goes on from where it got to. @param {AbortSignal} signal */
  async function follow(signal) {
    try {
      if (end < 0) {
        const page = await call("agents.log", { id, limit: PAGE }, { signal });
        start = page.start;
        append(page);
      }
      await call("agents.log", { id, after: end, follow: true }, { onItem: append, signal });
    } catch (error) {
      if (error instanceof Refusal) toast(error.message);
      else if (!signal.aborted) setTimeout(() => follow(signal), RETRY_MS);
    }
  }

  return { node: h("div", "stack", earlier, list), follow };
}
