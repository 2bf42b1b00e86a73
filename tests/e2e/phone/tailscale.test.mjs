// The page behind Tailscale Serve. The stand-in prints what Tailscale's serve_v2.go prints.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { readLines } from "../../support/plugins.mjs";
import { until, world, writeFiles } from "../../support/world.mjs";
import { pair, send, tcpSockets, turnOn } from "./support.mjs";

const NAME = "pc.tail.example";
const serving = (port, target) => ({ TCP: { [port]: { HTTPS: true } }, Web: { [`${NAME}:${port}`]: { Handlers: { "/": { Proxy: target } } } } });

test("Tailscale Serve", async (t) => {
  const w = await world(t);
  const flags = ["phone", "on", "--tailscale", "--listen", "127.0.0.1:0"];
  const forwarders = () => readLines(`${w.top}/pids`).map(Number).filter((pid) => fs.existsSync(`/proc/${pid}`));
  const problem = async () => (await w.json("phone", "status")).problem;
  writeFiles(w.bin, { tailscale: `#!/bin/sh
case "$*" in
  "status --json") exec cat ${w.top}/status.json ;;
  "serve status --json") exec cat ${w.top}/serve.json ;;
esac
if [ -s ${w.top}/refusal ]; then cat ${w.top}/refusal >&2; exit 1; fi
echo "$*" >>${w.top}/calls
echo $$ >>${w.top}/pids
printf 'Available within your tailnet:\\n\\nhttps://${NAME}:%s/\\n|-- proxy %s\\n\\nPress Ctrl+C to exit.\\n' "\${2#*=}" "$4"
exec sleep infinity` });
  const theirs = { ...serving(443, "http://127.0.0.1:3000"), Foreground: { a1: serving(8443, "http://127.0.0.1:3001") } };
  writeFiles(w.top, { "status.json": { BackendState: "NeedsLogin" }, "serve.json": theirs, pids: "" });
  await w.serve();
  const token = await pair(w, await turnOn(w));
  let on;

  await t.test("says what is missing, and leaves the page off", async () => {
    await w.fails(2, /tailscale up/, ...flags);
    writeFiles(w.top, { "status.json": { BackendState: "Running", CertDomains: null } });
    await w.fails(2, /no HTTPS yet/, ...flags);
    assert.deepEqual(tcpSockets(w.engine.pid), []);
    writeFiles(w.top, { "status.json": { BackendState: "Running", CertDomains: [NAME] }, refusal: "Access denied: serve config denied\n\nUse 'sudo'.\n" });
    await w.fails(2, /Tailscale says: Access denied: serve config denied Use 'sudo'\./, ...flags);
    assert.equal((await w.json("phone", "status")).on, false);
    assert.deepEqual(tcpSockets(w.engine.pid), []);
    writeFiles(w.top, { refusal: "" });
  });

  await t.test("takes a port that the owner does not serve, and keeps it when turned on again", async () => {
    on = await w.json(...flags);
    assert.equal(on.url, `https://${NAME}:8444`);
    assert.deepEqual(readLines(`${w.top}/calls`), [`serve --https=8444 --set-path=/ http://${on.listen}`]);
    writeFiles(w.top, { "serve.json": { ...theirs, Foreground: { ...theirs.Foreground, b2: serving(8444, `http://${on.listen}`) } } });
    assert.equal((await w.json("phone", "on", "--tailscale", "--listen", on.listen)).url, on.url);
    await until(() => forwarders().length === 1);
  });

  await t.test("stops forwarding with the engine, however that ends, and the next carries on", async () => {
    for (const signal of ["SIGTERM", "SIGKILL"]) {
      await w.killEngine(signal);
      await until(() => forwarders().length === 0);
      await w.serve();
      await until(() => forwarders().length === 1);
    }
    const status = async (options) => (await send(`http://${on.listen}/api/agents.list`, options)).statusCode;
    const headers = { Host: `${NAME}:8444`, Origin: on.url };
    assert.equal(await status({ headers, token }), 200);
    assert.equal(await status({ headers }), 401);
    assert.equal(await status({ headers: { ...headers, Origin: `https://${NAME}` }, token }), 403);
  });

  await t.test("says why while Serve is down, and comes back by itself", async () => {
    writeFiles(w.top, { refusal: "failed to connect to local tailscaled\n" });
    process.kill(forwarders()[0]);
    await until(async () => /cannot be reached\. Tailscale says: failed to connect/.test(await problem()));
    await w.fails(1, /failed to connect/, "phone", "pair");
    writeFiles(w.top, { refusal: "" });
    await until(async () => (await problem()) === null);
    assert.equal(forwarders().length, 1);
  });

  await t.test("takes port 443 where nothing is served", async () => {
    writeFiles(w.top, { "serve.json": {} });
    const { url, listen } = await w.json(...flags);
    assert.equal(url, `https://${NAME}`);
    assert.equal(readLines(`${w.top}/calls`).at(-1), `serve --https=443 --set-path=/ http://${listen}`);
  });

  await t.test("stops forwarding when the page is turned off", async () => {
    await w.ok("phone", "off");
    await until(() => forwarders().length === 0);
  });
});
