// Building the page. All text goes in as text nodes: nothing here parses HTML.

// The two joiners are part of spelling, and stay.
const INVISIBLE = /(?![\n\t\u200C]|\u200D)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** Spells out characters that could hide or reorder what the owner reads. @param {string} text */
const reveal = (text) => text.replace(INVISIBLE, (c) => `\\u{${c.codePointAt(0)?.toString(16).toUpperCase()}}`);

/** @param {Child} child @returns {(Node | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === "string") return [reveal(child)];
  return child instanceof Node ? [child] : [];
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  const fragment = new DocumentFragment();
  for (const child of flatten(children)) fragment.append(child);
  parent.replaceChildren(fragment);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, unknown>} properties Or its classes. A name with a dash is an attribute.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, children);
  for (const [name, value] of Object.entries(typeof properties === "string" ? { className: properties } : properties)) {
    if (name.includes("-") || name === "role") element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  return element;
}

/** @type {WeakMap<Element, Map<string, Element>>} */
const keyedChildren = new WeakMap();

/**
 * Gives `parent` a child for each item. One whose key is unchanged stays as it is, with its focus
 * and whatever was typed in it.
 * @template Item
 * @param {Element} parent @param {Item[]} items @param {(item: Item) => Element} build
 * @param {(item: Item) => unknown} keyOf
 */
export function sync(parent, items, build, keyOf = (item) => item) {
  const before = keyedChildren.get(parent);
  const after = new Map(items.map((item) => {
    const key = JSON.stringify(keyOf(item));
    return [key, before?.get(key) ?? build(item)];
  }));
  before?.forEach((child, key) => after.has(key) || child.remove());
  let next = parent.firstElementChild;
  for (const child of after.values()) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
  keyedChildren.set(parent, after);
}

/** Builds the content of `parent` anew if `key` has changed. @param {Element} parent @param {unknown} key @param {() => Child} build */
export function show(parent, key, build) {
  sync(parent, [key ?? null], () => h("div", "contents", build()));
}

const ICONS = {
  agents: "M5 4h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2zM7.5 9l3 3-3 3M13 15h4",
  away: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  more: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM8 12h.01M12 12h.01M16 12h.01",
  back: "M15 5l-7 7 7 7",
  next: "M9 6l6 6-6 6",
  add: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  send: "M12 19V5M6 11l6-6 6 6",
  stop: "M8 8h8v8H8zM10 10h4v4h-4zM12 12h.01",
  done: "M5 12.5l4.5 4.5L19 7.5",
  alert: "M12 6v8M12 18h.01",
  working: "M12 4a8 8 0 1 1-8 8",
  plugin: "M9 3v5M15 3v5M6 8h12v4a6 6 0 0 1-12 0zM12 18v3",
  bell: "M5 17h14l-1.5-2.5V10a5.5 5.5 0 0 0-11 0v4.5zM10.5 20.5h3",
  archive: "M4 5h16v4H4zM5.5 9v10h13V9M10 13h4",
  phone: "M9 3h6a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM12 17.5h.01",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  path.setAttribute("d", ICONS[name]);
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon", `icon-${name}`);
  svg.append(path);
  return svg;
}
