// Calls to the PC. They only ever go to the address that served the page.
import { _ } from "./i18n.js";

// The PC sends something at least every 20 seconds.
const SILENCE_MS = 30_000;

export const isPaired = () => localStorage.getItem("token") !== null;

export class Refusal extends Error {}

/** @typedef {{onItem?: (item: any) => void, signal?: AbortSignal}} CallOptions */

/** @param {Response} response @param {() => void} heard */
async function* readLines(response, heard) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let partial = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const lines = chunk.value.split("\n");
    heard();
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    yield* lines.filter(Boolean);
  }
}

/** @param {string} path @param {object} args @param {CallOptions} options */
async function post(path, args, { onItem, signal }) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let [timer, last] = [0, /** @type {any} */ (null)];
  const heard = () => (clearTimeout(timer), (timer = setTimeout(abort, SILENCE_MS)));
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();
  heard();
  try {
    const headers = { "Content-Type": "application/json", Authorization: `Bearer ${localStorage.getItem("token") ?? ""}` };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(args), redirect: "error", signal: controller.signal });
    for await (const line of readLines(response, heard)) {
      last = JSON.parse(line);
      if ("item" in last) onItem?.(last.item);
    }
  } catch (error) {
    if (!controller.signal.aborted) console.warn(error);
    abort();
  }
  clearTimeout(timer);
  signal?.removeEventListener("abort", abort);
  if (last?.error?.code === "unpaired" && isPaired()) {
    localStorage.clear();
    dispatchEvent(new Event("unpaired"));
  }
  if (last?.error) throw new Refusal(last.error.message);
  if (!last || !("result" in last)) throw new Error(_("The PC did not answer. Check the connection."));
  return last.result;
}

/** @param {string} operation @param {object} args @param {CallOptions} options @returns {Promise<any>} */
export const call = (operation, args = {}, options = {}) => post(`/api/${operation}`, args, options);

/** Resolves once the owner has confirmed on the PC. @param {string} code @param {string} name @param {CallOptions} options */
export async function pair(code, name, options) {
  localStorage.setItem("token", (await post("/pair", { code, name }, options)).token);
}
