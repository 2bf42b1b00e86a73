// What the PC has told, kept up to date while the page is on screen.
import { call, isPaired } from "./api.js";

const FIRST_RETRY_MS = 500;
const LAST_RETRY_MS = 10_000;

const blank = () => ({
  /** @type {Map<string, Agent>} */ agents: new Map(),
  /** @type {InstalledPlugin[]} */ plugins: [],
  /** @type {Ask[]} */ asks: [],
  /** @type {{id: string, name: string, path: string}[]} */ projects: [],
  /** @type {Away | null} */ away: null,
  /** @type {{model?: string | null, mode?: string}} */ defaults: {},
  /** Ends with the connection. @type {AbortSignal | null} */ connection: null,
  loaded: false,
  lost: false,
});

export const state = blank();

/** Its events are "change", and "connect" just before the first change of a connection. */
export const changes = new EventTarget();
const announce = (name = "change") => changes.dispatchEvent(new Event(name));

/** For an agent that the PC does not tell of by itself. @param {Agent} agent */
export function remember(agent) {
  if (!state.agents.has(agent.id)) state.agents.set(agent.id, agent);
  announce();
}

let current = new AbortController();
let retry = 0;

/** Starts afresh, so nothing depends on what was missed. */
export async function reconnect(pause = FIRST_RETRY_MS) {
  current.abort();
  clearTimeout(retry);
  state.connection = null;
  if (!isPaired()) Object.assign(state, blank());
  if (!isPaired() || document.hidden) return;
  const own = (current = new AbortController());

  /** @param {{agents?: Agent[]}} news */
  function onItem({ agents = [], ...rest }) {
    const isFirst = state.connection === null;
    if (isFirst) state.agents.clear();
    for (const agent of agents) state.agents.set(agent.id, agent);
    Object.assign(state, rest, { connection: own.signal, loaded: true, lost: false });
    pause = FIRST_RETRY_MS;
    if (isFirst) announce("connect");
    announce();
  }
  await call("state.follow", {}, { onItem, signal: own.signal }).catch(() => {});
  if (own.signal.aborted) return;
  own.abort();
  Object.assign(state, { connection: null, lost: true });
  retry = setTimeout(() => reconnect(Math.min(pause * 2, LAST_RETRY_MS)), pause);
  announce();
}

// A phone that slept holds connections that look open and are not.
document.addEventListener("visibilitychange", () => reconnect());
for (const name of ["online", "offline", "unpaired"]) addEventListener(name, () => reconnect());
