// The frame around the screens, and which one the address names.
import { agentView } from "./agent.js";
import { agentsView } from "./agents.js";
import { isPaired } from "./api.js";
import { awayView } from "./away.js";
import { diffView } from "./diff.js";
import { fill, h, icon, show } from "./dom.js";
import { _, C_, ngettext } from "./i18n.js";
import { moreView } from "./more.js";
import { newTaskView } from "./new-task.js";
import { pairScreen } from "./pair.js";
import { pluginView } from "./plugin.js";
import { countNeedyPlugins, pluginsView } from "./plugins.js";
import { changes, reconnect, state } from "./state.js";
import { button, iconButton } from "./widgets.js";

/** @type {[RegExp, (name: string) => View][]} */
const ROUTES = [
  [/^#\/agents\/(\w+)$/, agentView],
  [/^#\/agents\/(\w+)\/changes$/, diffView],
  [/^#\/new$/, newTaskView],
  [/^#\/away$/, awayView],
  [/^#\/more$/, moreView],
  [/^#\/plugins$/, pluginsView],
  [/^#\/plugins\/(.+)$/, pluginView],
  [/^/, agentsView],
];

const header = h("header");
const heading = h("div", "heading");
const banners = h("div", { role: "status" });
const main = h("main");
const footer = h("footer");
const tabs = h("nav", { "aria-label": _("Sections") });

/** @type {View | undefined} */
let view;
let viewing = new AbortController();
let [shownHash, previousHash] = ["", ""];

/** The code of a pairing link. It is kept until the PC has accepted the token. @type {string | undefined} */
let scanned;

/** @type {Map<string, number>} */
const scrolled = new Map();

/** @param {string} href @param {import("./dom.js").IconName} name @param {string} label @param {number} count */
function tab(href, name, label, count) {
  const current = label === view?.title();
  return h("a", { href, "aria-current": current && "page" }, icon(name), label,
    count > 0 && h("span", { className: "badge", "aria-label": ngettext("%d waiting", "%d waiting", count) }, String(count)));
}

function update() {
  if (!view) return;
  const [title, subtitle] = [view.title(), view.subtitle?.()];
  const waiting = [...state.agents.values()].filter((agent) => agent.group === "needs-you" && !agent.archived).length;
  const away = state.away?.on && state.away.status;
  document.title = waiting > 0 ? `(${waiting}) ratchet` : "ratchet";
  show(heading, [title, subtitle], () => [h("h1", {}, title), subtitle && h("p", {}, subtitle)]);
  show(banners, [state.lost, away], () => [
    state.lost && button(_("Cannot reach the PC · trying again"), () => void reconnect(), "banner lost"),
    away && h("a", { className: "banner", href: "#/away" }, icon("away"), away),
  ]);
  show(tabs, [title, waiting, countNeedyPlugins()], () => [
    tab("#/", "agents", _("Agents"), waiting), tab("#/away", "away", _("Away"), 0), tab("#/more", "more", _("More"), countNeedyPlugins()),
  ]);
  main.setAttribute("aria-busy", String(!state.loaded));
  if (state.loaded) view.update?.();
}

function connectView() {
  viewing.abort();
  const own = (viewing = new AbortController());
  if (!state.connection) return;
  state.connection.addEventListener("abort", () => own.abort(), { signal: own.signal });
  view?.connect?.(own.signal);
}

/** @param {string} target */
const goBack = (target) => (previousHash === target ? history.back() : location.replace(target));

function route() {
  const code = /^#pair=(.*)/.exec(location.hash)?.[1];
  if (code !== undefined) history.replaceState(null, "", "/");
  if (!state.connection) scanned = code ?? scanned;
  scrolled.set(shownHash, main.scrollTop);
  [previousHash, shownHash] = [shownHash, location.hash || "#/"];
  document.querySelector("dialog")?.close();
  if (!isPaired()) {
    view = undefined;
    fill(document.body, pairScreen(scanned, () => (reconnect(), route())));
    scanned = undefined;
    return;
  }
  const [pattern, create] = /** @type {(typeof ROUTES)[0]} */ (ROUTES.find(([candidate]) => candidate.test(shownHash)));
  const { back, actions, content, footer: bottom } = (view = create(pattern.exec(shownHash)?.[1] ?? ""));
  header.className = back ? "" : "large";
  fill(header, back && iconButton("back", _("Back"), () => goBack(back)), heading, actions);
  fill(main, content);
  fill(footer, bottom, !back && tabs);
  fill(document.body, header, banners, main, footer);
  update();
  main.scrollTop = scrolled.get(shownHash) ?? 0;
  connectView();
}

// The key that ends a composition is the input method's. Safari tells that only by the key code.
addEventListener("keydown", (event) => (event.isComposing || event.keyCode === 229) && event.stopPropagation(), true);

// iOS lays its keyboard over the page, and leaves the page its size.
visualViewport?.addEventListener("resize", () => {
  if (visualViewport?.scale !== 1) return;
  document.body.style.height = `${visualViewport.height}px`;
  scrollTo(0, 0);
});

addEventListener("hashchange", route);
addEventListener("unpaired", route);
changes.addEventListener("change", update);
changes.addEventListener("connect", () => ((scanned = undefined), connectView()));

// Translators: the tag of your language, as in HTML's "lang", such as "de" or "zh-CN".
document.documentElement.lang = C_("language", "en");
route();
reconnect();

// Browsers allow none under a certificate that they do not trust.
navigator.serviceWorker?.register("/worker.js").catch(() => {});
