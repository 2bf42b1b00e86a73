// Signing in to remote servers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { allowAll } from "../../support/agents.mjs";
import { freePort, installedPath, untilStatus } from "../../support/plugins.mjs";
import { say, tool, until, world, writeFiles } from "../../support/world.mjs";
import { addRemote, remoteFiles, startAuthServer } from "./auth-server.mjs";

const WHOAMI = tool("mcp__plugin_notes_api__whoami", {});

// Older versions of Claude Code skip a server that has refused them for 15 minutes, whatever its token.
function skipThePause(w) {
  if ("TEST_CLAUDE" in process.env) fs.rmSync(`${w.home}/.claude/mcp-needs-auth-cache.json`, { force: true });
}

test("OAuth for a remote server", async (t) => {
  const w = await world(t);
  const { url, provider } = await startAuthServer(w);
  const filesWith = (text) => execFileSync("sh", ["-c", 'grep -rlF -- "$0" "$1" || true', text, w.top], { encoding: "utf8" }).split("\n").filter(Boolean);
  const lastResult = () => JSON.stringify(w.requests.at(-1).body.messages.findLast(({ role }) => role === "user"));
  const startConnect = async (...args) => {
    const running = w.spawn(w.program, ["plugin", "connect", ...args]);
    await until(() => /^http.*\n/m.test(running.stderr) || running.exited);
    assert.ok(!running.exited, running.stderr);
    return { running, address: new URL(/^http.*/m.exec(running.stderr)[0]) };
  };
  const connect = async () => {
    const { running, address } = await startConnect("notes");
    assert.match(await (await fetch(address)).text(), /close this tab/);
    await running.done;
    assert.match(running.stdout, /^Signed in/, running.stderr);
  };
  const isClosed = (address) => fetch(address).then(() => false, () => true);
  await w.serve();
  await addRemote(w, "notes", url);

  await t.test("nothing is asked before Allow, and an agent starts without the sign-in", async () => {
    await w.fails(1, /Allow notes and switch it on first/, "plugin", "connect", "notes");
    assert.match((await w.json("plugin", "allow", "notes", "--yes")).status, /Connect api to use it/);
    await w.fails(2, /Name one of the remote servers of notes: api/, "plugin", "connect", "notes", "other");
    assert.equal((await w.wait(await w.run(say("Hello")))).outcome, "ok");
  });

  await t.test("the redirect takes only its own answer, and closes afterwards", async () => {
    const { running, address } = await startConnect("notes");
    const [redirect, state] = ["redirect_uri", "state"].map((key) => address.searchParams.get(key));
    assert.deepEqual(["code_challenge_method", "resource", "scope"].map((key) => address.searchParams.get(key)), ["S256", url, "notes"]);
    assert.equal((await fetch(`${redirect}?code=stray&state=other`)).status, 400);
    await fetch(`${redirect}?error=access_denied&state=${state}`);
    await running.done;
    assert.match(running.stderr, /declined: access_denied/);
    assert.ok(await isClosed(redirect));

    const abandoned = await startConnect("notes");
    abandoned.running.kill("SIGINT");
    await until(() => isClosed(abandoned.address.searchParams.get("redirect_uri")));
  });

  await t.test("after Connect an agent calls the server, and the refresh token is only a secret", async () => {
    await connect();
    skipThePause(w);
    await allowAll(w, await w.run(WHOAMI));
    assert.match(lastResult(), /Hello, owner/);
    assert.equal((await w.json("plugin", "show", "notes")).servers[0].status, "Signed in · Connected");
    const [{ access_token: access, refresh_token: refresh }] = provider.issued;
    assert.deepEqual(filesWith(refresh), [`${w.ratchetHome}/plugin-secrets.json`]);
    assert.ok(!`${await w.ok("plugin", "show", "notes", "--json")}${await w.ok("plugin", "log", "notes")}`.includes(access));
  });

  await t.test("a token is renewed for a launch after a restart, and while an agent lives", async () => {
    provider.life = 1;
    await connect();
    const ends = Date.now() + 1000;
    await w.killEngine("SIGTERM");
    await until(() => Date.now() > ends);
    provider.tokens.clear();
    provider.life = 8;
    await w.serve();
    const id = await w.run(WHOAMI);
    assert.equal((await w.wait(id)).status, "waiting");
    const count = provider.issued.length;
    provider.life = 3600;
    await until(() => provider.issued.length > count && filesWith(provider.issued.at(-1).access_token).length > 1);
    await allowAll(w, id);
    assert.match(lastResult(), /Hello, owner/);
  });

  await t.test("a sign-in that the server has ended needs the owner", async () => {
    provider.life = 0.001;
    await connect();
    provider.life = 3600;
    provider.refreshTokens.clear();
    assert.equal((await w.wait(await w.run(say("Hello")))).outcome, "ok");
    assert.equal((await untilStatus(w, "notes", /Connect api again/)).group, "needs-you");
    assert.match(await w.ok("plugin", "log", "notes"), /has ended: .*invalid_grant: •••• was revoked/);
  });

  await t.test("Disconnect revokes the tokens and leaves none", async () => {
    await connect();
    const { access_token: access, refresh_token: refresh } = provider.issued.at(-1);
    for (const { id } of await w.json("agents")) await w.ratchet(["stop", id]);
    await w.ok("plugin", "off", "notes");
    await w.killEngine("SIGTERM");
    await w.serve();
    await w.ok("plugin", "disconnect", "notes");
    assert.ok(!provider.tokens.has(access) && !provider.refreshTokens.has(refresh));
    await until(() => filesWith(access).length + filesWith(refresh).length === 0);
    await w.ok("plugin", "on", "notes");
  });

  await t.test("a token does not follow a server to another address", async () => {
    await connect();
    writeFiles(installedPath(w, "notes"), remoteFiles("notes", `${url}/moved`));
    assert.match((await w.json("plugin", "allow", "notes", "--yes")).status, /Connect api again/);
    await w.ok("plugin", "remove", "notes", "--yes");
    await until(() => filesWith(provider.issued.at(-1).access_token).length === 0);
  });

  await t.test("the owner can bring a client, which is kept for the next Connect", async () => {
    const port = await freePort();
    await provider.clientsStore.registerClient({ client_id: "mine", client_secret: "s3cret &+", redirect_uris: [`http://127.0.0.1:${port}/callback`] });
    await addRemote(w, "notes", url, { oauthRequired: true, oauthClientRequired: true });
    await w.ok("plugin", "allow", "notes", "--yes");
    await w.fails(2, /redirect address http:\/\/127\.0\.0\.1:17621\/callback.*--client-id/, "plugin", "connect", "notes");
    fs.writeFileSync(`${w.top}/secret`, "s3cret &+\n");
    const running = w.spawn("sh", ["-c", `exec ratchet plugin connect notes api --client-id mine --port ${port} --client-secret-stdin <secret`]);
    await fetch((await until(() => /^(http.*)\n/m.exec(running.stderr)))[1]);
    await running.done;
    await connect();
    assert.deepEqual(provider.issued.slice(-2).map((tokens) => provider.refreshTokens.get(tokens.refresh_token)), ["mine", "mine"]);
  });
});

