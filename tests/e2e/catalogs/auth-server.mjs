// A remote MCP server behind OAuth, on loopback. The protocol is all the MCP SDK's; only the
// bookkeeping of tokens is ours, since the SDK's example cannot refresh or revoke.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { DemoInMemoryAuthProvider } from "@modelcontextprotocol/sdk/examples/server/demoInMemoryOAuthProvider.js";
import { InvalidGrantError, InvalidTokenError } from "@modelcontextprotocol/sdk/server/auth/errors.js";
import { requireBearerAuth } from "@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js";
import { getOAuthProtectedResourceMetadataUrl, mcpAuthRouter } from "@modelcontextprotocol/sdk/server/auth/router.js";
import { createMcpExpressApp } from "@modelcontextprotocol/sdk/server/express.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { closeServer } from "../../support/http.mjs";
import "../../support/web-crypto.mjs";
import { writeFiles } from "../../support/world.mjs";
import { manifest } from "./support.mjs";

class Provider extends DemoInMemoryAuthProvider {
  life = 3600;
  refreshTokens = new Map();
  issued = [];

  #issue(clientId) {
    const tokens = { access_token: randomUUID(), refresh_token: randomUUID(), token_type: "bearer", expires_in: this.life };
    this.tokens.set(tokens.access_token, { clientId, scopes: ["notes"], expiresAt: Date.now() + 3600_000 });
    this.refreshTokens.set(tokens.refresh_token, clientId);
    this.issued.push(tokens);
    return tokens;
  }

  async exchangeAuthorizationCode(client, code) {
    this.tokens.delete((await super.exchangeAuthorizationCode(client, code)).access_token);
    return this.#issue(client.client_id);
  }

  // Each refresh token works once, and ends the access tokens before it.
  async exchangeRefreshToken(client, token) {
    if (!this.refreshTokens.delete(token)) throw new InvalidGrantError(`${token} was revoked`);
    this.tokens.clear();
    return this.#issue(client.client_id);
  }

  async revokeToken(client, { token }) {
    this.tokens.delete(token);
    this.refreshTokens.delete(token);
  }

  verifyAccessToken(token) {
    return super.verifyAccessToken(token).catch(() => Promise.reject(new InvalidTokenError("Unknown token")));
  }
}

async function serveNotes(transport) {
  const server = new McpServer({ name: "notes", version: "1" });
  server.registerTool("whoami", { description: "Greets" }, () => ({ content: [{ type: "text", text: "Hello, owner" }] }));
  await server.connect(transport);
  return transport;
}

// Resolves to {url, provider}. Its one tool, "whoami", answers "Hello, owner". With `sse` it has the
// older transport. `before` sees each request first.
export async function startAuthServer(w, { sse = false, before = (request, response, next) => next() } = {}) {
  const app = createMcpExpressApp().use(before);
  const listener = app.listen(0, "127.0.0.1");
  await once(listener, "listening");
  w.onClose(() => closeServer(listener));
  const url = new URL(`http://127.0.0.1:${listener.address().port}/mcp`);
  const provider = new Provider((resource) => resource?.href === url.href);
  app.use(mcpAuthRouter({ provider, issuerUrl: new URL(url.origin), resourceServerUrl: url, scopesSupported: ["notes"], tokenOptions: { rateLimit: false } }));
  const guard = requireBearerAuth({ verifier: provider, requiredScopes: sse ? ["notes"] : [], resourceMetadataUrl: getOAuthProtectedResourceMetadataUrl(url) });
  if (sse) {
    const sessions = new Map();
    app.get("/mcp", guard, (request, response) => {
      const transport = new SSEServerTransport("/messages", response);
      sessions.set(transport.sessionId, transport);
      return serveNotes(transport);
    });
    app.post("/messages", guard, (request, response) => sessions.get(request.query.sessionId).handlePostMessage(request, response, request.body));
  } else {
    app.post("/mcp", guard, async (request, response) => {
      const transport = await serveNotes(new StreamableHTTPServerTransport({ enableJsonResponse: true }));
      await transport.handleRequest(request, response, request.body);
    });
  }
  app.all("/mcp", (request, response) => response.sendStatus(405));
  return { url: url.href, provider };
}

export const remoteFiles = (name, url, extension = { oauthRequired: true }, more = {}) => ({
  "plugin.json": manifest(name, { ...more, extensions: { "ai.trapezohe.ghast": { mcpServerExtensions: { api: extension } } } }),
  "mcp.json": { $schema: "https://agent-plugins.org/schemas/1.0.0/mcp.schema.json", mcpServers: { api: { type: "streamable-http", url } } },
});

export const addRemote = (w, name, url, extension) => w.ok("plugin", "add", writeFiles(`${w.top}/sources/${name}`, remoteFiles(name, url, extension)));
