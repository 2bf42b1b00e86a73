// Which plugins run, in which order and with which options.
import * as effect from "effect";
import fs from "node:fs";
import Module from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import * as loader from "./loader.js";
import * as sdk from "./sdk/index.js";
import * as sandbox from "./sdk/sandbox.js";

/** @import { Configure, Load, Plan } from "./plan.js" */

/** @param {Load[]} loads */
export function installLoader(loads) {
  const folders = loads.map(({ folder }) => fs.realpathSync(folder));
  const internals = /** @type {any} */ (Module);
  if (internals.registerHooks) {
    loader.initialize(folders);
    internals.registerHooks(loader);
  } else {
    Module.register(new URL("loader.js", import.meta.url), { data: folders });
  }

  // For CommonJS, which cannot require an ES module on every Node.
  /** @type {Record<string, unknown>} */
  const provided = { effect, "@codeworksh/plugin": sdk, "@codeworksh/plugin/sandbox": sandbox };
  for (const [name, value] of Object.entries(effect)) provided[`effect/${name}`] = value;
  const load = internals._load;
  internals._load = (/** @type {string} */ name, /** @type {unknown[]} */ ...rest) => (Object.hasOwn(provided, name) ? provided[name] : load.call(Module, name, ...rest));
}

/** @param {Load} load @returns {Promise<sdk.Plugin>} */
export async function importPlugin({ folder, entry }) {
  const exported = (await import(pathToFileURL(path.join(folder, entry)).href)).default;
  const plugin = exported?.__esModule ? exported.default : exported;
  if (typeof plugin?.setup !== "function") throw new Error("its default export is not a plugin from Plugin.define");
  if (String(plugin.id).startsWith("codework.")) throw new Error(`its id, ${plugin.id}, uses the reserved prefix “codework.”`);
  if (!/^[a-z0-9][a-z0-9-]*(\.[a-z0-9][a-z0-9-]*){2}$/.test(plugin.id)) throw new Error(`its id, ${plugin.id}, is not of the form vendor.domain.name`);
  if (![undefined, "tool", "prompt"].includes(plugin.kind)) throw new Error(`its kind is ${plugin.kind}, and ratchet runs the kinds “tool” and “prompt”`);
  return plugin;
}

/**
 * What the entries say of one module, or with no `load` of the built-in `id`.
 * @param {Plan["steps"]} steps
 * @param {{load?: Load, id?: string, optIn?: boolean}} subject
 */
export function configure(steps, { load, id, optIn }) {
  const state = { enabled: !optIn, options: /** @type {Record<string, unknown>} */ ({}), byProject: false };
  let listed = !load;
  for (const step of steps) {
    if (!("configure" in step)) {
      if (step.name !== load?.name) continue;
      listed = true;
      state.enabled ||= !optIn;
      if (step.options) state.options = JSON.parse(step.options);
    } else if (listed && matches(step, load, id)) {
      state.enabled = step.configure.enabled ?? state.enabled;
      state.options = step.configure.options ?? state.options;
      state.byProject ||= !step.isOwners;
    }
  }
  return state;
}

/** @param {Configure} step @param {Load | undefined} load @param {string | undefined} id */
function matches({ configure: entry, resolved }, load, id) {
  return entry.plugin ? entry.plugin === id : load?.aliases.some((alias) => alias === entry.package || alias === resolved);
}

/** A module that is named again moves there, and still loads once. @param {Plan["steps"]} steps */
export function listLoads(steps) {
  /** @type {Map<string, Load>} */
  const loads = new Map();
  for (const step of steps) {
    if ("configure" in step) continue;
    const earlier = loads.get(step.name);
    loads.delete(step.name);
    loads.set(step.name, { ...step, aliases: [...step.aliases, ...(earlier?.aliases ?? [])], isOwners: step.isOwners || Boolean(earlier?.isOwners) });
  }
  return [...loads.values()];
}

/** Whether it is off whatever its id, and so need not be imported. @param {Plan["steps"]} steps @param {Load} load */
export function isSurelyOff(steps, load) {
  const ids = steps.map((step) => ("configure" in step && step.configure.enabled ? step.configure.plugin : undefined));
  return [undefined, ...ids].every((id) => !configure(steps, { load, id }).enabled);
}
