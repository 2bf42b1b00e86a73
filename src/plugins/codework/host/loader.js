// Module hooks. Plugins get the host's own SDK and effect, since two copies of effect do not mix;
// TypeScript loses its types; and no import leaves the plugin's snapshot.
// They never wait, so they serve both of Node's kinds of hooks.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import sdk from "./sdk/package.json" with { type: "json" };

const here = path.dirname(fileURLToPath(import.meta.url));
const require = createRequire(import.meta.url);

/** @type {string[]} */
let snapshots = [];

/** @param {string[]} folders */
export function initialize(folders) {
  snapshots = folders.map((folder) => `${pathToFileURL(folder).href}/`);
}

/** @param {string} file */
const isFile = (file) => fs.existsSync(file) && fs.statSync(file).isFile();

/** The same candidates as in ../entry.c. @param {string} file */
function findSource(file) {
  const endings = ["", ".ts", ".js", "/index.ts", "/index.js"];
  return [file, file.replace(/js$/, "ts"), ...endings.map((ending) => file + ending)].find(isFile);
}

/** @param {string} specifier */
function findProvided(specifier) {
  // Early plugins took the SDK from the harness.
  const current = specifier.replace(/^@codeworksh\/harness(\/effect$|(?=\/sandbox$))/, sdk.name);
  const [, name, rest = ""] = /^(effect|@codeworksh\/(?:plugin|harness))(\/.*)?$/.exec(current) ?? [];
  if (!name) return undefined;
  const exported = name === sdk.name && /** @type {Record<string, string>} */ (sdk.exports)[`.${rest}`];
  const file = name === "effect" ? findSource(`${here}/effect${rest.replace(/^\/unstable/, "")}`) : exported && path.join(here, "sdk", exported);
  if (!file) throw new Error(`it imports ${specifier}, which ratchet does not provide`);
  return file;
}

/** @type {import("node:module").ResolveHook} */
export function resolve(specifier, context, next) {
  const snapshot = snapshots.find((folder) => context.parentURL?.startsWith(folder));
  if (!snapshot) return next(specifier, context);
  const provided = findProvided(specifier);
  if (provided) return { url: pathToFileURL(provided).href, format: "module", shortCircuit: true };
  const local = /^\.\.?(\/|$)/.test(specifier) && findSource(fileURLToPath(new URL(specifier, context.parentURL)));
  const found = local ? { url: pathToFileURL(fs.realpathSync(local)).href, shortCircuit: true } : next(specifier, context);

  /** @param {import("node:module").ResolveFnOutput} resolved */
  const confine = (resolved) => {
    if (!resolved.url.startsWith("file:") || resolved.url.startsWith(snapshot)) return resolved;
    throw new Error(`it imports ${specifier}, which is not part of the code that was allowed`);
  };
  return found instanceof Promise ? found.then(confine) : confine(found);
}

/** @type {import("node:module").LoadHook} */
export function load(url, context, next) {
  const snapshot = snapshots.find((folder) => url.startsWith(folder));
  if (!snapshot || url.includes("/node_modules/", snapshot.length - 1) || !/\.(m?ts|js)$/.test(url)) return next(url, context);
  const filePath = fileURLToPath(url);
  const text = fs.readFileSync(filePath, "utf8").replace(/^\uFEFF/, "");

  // A single file comes without the package.json that would say what kind of module it is.
  if (url.endsWith(".js")) return /^\s*(import|export)[\s{*"']/m.test(text) ? { format: "module", source: text, shortCircuit: true } : next(url, context);
  const { code } = require("./sucrase.cjs").transform(text, { transforms: ["typescript"], disableESTransforms: true, filePath: path.basename(filePath) });
  return { format: "module", source: code, shortCircuit: true };
}
