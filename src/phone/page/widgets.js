// The pieces that screens are made of.
import { h, icon } from "./dom.js";
import { _ } from "./i18n.js";

const TOAST_MS = 5000;

/** @param {string} text */
export function toast(text) {
  const node = h("div", { className: "toast", role: "alert", onclick: () => node.remove() }, text);
  document.querySelector(".toast")?.remove();
  (document.querySelector("dialog[open]") ?? document.body).append(node);
  setTimeout(() => node.remove(), TOAST_MS + text.length * 30);
}

/** @param {unknown} error */
export const messageOf = (error) => /** @type {Error} */ (error).message;

/**
 * Keeps `control` from a second tap while `action` goes on, and tells of its failure.
 * @param {{disabled: boolean}} control @param {() => unknown} action
 * @returns {Promise<boolean>} Whether it succeeded.
 */
export async function attempt(control, action) {
  control.disabled = true;
  try {
    await action();
    return true;
  } catch (error) {
    toast(messageOf(error));
    return false;
  } finally {
    control.disabled = false;
  }
}

/** @param {Child} label @param {() => unknown} action @param {string} className */
export function button(label, action, className = "button") {
  const node = h("button", { type: "button", className, onclick: () => attempt(node, action) }, label);
  return node;
}

/** @param {import("./dom.js").IconName} name @param {string} label @param {() => unknown} action */
export function iconButton(name, label, action, className = "") {
  const node = button(icon(name), action, `round ${className}`);
  node.setAttribute("aria-label", label);
  return node;
}

/** @param {string} label @param {boolean} checked @param {(on: boolean) => unknown} change Gives false to stay as it was. */
export function toggle(label, checked, change) {
  const node = h("input", { type: "checkbox", role: "switch", checked, "aria-label": label });
  node.onchange = async () => {
    const on = node.checked;
    let stays = true;
    await attempt(node, async () => (stays = (await change(on)) === false));
    if (stays) node.checked = !on;
  };
  return node;
}

/**
 * Enter in a one-line field presses `submit`, unless an input method has taken the key: see main.js.
 * @param {HTMLButtonElement} submit @param {string} className @param {Child[]} children
 */
export function form(submit, className, ...children) {
  const node = h("form", className, children);
  node.onsubmit = (event) => event.preventDefault();
  node.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    submit.click();
  };
  return node;
}

/** A text area that grows, and whose text outlasts a reload. @param {string} key @param {string} label */
export function draft(key, label) {
  const node = h("textarea", { rows: 1, placeholder: label, "aria-label": label, value: localStorage.getItem(`draft ${key}`) ?? "" });
  const grow = () => {
    node.style.height = "auto";
    node.style.height = `${node.scrollHeight}px`;
  };
  const keep = () => {
    if (node.value) localStorage.setItem(`draft ${key}`, node.value);
    else localStorage.removeItem(`draft ${key}`);
    grow();
  };
  node.oninput = keep;
  requestAnimationFrame(grow);
  return { node, clear: () => ((node.value = ""), keep()) };
}

/** For what is no prose: the keyboard leaves it as it is typed. */
export const VERBATIM = { autocapitalize: "off", autocomplete: "off", spellcheck: false };

/** @param {Child} title @param {Child} [subtitle] */
export const caption = (title, subtitle) => h("span", "caption", h("span", "title", title), subtitle && h("span", "subtitle", subtitle));

/** @param {Child[]} children */
export const row = (...children) => h("div", "row", children);

/** @param {string} href @param {Child[]} children */
export const linkRow = (href, ...children) => h("a", { className: "row", href }, children, icon("next"));

/** @param {Child} heading @param {Child[]} rows */
export const group = (heading, ...rows) => h("section", "group", heading && h("h2", {}, heading), h("div", "list", rows));

/** @param {import("./dom.js").IconName} name @param {string} title @param {string} text */
export const empty = (name, title, text) => h("div", "empty", icon(name), h("h2", {}, title), h("p", {}, text));

/** @param {Child} summary @param {HTMLElement} body @param {() => unknown} [opened] */
export function fold(summary, body, opened, className = "fold") {
  const node = h("details", className, h("summary", {}, summary, icon("next")), body);
  node.ontoggle = () => node.open && attempt({ disabled: false }, () => opened?.());
  return node;
}

/**
 * Asks from the bottom of the screen. Resolves to whether the owner accepted.
 * @param {string} heading @param {Child} body @param {string} accept
 * @returns {Promise<boolean>}
 */
export function sheet(heading, body, accept, className = "primary") {
  const cancel = button(_("Cancel"), () => node.close());

  /** @type {HTMLDialogElement} */
  const node = h("dialog", { "aria-label": heading }, h("h2", {}, heading), h("div", "sheet-body", body),
    h("div", "buttons", cancel, button(accept, () => node.close("accept"), `button ${className}`)));
  cancel.autofocus = true;
  document.body.append(node);
  node.showModal();
  return new Promise((resolve) => {
    node.onclose = () => (node.remove(), resolve(node.returnValue === "accept"));
  });
}

/** The time of day, and the date unless it is today. @param {number} time */
export function when(time) {
  const today = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString([], { hour: "numeric", minute: "2-digit", ...(!today && { month: "short", day: "numeric" }) });
}
