import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { addRemote, startAuthServer } from "../../e2e/catalogs/auth-server.mjs";
import { largeMarketplace, manifest, skill, startStore } from "../../e2e/catalogs/support.mjs";
import { makeFolder } from "../../e2e/formats/support.mjs";
import { keyed, KiB, makeSparse, MiB, padded, serveCapped, tryEdges } from "../../e2e/limits/support.mjs";
import { until, world } from "../../support/world.mjs";

test("the limits of catalogs", async (t) => {
  const w = await world(t);
  await serveCapped(w, { mebibytes: 1000, seconds: 300 });
  const store = await startStore(w);
  let made = 0;
  const named = () => `--name=catalog-${++made}`;
  const local = (text) => ["catalog", "add", named(), makeFolder(w, { "marketplace.json": text })];
  const linked = (text) => (Object.assign(store.files, { [`/${++made}.json`]: text }), ["catalog", "add", `${store.site}/${made}.json`, named()]);
  const listing = (more) => ({ name: "store", plugins: [{ name: "a", source: { source: "github", repo: "team/a" } }], ...more });
  await w.ok("catalog", "add", store.link);
  async function offered(name, data) {
    store.publish(name, data);
    await w.ok("catalog", "refresh", "store");
    return ["plugin", "add", `${name}@store`];
  }
  const packed = (folder) => execFileSync("tar", ["-czf", "-", "-T", "-"], { cwd: folder, input: fs.readdirSync(folder).join("\n"), maxBuffer: Infinity });
  const plugin = (name, files) => makeFolder(w, { "plugin.json": padded(manifest(name), KiB), "skills/a/SKILL.md": skill("a").padEnd(KiB), ...files });

  await tryEdges(t, w, [
    ["a catalog's file", 16 * MiB, /limit of 16\.0\sMiB/, (n) => local(padded(listing(), n))],
    ["a catalog from a link", 16 * MiB, /limit of 16\.0\sMiB/, (n) => linked(padded(listing(), n))],
    ["its nesting", 200, /more than 200 levels/, (n) => linked(JSON.stringify(listing({ more: JSON.parse("[".repeat(n - 1) + "]".repeat(n - 1)) })))],
    ["its values", 1_000_000, /more than 1,000,000 values/, (n) => linked(JSON.stringify(listing({ more: Array(n - 9).fill(0) })))],
    ["its entries", 20_000, /at most 20,000 plugins/, (n) => local(largeMarketplace(n))],
    ["a package", 256 * MiB, /limit of 256\.0\sMiB/, (n) => offered("padded", Buffer.concat([packed(plugin("padded"))], n))],
    ["what it unpacks to", 512 * MiB, /and 512 MiB/, (n) => offered("large", packed(makeSparse(plugin("large"), "data", n - 2 * KiB)))],
    ["its files and folders", 100_000, /at most 100,000 files/, (n) => offered("many", packed(plugin("many", keyed(n - 4, (i) => [String(i), ""]))))],
  ]);

  await t.test("the next engine has all that was taken", async () => {
    const before = await w.json("catalog", "list");
    await w.killEngine("SIGTERM");
    await w.serve();
    assert.deepEqual(await w.json("catalog", "list"), before);
  });
});

test("the limits of signing in", async (t) => {
  const w = await world(t);
  await serveCapped(w);
  let size = 0;
  const before = (request, response, next) => (request.url === "/token" ? response.end(padded({ access_token: "token", token_type: "bearer" }, size)) : next());
  await addRemote(w, "notes", (await startAuthServer(w, { before })).url);
  await w.ok("plugin", "allow", "notes", "--yes");
  async function connect(args, options) {
    const running = w.spawn(w.program, ["plugin", "connect", "notes", ...args], options);
    await until(() => /^http.*\n/m.test(running.stderr) || running.exited);
    return running;
  }
  async function signIn() {
    const running = await connect([]);
    await fetch(/^http.*/m.exec(running.stderr)[0]);
    return running.done;
  }

  await t.test("an answer", async () => {
    size = 256 * KiB + 1;
    assert.match((await signIn()).stderr, /answer is larger than 256 KiB/);
    size--;
    assert.match((await signIn()).stdout, /^Signed in/);
  });

  await t.test("a client secret", async () => {
    const withSecret = (length) => connect(["--client-id=mine", "--client-secret-stdin"], { input: "s".repeat(length) });
    assert.match((await withSecret(4 * KiB + 1)).stderr, /limit of 4\.0\sKiB/);
    assert.match((await withSecret(4 * KiB)).stderr, /^http.*client_id=mine/m);
  });
});
