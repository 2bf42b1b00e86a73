// The Markdown that agents write most, as elements. HTML stays text, and an image becomes a link.
import { h } from "./dom.js";

// Each span is bounded, so that unclosed marks cannot make a long line slow.
const INLINE = /`([^`]{1,1000})`|\*\*([^*]{1,1000})\*\*|\*([^*\s][^*]{0,1000})\*|!?\[([^[\]]{0,300})\]\((https?:\/\/[^\s()]{1,2000})\)/g;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const TABLE_RULE = /^[\s|:-]+$/;

/** A link also shows where it leads. @param {string} label @param {string} href @returns {Child} */
function link(label, href) {
  try {
    const { host } = new URL(href);
    return [h("a", { href, target: "_blank", rel: "noreferrer" }, label || host), label && label !== href && h("span", "dim", ` (${host})`)];
  } catch {
    return `${label} (${href})`;
  }
}

/** @param {string} text @returns {Child[]} */
function inline(text) {
  /** @type {Child[]} */
  const parts = [];
  let from = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, code, strong, emphasis, label, href] = match;
    parts.push(text.slice(from, match.index));
    if (code) parts.push(h("code", {}, code));
    else if (href) parts.push(link(label, href));
    else parts.push(h(strong ? "strong" : "em", {}, inline(strong ?? emphasis)));
    from = match.index + whole.length;
  }
  return [...parts, text.slice(from)];
}

/** @param {string[]} lines */
function table(lines) {
  const rows = lines.filter((line) => !TABLE_RULE.test(line)).map((line, index) =>
    h("tr", {}, line.trim().replace(/^\||\|$/g, "").split("|").map((cell) => h(index === 0 ? "th" : "td", {}, inline(cell.trim())))));
  return h("div", "wide", h("table", {}, rows));
}

/** @param {string} line */
function block(line) {
  const [, indent = "", mark = "", rest = line] = /^( {0,12})(#{1,6}|[-*+>]|\d{1,9}[.)]) (.*)/s.exec(line) ?? [];
  if (mark.startsWith("#")) return h("h3", {}, inline(rest));
  if (mark === ">") return h("blockquote", {}, inline(rest));
  if (mark) return h("p", indent ? "item nested" : "item", h("span", "dim", /\d/.test(mark) ? mark : "•"), h("span", {}, inline(rest)));
  return /^(-{3,}|\*{3,})$/.test(line) ? h("hr") : h("p", {}, inline(line));
}

/** @param {string} line @param {string} fence */
const closes = (line, fence) => line.startsWith(fence) && /^(`+|~+)$/.test(line);

/** @param {string} text */
export function markdown(text) {
  const lines = text.split(/\r?\n/);
  const blocks = [];
  for (let at = 0; at < lines.length; at++) {
    const [first, fence] = [at, FENCE.exec(lines[at])?.[1]];
    if (fence) {
      while (++at < lines.length && !closes(lines[at].trim(), fence));
      blocks.push(h("pre", {}, lines.slice(first + 1, at).join("\n")));
    } else if (lines[at].startsWith("|")) {
      while (lines[at + 1]?.startsWith("|")) at++;
      blocks.push(table(lines.slice(first, at + 1)));
    } else if (lines[at].trim()) {
      blocks.push(block(lines[at]));
    }
  }
  return h("div", "prose", blocks);
}
