// Runs one code plugin: node [HEAP_FLAG] main.cjs MAIN [PERMISSION…], in the plugin's folder.
// Descriptor 3 leads to the engine, which enforces every permission and limit. ../process.h lists
// the messages. This is CommonJS, which Node starts sooner than modules.
const { setFlagsFromString } = loadV8();

// V8 takes Node's precompiled modules only while its flags are the defaults, and compiling them is
// a quarter of a plugin's start. The heap has its size by now, so the flag is lifted until
// restoreFlags().
setFlagsFromString("--max-old-space-size=0");

const { writeFileSync } = require("node:fs");
const { Socket } = require("node:net");
const { resolve } = require("node:path");
const { pathToFileURL } = require("node:url");
const { inspect, types } = require("node:util");
const { Connection, createApi } = require("./api.cjs");

const [main, ...permissions] = process.argv.slice(2);
const pluginFolder = pathToFileURL("./").href;
const socket = new Socket({ fd: 3 });
const connection = new Connection((message) => socket.write(`${JSON.stringify(message)}\n`));

// node:v8 comes before the flag is lifted, so it is compiled, which takes a seventh of the start.
// Until version 24, Node also hands out the native part alone.
function loadV8() {
  const { noDeprecation } = process;
  try {
    Reflect.set(process, "noDeprecation", true);
    return Object(process).binding("v8");
  } catch {
    return require("node:v8");
  } finally {
    Reflect.set(process, "noDeprecation", noDeprecation);
  }
}

/**
 * What was thrown, with only those frames of its stack that the plugin's author can act on.
 * @param {unknown} thrown
 */
function describe(thrown) {
  const isForeign = (/** @type {string} */ line) => /^\s+at /.test(line) && (line.includes(__dirname) || /[ (]node:|\(<anonymous>\)/.test(line));
  const text = thrown instanceof Error && thrown.stack ? thrown.stack : inspect(thrown);
  return text.split("\n").filter((line) => !isForeign(line)).join("\n").replaceAll(pluginFolder, "");
}

/** @param {unknown} thrown */
function reportStray(thrown) {
  connection.send({ failure: describe(thrown) });
}

// Worker threads get their limit from the flag.
function restoreFlags() {
  for (const flag of process.execArgv) setFlagsFromString(flag);
}

/**
 * require() spares a tenth of the start, where Node lets it load a module.
 * @param {string} file
 */
async function loadDefault(file) {
  try {
    const loaded = require(file);
    return types.isModuleNamespaceObject(loaded) ? loaded.default : loaded;
  } catch (error) {
    if (!/^ERR_REQUIRE_(ESM|ASYNC_MODULE)$/.test(Object(error).code)) throw error;
    return (await import(pathToFileURL(file).href)).default;
  }
}

async function load() {
  // It fetches Node's module loader, while that is quick.
  await loadDefault(`${__dirname}/empty.mjs`);
  restoreFlags();
  const setUp = await loadDefault(resolve(main)).catch((error) => {
    if (!(error instanceof SyntaxError)) throw error;

    // Only Node's report of an uncaught syntax error names its file and line.
    process.off("uncaughtException", reportStray);
    return new Promise(() => Promise.reject(error));
  });
  if (typeof setUp !== "function") throw new TypeError(`The default export of ${main} must be a function`);
  await setUp(createApi(connection, permissions, String(process.env.RATCHET_PLUGIN_DATA)));
}

/** @param {{call: number, event: {event: string, id: string}}} message */
async function takeCall({ call, event }) {
  try {
    await (event.event === "load" ? load() : connection.dispatch(event));
    connection.send({ done: call });
  } catch (error) {
    connection.send({ done: call, failure: describe(error) });
  }
}

try {
  // Buffers lie outside the heap's limit. If the PC runs out of memory, this goes before any agent.
  writeFileSync("/proc/self/oom_score_adj", "1000");
} catch {
  // Some containers forbid it, and the plugin works all the same.
}

// An unhandled rejection arrives here too.
process.on("uncaughtException", reportStray);

let partial = "";
socket.setEncoding("utf8").on("data", (text) => {
  const lines = String(text).split("\n");
  lines[0] = partial + lines[0];
  partial = lines.pop() ?? "";
  for (const message of lines.map((line) => JSON.parse(line))) {
    if (message.call) takeCall(message);
    else connection.receive(message);
  }
});
socket.on("error", () => {}).on("close", () => process.exit());
connection.send({ pong: true });
