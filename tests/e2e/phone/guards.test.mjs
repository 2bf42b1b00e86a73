// Who gets in, and how far.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";
import { until, world } from "../../support/world.mjs";
import { open, pair, send, tcpSockets, turnOn } from "./support.mjs";

test("the phone page's server", async (t) => {
  const w = await world(t);
  await w.serve();
  let url, token;
  const status = async (path, options) => (await send(`${url}${path}`, options)).statusCode;
  const api = async (operation, body) => (await send(`${url}/api/${operation}`, { token, body })).lines[0];

  await t.test("opens no port until it is turned on", async () => {
    assert.deepEqual(tcpSockets(w.engine.pid), []);
    assert.equal((await w.json("phone", "status")).on, false);
    await w.fails(1, /phone page is off/, "phone", "pair");
    await w.fails(2, /not an IP address with a port/, "phone", "on", "--listen", "127.0.0.1:http");
    url = await turnOn(w);
    assert.equal(tcpSockets(w.engine.pid).length, 1);
  });

  await t.test("gives the first visitor nothing, on loopback and with no Origin too", async () => {
    assert.equal(await status("/api/agents.list"), 401);
    assert.equal(await status("/pair", { body: { code: "" } }), 403);
    assert.equal(await status("/api/agents.list", { token: "0".repeat(64) }), 401);
    assert.deepEqual(await w.json("phone", "list"), []);
  });

  await t.test("pairs with a code that works once, and only when the PC confirms", async () => {
    const { code, link } = await w.json("phone", "pair");
    assert.match(link, new RegExp(`^${url}/#pair=[0-9a-f]{32}$`));
    const waiting = await open(`${url}/pair`, { body: { code: code.toLowerCase(), name: "My\u001b[2J <b>phone" } });
    const { check } = await until(() => waiting.lines[0]?.item);
    assert.equal(await status("/pair", { body: { code } }), 403);
    await w.fails(1, new RegExp(`shows the number ${check}.*--yes`), "phone", "confirm");
    assert.equal((await w.ratchet(["phone", "confirm", "--yes"], { env: { RATCHET_TOKEN: "of an agent" } })).code, 1);
    assert.deepEqual(await w.json("phone", "list"), []);
    await w.ok("phone", "confirm", "--yes");
    await waiting.ended;
    token = waiting.lines.at(-1).result.token;
    assert.match(await w.ok("phone", "list"), /My\\u\{1B\}\[2J <b>phone/);
    assert.deepEqual(await api("agents.list"), { result: [] });
    assert.ok(!fs.readFileSync(`${w.ratchetHome}/phone-devices.json`, "utf8").includes(token));
    assert.equal(fs.statSync(`${w.ratchetHome}/phone-devices.json`).mode & 0o777, 0o600);
  });

  await t.test("draws the QR code on a terminal, and asks there", async () => {
    const terminal = w.spawn("script", ["--quiet", "--return", "--command", "ratchet phone pair", "/dev/null"], { input: "n\n" });
    const code = await until(() => /#pair=(\w+)\s/.exec(terminal.stdout)?.[1]);
    const waiting = await open(`${url}/pair`, { body: { code } });
    await until(() => terminal.stdout.includes("[y/N]"));
    await waiting.ended;
    assert.match(waiting.lines.at(-1).error.message, /not confirmed/);
    assert.match(terminal.stdout, /█▀▀▀▀▀█/);
  });

  await t.test("ends a code after five wrong tries, and a request whose device has left", async () => {
    const { code } = await w.json("phone", "pair");
    for (let i = 0; i < 5; i++) assert.equal(await status("/pair", { body: { code: "UUUU" } }), 403);
    assert.equal(await status("/pair", { body: { code } }), 403);
    (await open(`${url}/pair`, { body: await w.json("phone", "pair").then((offer) => ({ code: offer.code })) })).destroy();
    await until(async () => /No pairing is open/.test((await w.ratchet(["phone", "confirm"])).stderr));
  });

  await t.test("takes the token from its header alone, and no proxy's word", async () => {
    assert.equal(await status(`/api/agents.list?token=${token}`), 401);
    const headers = { Cookie: `token=${token}`, "Tailscale-User-Login": "owner@example.com", "X-Forwarded-For": "127.0.0.1" };
    assert.equal(await status("/api/agents.list", { headers }), 401);
  });

  await t.test("refuses a foreign Host or Origin, offers no CORS, and changes nothing by GET", async () => {
    for (const headers of [{ Host: "site.example" }, { Host: "127.0.0.1.site.example" }, { Origin: "https://site.example" }, { Origin: "null" }, { Origin: "http://127.0.0.1:1" }]) {
      assert.equal(await status("/api/agents.list", { token, headers }), 403);
      assert.equal(await status("/", { method: "GET", headers }), 403);
    }
    assert.equal(await status("/api/agents.list", { token, headers: { Origin: url } }), 200);
    const preflight = await send(`${url}/api/agents.list`, { method: "OPTIONS", body: "" });
    assert.deepEqual([preflight.statusCode, Object.keys(preflight.headers).filter((name) => name.startsWith("access-control"))], [405, []]);
    assert.equal(await status("/api/away.on", { method: "GET", token }), 405);
    assert.match((await send(url, { method: "GET" })).headers["content-security-policy"], /^default-src 'none';.*frame-ancestors 'none'$/);
    assert.equal(await status("/types.d.ts", { method: "GET" }), 404);
  });

  await t.test("keeps the owner's own operations and secrets from a phone", async () => {
    await w.ok("config", "set", "alerts.ntfy", "http://127.0.0.1:9/secret");
    assert.deepEqual(await api("config.get", { key: "alerts.ntfy" }), { result: null });
    await w.ok("config", "set", "alerts.ntfy", "");
    for (const operation of ["config.set", "engine.quit", "plugins.add", "projects.trust", "worktrees.open", "phone.pair", "phone.confirm", "phone.revoke", "phone.on"]) {
      assert.equal((await api(operation)).error.code, "refused", operation);
    }
    for (const operation of ["shell", "%ff"]) assert.equal(await status(`/api/${operation}`, { token }), 400);
  });

  await t.test("limits bodies, and open streams", async () => {
    assert.equal(await status("/api/agents.list", { token, body: "[" }), 400);
    assert.equal(await status("/api/agents.list", { token, body: { pad: "x".repeat(1_000_000) } }), 200);
    assert.equal(await status("/api/agents.list", { token, body: "x".repeat((1 << 20) + 1) }), 413);
    assert.equal(await status("/pair", { body: "x".repeat(2000), headers: { "Transfer-Encoding": "chunked" } }), 413);
    await assert.rejects(status("/pair", { body: "x".repeat(32 << 20) }), /ECONNRESET|EPIPE|socket hang up/);
    assert.equal(await status("/", { method: "GET", headers: { Range: "bytes=0-1,4-5" } }), 200);
    const streams = [];
    for (let i = 0; i < 17; i++) streams.push(await open(`${url}/api/state.follow`, { token }));
    await streams[0].ended;
    assert.match(streams[0].lines.at(-1).error.message, /too many requests open/);
    await w.ok("away", "on");
    await until(() => streams[1].lines.at(-1).item.away?.on);
    await w.ok("away", "off");
    for (const stream of streams) stream.destroy();
    await until(() => tcpSockets(w.engine.pid).length === 1);
  });

  await t.test("limits idle connections, without harm to a paired device", async () => {
    const stream = await open(`${url}/api/state.follow`, { token });
    const idle = Array.from({ length: 70 }, () => net.connect(new URL(url).port, "127.0.0.1").resume());
    await until(() => idle.filter((socket) => socket.closed).length === 6);
    assert.deepEqual(await api("agents.list"), { result: [] });
    assert.ok(!stream.closed);
    for (const connection of [stream, ...idle]) connection.destroy();
    await until(() => tcpSockets(w.engine.pid).length === 1);
  });

  await t.test("is on again, with its devices, in the next engine", async () => {
    await open(`${url}/api/state.follow`, { token });
    await w.killEngine("SIGTERM");
    await w.serve();
    assert.deepEqual(await api("agents.list"), { result: [] });
  });

  await t.test("cuts a revoked device off at once, and no other", async () => {
    const other = await pair(w, url);
    const stream = await open(`${url}/api/state.follow`, { token });
    await w.fails(1, /no device “zz”/, "phone", "revoke", "zz");
    await w.ok("phone", "revoke", (await w.json("phone", "list"))[0].id.slice(0, 6));
    await stream.ended;
    assert.equal(stream.lines.at(-1).error.code, "unpaired");
    assert.equal(await status("/api/agents.list", { token }), 401);
    assert.equal(await status("/api/agents.list", { token: (token = other) }), 200);
  });

  await t.test("serves HTTPS on a local network, with a certificate that it keeps", async () => {
    url = await turnOn(w, "--lan");
    const file = `${w.ratchetHome}/phone-certificate.pem`;
    const trust = { token, ca: fs.readFileSync(file), servername: "ratchet" };
    const { fingerprint } = await w.json("phone", "status");
    assert.equal(fs.statSync(file).mode & 0o777, 0o600);
    assert.equal((await w.json("phone", "on")).url, url);
    assert.equal(await status("/api/agents.list", trust), 200);
    const stream = await open(`${url}/api/state.follow`, trust);
    assert.equal(stream.socket.getPeerCertificate().fingerprint256.replaceAll(":", " "), fingerprint);
    await assert.rejects(send(`${url.replace("https", "http")}/api/agents.list`, { token }));
    await w.ok("phone", "off");
    await stream.ended;
    await until(() => tcpSockets(w.engine.pid).length === 0);
  });

  await t.test("says so when its port is taken", async () => {
    const rival = net.createServer();
    await once(rival.listen(0, "127.0.0.1"), "listening");
    await w.fails(1, /another address or port.*in use/, "phone", "on", "--listen", `127.0.0.1:${rival.address().port}`).finally(() => rival.close());
  });
});