test("OAuth over SSE, with a server that is strict where it may be", async (t) => {
  const w = await world(t);
  const seen = { registered: null, revoked: 0, busy: false, namesItself: true };
  const before = (request, response, next) => {
    const send = response.json.bind(response);
    const amend = (change) => (response.json = (body) => send({ ...body, ...change }));
    if (request.path.includes("protected-resource")) amend({ scopes_supported: undefined });
    if (request.path.includes("authorization-server")) amend({ authorization_response_iss_parameter_supported: seen.namesItself });
    if (request.path === "/register") seen.registered = request.body;
    if (request.path === "/token" && seen.busy) return response.status(400).json({ error: "temporarily_unavailable" });
    if (request.path === "/revoke" && ++seen.revoked > 1) return response.status(400).json({ error: "unsupported_token_type" });
    return next();
  };
  const { url, provider } = await startAuthServer(w, { sse: true, before });
  const connect = async () => {
    const running = w.spawn(w.program, ["plugin", "connect", "notes"]);
    await fetch((await until(() => /^(http.*)\n/m.exec(running.stderr)))[1]);
    return running.done;
  };
  const files = remoteFiles("notes", url);
  files["mcp.json"].mcpServers.api.type = "sse";
  await w.ok("plugin", "add", writeFiles(`${w.top}/notes`, files));
  await w.ok("plugin", "allow", "notes", "--yes");

  assert.match((await connect()).stderr, /came from another sign-in server/);
  seen.namesItself = false;
  provider.life = 0.001;
  assert.match((await connect()).stdout, /^Signed in/);
  assert.equal(seen.registered.scope, "notes", "Only the challenge to a GET names it");

  seen.busy = true;
  await w.wait(await w.run(say("Hello")));
  assert.match(await w.ok("plugin", "log", "notes"), /Cannot renew the sign-in/);
  seen.busy = false;
  skipThePause(w);
  provider.life = 3600;
  await allowAll(w, await w.run(WHOAMI));
  assert.ok(w.modelSaw("Hello, owner"));

  await w.ok("plugin", "disconnect", "notes");
  assert.equal(seen.revoked, 2);
});

