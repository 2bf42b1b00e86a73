// Requests to servers and through proxies that libsoup, left to itself, gets wrong.
import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import test from "node:test";
import { serveHttps } from "../../support/https.mjs";
import { world } from "../../support/world.mjs";

// Leads every connection to `site`. Resolves to its port, and the names that it is `asked` for.
async function serveSocks(w, site) {
  const asked = [];
  const server = net.createServer(async (client) => {
    await once(client, "data");
    client.write(Buffer.from([5, 0]));
    asked.push(String((await once(client, "data"))[0].subarray(5, -2)));
    const target = net.connect(Number(new URL(site).port), "127.0.0.1");
    client.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
    for (const [from, to] of [[client, target], [target, client]]) from.on("error", () => to.destroy()).pipe(to);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  w.onClose(() => server.close());
  return { port: server.address().port, asked };
}

async function checkRequests(t, options) {
  const w = await world(t);
  const site = await serveHttps(w, ({ url }, response) => {
    if (url === "/catalog.json") response.end(JSON.stringify({ name: "store", plugins: [] }));
    else if (url === "/old.json") response.writeHead(302, { location: "/catalog.json" }).write("It never ends");
    else if (url === "/moved.json") response.writeHead(302, { location: "https://behind%20proxy.test/" }).end();
    else response.writeHead(parseInt(url.slice(1))).write("It never ends");
  }, options);
  const socks = await serveSocks(w, site);
  await w.serve({ env: { ALL_PROXY: `socks5h://127.0.0.1:${socks.port}` } });

  await t.test("no refusal's or redirect's body is waited for", async () => {
    for (const status of [401, 404, 407, 421]) await w.fails(1, new RegExp(`status ${status}`), "catalog", "add", `${site}/${status}.json`);
    await w.ok("catalog", "add", `${site}/old.json`);
    await w.ok("catalog", "remove", "store");
  });

  await t.test("a host that cannot be one is not asked for", async () => {
    for (const link of ["https://behind%0D%0Aproxy.test/catalog.json", `${site}/moved.json`]) await w.fails(1, /names no valid host/, "catalog", "add", link);
    assert.deepEqual(socks.asked, []);
  });

  await t.test("a SOCKS proxy may be named as for curl", async () => {
    await w.ok("catalog", "add", "https://behind-proxy.test/catalog.json");
    assert.deepEqual(socks.asked, ["behind-proxy.test"]);
  });

  await t.test("an alert does not wait for its answer's end", async () => {
    await w.ok("config", "set", "alerts.ntfy", `${site}/200/topic`);
    await w.ok("phone", "test");
    await w.ok("config", "set", "alerts.ntfy", `${site}/401/topic`);
    await w.fails(1, /wants a login/, "phone", "test");
  });
}

test("requests over HTTP/1.1", (t) => checkRequests(t));
test("requests over HTTP/2", (t) => checkRequests(t, { http2: true }));
