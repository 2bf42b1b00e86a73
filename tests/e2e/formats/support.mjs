// Plugins in other hosts' formats, and MCP servers for them.
import fs from "node:fs";
import { root } from "../../support/process.mjs";
import { until, writeFiles } from "../../support/world.mjs";

export const SCHEMAS = "https://agent-plugins.org/schemas/1.0.0";
export const everything = `${root}/tests/node_modules/@modelcontextprotocol/server-everything/dist/index.js`;
export const probe = `${root}/tests/e2e/formats/probe-server.mjs`;

export const rootManifest = (name, ghast, more) => ({ "plugin.json": { $schema: `${SCHEMAS}/plugin.schema.json`, name, ...(ghast && { extensions: { "ai.trapezohe.ghast": ghast } }), ...more } });
export const mcpFile = (mcpServers) => ({ "mcp.json": { $schema: `${SCHEMAS}/mcp.schema.json`, mcpServers } });
export const skill = (name, description = `All about ${name}`) => ({ [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\nDo it.\n` });
export const hook = (command, more) => [{ hooks: [{ type: "command", command, ...more }] }];

let folders = 0;
export const makeFolder = (w, files) => writeFiles(`${w.top}/sources/folder-${folders++}`, files);

// Resolves to the plugin, once it is added and allowed.
export async function adopt(w, files) {
  const [{ name }] = await w.json("plugin", "add", makeFolder(w, files));
  return w.json("plugin", "allow", name, "--yes");
}

// Allows each prompt, and resolves to the agent once it is done.
export async function finish(w, id) {
  for (;;) {
    const agent = await w.wait(id);
    if (agent.status === "done") return agent;
    await w.ok("answer", id, "allow");
  }
}

// What the tools have answered in the newest request, as text.
export const toolResults = (w) => w.requests.at(-1).body.messages.flatMap(({ content }) => (Array.isArray(content) ? content : []))
  .filter(({ type }) => type === "tool_result").map(({ content }) => (typeof content === "string" ? content : content[0].text));

// The files and folders below `folder` whose path or content holds `text`.
export function traces(folder, text) {
  return fs.readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => [`${entry.parentPath ?? entry.path}/${entry.name}`, entry.isFile()])
    .filter(([file, isFile]) => file.includes(text) || (isFile && fs.readFileSync(file, "utf8").includes(text))).map(([file]) => file);
}

// Agents' transcripts and the log of events rightly still name a plugin.
export function untilGone(w, name) {
  const left = () => [...traces(w.ratchetHome, name).filter((file) => !/\/(agents|events|offers)[/.]/.test(file)), ...traces(`${w.home}/.claude/plugins`, name)];
  return until(() => {
    try {
      return left().length === 0;
    } catch (error) {
      if (error.code !== "ENOENT") throw error;
    }
  }).catch(() => Promise.reject(new Error(`Left behind: ${left()}`)));
}