test("Disconnect during a renewal", async (t) => {
  const w = await world(t);
  let held = null;
  const before = (request, response, next) => (request.path === "/token" && held ? held.push(next) : next());
  const { url, provider } = await startAuthServer(w, { before });
  const startConnect = async () => {
    const running = w.spawn(w.program, ["plugin", "connect", "notes"]);
    return { running, address: (await until(() => /^(http.*)\n/m.exec(running.stderr)))[1] };
  };
  async function disconnectInRenewal() {
    provider.life = 0.001;
    const first = await startConnect();
    await fetch(first.address);
    await first.running.done;
    provider.life = 3600;
    const renewals = (held = []);
    const id = await w.run(say("Hello"));
    await until(() => renewals.length > 0);
    held = null;
    await w.ok("stop", id);

    // Disconnect ends a Connect that is under way, which shows that it has begun.
    const second = await startConnect();
    const disconnect = w.spawn(w.program, ["plugin", "disconnect", "notes"]);
    await second.running.done;
    return { disconnect, renew: renewals[0] };
  }
  await addRemote(w, "notes", url);
  await w.ok("plugin", "allow", "notes", "--yes");

  await t.test("revokes the new tokens", async () => {
    const { disconnect, renew } = await disconnectInRenewal();
    renew();
    assert.equal((await disconnect.done).code, 0, disconnect.stderr);
    assert.deepEqual([provider.issued.length, provider.tokens.size, provider.refreshTokens.size], [2, 0, 0]);
  });

  await t.test("ends when the plugin is removed", async () => {
    const { disconnect, renew } = await disconnectInRenewal();

    // The renewal reaches the server first, so its tokens need revoking too.
    const revoke = provider.revokeToken.bind(provider);
    provider.revokeToken = (...args) => until(() => provider.issued.length === 4).then(() => revoke(...args));
    await w.ok("plugin", "remove", "notes", "--yes");
    assert.match((await disconnect.done).stderr, /notes.*removed/);
    renew();
    await until(() => provider.issued.length === 4 && provider.tokens.size + provider.refreshTokens.size === 0);
  });
});

test("removing a plugin revokes its tokens, and does not depend on that", async (t) => {
  const w = await world(t);
  let held = null;
  const before = (request, response, next) => (request.path === "/revoke" && held ? held.push(response) : next());
  const { url, provider } = await startAuthServer(w, { before });
  async function connect() {
    const running = w.spawn(w.program, ["plugin", "connect", "notes"]);
    await fetch((await until(() => /^(http.*)\n/m.exec(running.stderr)))[1]);
    assert.equal((await running.done).code, 0);
  }
  async function addConnected() {
    await addRemote(w, "notes", url);
    await w.ok("plugin", "allow", "notes", "--yes");
    await connect();
  }

  // A second sign-in ends the first.
  await addConnected();
  await connect();
  await until(() => !provider.tokens.has(provider.issued[0].access_token));

  // An engine has not read the tokens of a plugin that is off.
  await w.ok("plugin", "off", "notes");
  await w.ok("quit");
  assert.deepEqual([provider.tokens.size, provider.refreshTokens.size], [1, 1]);
  await w.ok("plugin", "remove", "notes", "--yes");
  await until(() => provider.tokens.size + provider.refreshTokens.size === 0);

  await addConnected();
  held = [];
  await w.ok("plugin", "remove", "notes", "--yes");
  (await until(() => held[0])).sendStatus(503);
  await until(async () => /notes: The tokens are deleted here, but the server did not revoke them/.test((await w.ratchet(["plugin", "list"])).stderr));
  assert.doesNotMatch(fs.readFileSync(`${w.ratchetHome}/plugin-secrets.json`, "utf8"), /accessToken/);
});
