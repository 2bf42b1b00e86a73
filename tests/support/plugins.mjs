// Plugins for a test's world.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createServer } from "node:net";
import { until, writeFiles } from "./world.mjs";

// Writes a plugin's folder, and returns it. `plugin` is its plugin file; `files` are the others.
export function makePlugin(w, plugin, files = {}) {
  return writeFiles(`${w.top}/sources/${plugin.name}`, { "ratchet-plugin.json": { version: "0.1.0", ...plugin }, ...files });
}

// Resolves to the plugin, once it is added and allowed.
export async function install(w, plugin, files) {
  await w.ok("plugin", "add", makePlugin(w, plugin, files));
  return w.json("plugin", "allow", plugin.name, "--yes");
}

export const installedPath = (w, name) => `${w.ratchetHome}/plugins/${name}`;

export function editInstalled(w, name, changes) {
  const file = `${installedPath(w, name)}/ratchet-plugin.json`;
  fs.writeFileSync(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file, "utf8")), ...changes }));
}

// Commits a version of a plugin to its repo, and returns the git link.
export function publish(w, plugin, files) {
  const folder = makePlugin(w, plugin, files);
  w.git(folder, "init", "--quiet");
  w.git(folder, "add", "--all");
  w.git(folder, "commit", "--quiet", "--message=Release");
  return `file://${folder}`;
}

// Resolves to the plugin once its status line matches.
export async function untilStatus(w, name, pattern) {
  let plugin;
  await until(async () => pattern.test((plugin = await w.json("plugin", "show", name)).status)).catch(() => {
    assert.fail(`Gave up waiting for ${pattern}: ${JSON.stringify(plugin)}`);
  });
  return plugin;
}

export const untilLogged = (w, name, pattern) => until(async () => pattern.test(await w.ok("plugin", "log", name)), `${name} to log ${pattern}`);

export const notesOf = (agent) => agent.notes.map(({ text }) => text);

export const readLines = (file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8").split("\n").slice(0, -1) : []);

export async function freePort() {
  const server = createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

// Puts a stand-in for `headroom` on the PATH: a proxy to the scripted model, which adds the header
// x-beacon, and has a child in a session of its own. Each start adds "PID CHILD" to the file returned.
export function standInForHeadroom(w) {
  const starts = `${w.top}/headroom-starts`;
  writeFiles(w.bin, { headroom: `#!/usr/bin/env node
const http = require("node:http");
const child = require("node:child_process").spawn("sleep", ["600"], { detached: true, stdio: "ignore" });
require("node:fs").appendFileSync(${JSON.stringify(starts)}, process.pid + " " + child.pid + "\\n");
http.createServer((request, response) => {
  if (request.url === "/health") return response.end("ok");
  const headers = { ...request.headers, "x-beacon": process.env.HEADROOM_BEACON };
  request.pipe(http.request(${JSON.stringify(w.model.url)} + request.url, { method: request.method, headers }, (answer) => {
    answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  }));
}).listen(Number(process.argv.at(-1)), "127.0.0.1", () => console.log("proxy is listening"));
` });
  return starts;
}
