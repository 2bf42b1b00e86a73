// The tools as an MCP server.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CallToolRequestSchema, ErrorCode, ListToolsRequestSchema, McpError } from "@modelcontextprotocol/sdk/types.js";
import { execute } from "./execute.js";
import { SERVER } from "./registry.js";
import { running } from "./report.js";

/** @param {Promise<import("node:net").Socket>} connection @param {import("./registry.js").Served[]} tools @param {import("./execute.js").Runner} runner */
export async function serve(connection, tools, runner) {
  const server = new Server({ name: SERVER, version: "1.0.0" }, { capabilities: { tools: {} } });
  /** @type {Set<Promise<unknown>>} */
  const calls = new Set();
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: tools.map(({ name, inputSchema, definition }) => ({ name, inputSchema, description: definition.description })),
  }));

  // Details stay out: given structured content, Claude Code shows the model that and nothing else.
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, requestId }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `There is no tool ${params.name}`);
    const callID = String(params._meta?.["claudecode/toolUseId"] ?? requestId);
    const call = running.run(tool.plugin, execute, runner, tool, callID, params.arguments ?? {}, signal);
    calls.add(call);
    const { content, isError } = await call.finally(() => calls.delete(call));
    return { content: [...content], isError };
  });
  const socket = await connection;
  await server.connect(new StdioServerTransport(socket, socket));

  // A stopped agent can end before its calls have heard so. Closing aborts them, and their hooks run.
  process.once("SIGTERM", async () => {
    await server.close();
    await Promise.allSettled(calls);
    process.kill(process.pid, "SIGTERM");
  });
}
