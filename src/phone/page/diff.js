// What an agent has changed. A file's lines are fetched when it is opened.
import { call, Refusal } from "./api.js";
import { fill, h, show } from "./dom.js";
import { _, C_, ngettext } from "./i18n.js";
import { state } from "./state.js";
import { button, caption, empty, fold } from "./widgets.js";

const BATCH = 500;

// A change to no more files than this is shown open.
const FEW_FILES = 3;

/** @type {Record<string, string>} */
const SIGNS = { added: "+", removed: "−", same: " " };

/** @type {Record<string, string>} */
const STATUSES = { added: C_("file", "added"), modified: C_("file", "modified"), deleted: C_("file", "deleted"), renamed: C_("file", "renamed") };

/** Shows a long list a batch at a time. @template Item @param {Item[]} items @param {(item: Item) => Child} build @returns {Child} */
function inBatches(items, build, from = 0) {
  const rest = h("div", "contents");
  const left = items.length - from - BATCH;
  if (left > 0) fill(rest, button(ngettext("Show More (%d Left)", "Show More (%d Left)", left), () => fill(rest, inBatches(items, build, from + BATCH)), "button quiet"));
  return [items.slice(from, from + BATCH).map(build), rest];
}

/** @param {ChangedFile} file */
function describeLines({ hunks = [], note }) {
  const lines = hunks.flatMap((hunk) => [{ kind: "hunk", text: hunk.header, old: undefined, new: undefined }, ...hunk.lines]);
  return [note && h("p", "row dim", note), inBatches(lines, (line) =>
    h("div", `diff-line ${line.kind}`, h("span", "number", `${line.new ?? line.old ?? ""}`), h("span", "sign", SIGNS[line.kind]), h("span", {}, line.text.replace(/\r$/, ""))))];
}

/** @param {string} id @returns {View} */
export function diffView(id) {
  const content = h("div", "page");

  /** @param {ChangedFile} file @param {boolean} open */
  function fileFold({ path, status, added, removed }, open) {
    const body = h("div", "diff");
    const slash = path.lastIndexOf("/");
    const summary = [caption(path.slice(slash + 1), [path.slice(0, Math.max(slash, 0)), STATUSES[status]].filter(Boolean).join(" · ")),
      added > 0 && h("span", "good", `+${added}`), removed > 0 && h("span", "bad", `−${removed}`)];
    const node = fold(summary, body, async () => fill(body, describeLines((await call("worktrees.diff", { id, file: path })).files[0])));
    node.open = open;
    return node;
  }

  return {
    title: () => _("Changes"),
    subtitle: () => state.agents.get(id)?.branch ?? "",
    back: `#/agents/${id}`,
    content,
    async connect(signal) {
      try {
        /** @type {{files: ChangedFile[], added: number, removed: number}} */
        const { files, added, removed } = await call("worktrees.diff", { id }, { signal });
        const totals = `${ngettext("%d file", "%d files", files.length)} · +${added} −${removed}`;
        show(content, files, () => files.length === 0 ? empty("done", _("No Changes"), _("Nothing in its folder has changed yet."))
          : h("section", "group", h("h2", {}, totals), h("div", "list", inBatches(files, (file) => fileFold(file, files.length <= FEW_FILES)))));
      } catch (error) {
        if (error instanceof Refusal) show(content, error.message, () => empty("alert", _("Cannot Show the Changes"), error.message));
      }
    },
  };
}
