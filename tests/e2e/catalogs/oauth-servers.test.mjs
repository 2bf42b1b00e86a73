// Signing in to servers that differ where the standards let them.
import assert from "node:assert/strict";
import test from "node:test";
import { freePort } from "../../support/plugins.mjs";
import { say, until, world } from "../../support/world.mjs";
import { addRemote, startAuthServer } from "./auth-server.mjs";

const METADATA = "/.well-known/oauth-authorization-server";
const RESOURCE = "/.well-known/oauth-protected-resource/mcp";

test("OAuth with servers of many kinds", async (t) => {
  const w = await world(t);

  // By path: members to change in the answer, or a function that answers first.
  let quirks = {};
  function before(request, response, next) {
    const [quirk, send] = [quirks[request.path], response.json.bind(response)];
    if (typeof quirk === "function") return quirk(request, response, next);
    response.json = (body) => send({ ...body, ...quirk });
    return next();
  }
  const { url, provider } = await startAuthServer(w, { before });
  const { origin } = new URL(url);
  async function connect(...flags) {
    const running = w.spawn(w.program, ["plugin", "connect", "notes", ...flags]);
    await until(() => /^http.*\n/m.test(running.stderr) || running.exited);
    assert.ok(!running.exited, running.stderr);
    const address = new URL(/^http.*/m.exec(running.stderr)[0]);
    await fetch(address);
    assert.match((await running.done).stdout, /^Signed in/, running.stderr);
    return Object.fromEntries(address.searchParams);
  }
  await addRemote(w, "notes", url);
  await w.ok("plugin", "allow", "notes", "--yes");

  await t.test("another tenant of the same host is another server", async () => {
    quirks = { [METADATA]: { issuer: `${origin}/tenant` } };
    await w.fails(1, /claims to be another/, "plugin", "connect", "notes");
  });

  await t.test("a sign-in server that is down is not said to offer none", async () => {
    quirks = { [METADATA]: (request, response) => response.sendStatus(503) };
    await w.fails(1, /oauth-authorization-server: .*status 503/, "plugin", "connect", "notes");
  });

  await t.test("a refusal in the browser is told with its reason", async () => {
    quirks = { "/authorize": ({ query }, response) => response.redirect(`${query.redirect_uri}?state=${query.state}&error=invalid_scope&error_description=No+notes`) };
    await assert.rejects(connect(), /declined: invalid_scope: No notes/);
  });

  await t.test("the challenge is found behind a redirect", async () => {
    quirks = {
      "/mcp": (request, response) => response.redirect(307, "/mcp/"),
      "/mcp/": (request, response) => response.set("WWW-Authenticate", 'Bearer scope="moved"').sendStatus(401),
    };
    assert.equal((await connect()).scope, "moved");
  });

  await t.test("a server that insists on a secret gets a client with one", async () => {
    const asked = [];
    quirks = {
      [METADATA]: { token_endpoint_auth_methods_supported: ["client_secret_post"] },
      "/register"({ body }, response, next) {
        asked.push(body.token_endpoint_auth_method);
        return asked.at(-1) === "none" ? response.status(400).json({ error: "invalid_client_metadata" }) : next();
      },
    };
    await connect();
    assert.deepEqual(asked, ["none", "client_secret_post"]);
  });

  await t.test("offline access is asked for with consent, and an empty refresh token replaces none", async () => {
    quirks = { [METADATA]: { scopes_supported: ["notes", "offline_access"] } };
    provider.life = 0.001;
    const { scope, prompt } = await connect();
    assert.deepEqual([scope, prompt], ["notes offline_access", "consent"]);
    const { refresh_token: kept } = provider.issued.at(-1);
    quirks = { "/token": (request, response) => response.json({ access_token: "new", refresh_token: "", expires_in: 3600 }) };
    await w.wait(await w.run(say("Hello")));
    await w.ok("plugin", "disconnect", "notes");
    assert.ok(!provider.refreshTokens.has(kept));
  });

  await t.test("the owner's client is not shown to another issuer", async () => {
    const port = await freePort();
    quirks = {};
    await provider.clientsStore.registerClient({ client_id: "mine", redirect_uris: [`http://127.0.0.1:${port}/callback`] });
    await connect("--client-id", "mine", "--port", String(port));
    const metadata = await (await fetch(`${origin}${METADATA}`)).json();
    quirks = {
      [RESOURCE]: { authorization_servers: [`${origin}/tenant`] },
      [`${METADATA}/tenant`]: (request, response) => response.json({ ...metadata, issuer: `${origin}/tenant` }),
    };
    assert.notEqual((await connect()).client_id, "mine");
  });
});
