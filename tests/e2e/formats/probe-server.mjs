// An MCP server, on the protocol's own SDK, whose one tool tells how it was started or called.
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { closeServer } from "../../support/http.mjs";
import "../../support/web-crypto.mjs";

function connect(transport, describe) {
  const server = new McpServer({ name: "probe", version: "1.0.0" });
  server.registerTool("probe", {}, () => ({ content: [{ type: "text", text: JSON.stringify(describe()) }] }));
  return server.connect(transport);
}

// Serves streamable HTTP at /mcp and SSE at /sse, never answers at /hung, and notes each request.
export async function serveProbe(w) {
  const requests = [];
  let events;
  const http = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers });
    if (request.url === "/sse") return connect((events = new SSEServerTransport("/messages", response)), () => "Reached over SSE");
    if (request.url.startsWith("/messages")) return events.handlePostMessage(request, response);
    if (request.url === "/hung") return;
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await connect(transport, () => "Reached over HTTP");
    await transport.handleRequest(request, response);
  });
  await new Promise((resolve) => http.listen(0, "127.0.0.1", resolve));
  w.onClose(() => closeServer(http));
  return { url: `http://127.0.0.1:${http.address().port}`, requests };
}

if (process.argv[2] === "stdio") {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => /^(PLUGIN|PROBE)_/.test(name)));

  // Reversed, so that a secret reaches the test but no transcript.
  env.PROBE_SECRET &&= [...env.PROBE_SECRET].reverse().join("");
  await connect(new StdioServerTransport(), () => ({ args: process.argv.slice(3), cwd: process.cwd(), env }));
}
