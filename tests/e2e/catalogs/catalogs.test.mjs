// Adding catalogs, and installing and updating from them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { serveHttps, serveProxy } from "../../support/https.mjs";
import { installedPath } from "../../support/plugins.mjs";
import { say, world, writeFiles } from "../../support/world.mjs";
import { manifest, pluginZip, sha256, skill, startStore, zip } from "./support.mjs";

const skillOf = (w, name) => fs.readFileSync(`${installedPath(w, name)}/skills/work/SKILL.md`, "utf8");
const names = (list) => list.map(({ name }) => name);
const claudePlugin = (folder, name, text) => ({ [`${folder}/.claude-plugin/plugin.json`]: { name }, [`${folder}/skills/work/SKILL.md`]: skill("work", text) });

function commit(w, repo, files) {
  writeFiles(repo, files);
  w.git(repo, "add", "--all");
  w.git(repo, "commit", "--quiet", "--message=Change");
  return w.git(repo, "rev-parse", "HEAD");
}

test("a Ghast catalog from a link", async (t) => {
  const w = await world(t, { env: { LC_ALL: "C" } });
  const store = await startStore(w);
  const refused = async (data, pattern, more) => {
    store.publish("bad", data, more);
    await w.fails(1, pattern, "plugin", "add", "bad@store");
    assert.ok(!fs.existsSync(installedPath(w, "bad")));
  };
  store.publish("demo", pluginZip("demo", "one", [["demo/bin/tool", "#!/bin/sh\n", { mode: 0o4755 }], ["demo/说明.md", "hi"], ["demo/bin/alias", "tool", { mode: 0o120777 }]]),
    { name: "Demo <b>", description: "Shows things", category: "developer-tools" });
  store.entries.set("odd", 7).set("undigested", { id: "undigested", package: { url: "./x.zip" } });

  await t.test("is listed and searched from what was fetched once", async () => {
    assert.deepEqual(await w.json("catalog", "search"), []);
    assert.deepEqual(await w.json("catalog", "add", store.link),
      [{ name: "store", source: store.link, description: null, plugins: 2, problems: ["Entry 2 is left out: it has no usable name"] }]);
    await w.ok("quit");
    assert.deepEqual((await w.json("catalog", "search", "SHOWS", "demo")).map(({ title, category, installed }) => [title, category, installed]), [["Demo <b>", "Developer tools", false]]);
    assert.match(await w.ok("catalog", "search"), /undigested@store +unsupported +Its source lacks a valid/);
    assert.deepEqual(store.hits, ["/plugin-catalog.json"]);
    await w.fails(1, /has been added already/, "catalog", "add", store.link);
  });

  await t.test("a package keeps its run bits, waits for Allow, and reaches an agent", async () => {
    const [plugin] = await w.json("plugin", "add", "demo@store");
    assert.deepEqual([plugin.group, plugin.format, plugin.origin], ["needs-you", "agent-plugins", `Catalog store, ${store.link}`]);
    const mode = (file) => fs.statSync(`${installedPath(w, "demo")}/${file}`).mode & 0o7100;
    assert.deepEqual(["bin/tool", "bin/alias", "说明.md"].map(mode), [0o100, 0o100, 0]);
    assert.equal((await w.json("catalog", "search", "demo"))[0].installed, true);
    await w.ok("plugin", "allow", "demo", "--yes");
    await w.wait(await w.run(say("Hello")));
    assert.ok(w.modelSaw("The skill work"));
  });

  await t.test("another digest is an update, which outlasts a restart", async () => {
    store.hits.length = 0;
    assert.equal((await w.json("plugin", "check"))[0].update, null);
    assert.deepEqual(store.hits, ["/plugin-catalog.json"]);
    const next = pluginZip("demo", "two");
    const label = `1.0.0 (${sha256(next).slice(0, 7)})`;
    store.publish("demo", next);
    assert.equal((await w.json("plugin", "check"))[0].update.version, label);
    await w.ok("quit");
    assert.equal((await w.json("plugin", "show", "demo")).update.version, label);
    await w.ok("plugin", "stay", "demo");
    assert.match(skillOf(w, "demo"), /one/);
    await w.ok("plugin", "update", "demo");
    assert.match(skillOf(w, "demo"), /two/);
    assert.equal((await w.json("plugin", "check"))[0].update, null);
  });

  await t.test("a bad package is refused, and writes nothing outside", async () => {
    const outside = `${w.top}/outside`;
    fs.mkdirSync(outside);
    await refused(pluginZip("bad", "x"), /does not match the SHA-256/, { package: { url: "./packages/bad.zip", sha256: sha256("other") } });
    await refused(Buffer.from("<html>"), /damaged, or is no ZIP/);
    await refused(pluginZip("bad", "x", [["bad/../../../../../../../outside/file", "x"]]), /would write outside/);
    await refused(pluginZip("bad", "x", [[`${outside}/file`, "x"]]), /would write outside/);
    await refused(pluginZip("bad", "x", [["bad/out", outside, { mode: 0o120777 }], ["bad/out/file", "x"]]), /Cannot unpack bad\/out/);
    await refused(pluginZip("bad", "x", [["bad/huge", "x", { size: 512 * 2 ** 20 }]]), /at most 100,000 files and 512 MiB/);
    await refused(pluginZip("bad", "x", [["bad/liar", "x".repeat(500_000), { size: 1 }]]), /damaged/);
    await refused(zip([["bad", writeFiles(`${w.top}/private`, { "plugin.json": manifest("bad"), "skills/work/SKILL.md": skill("work") }), { mode: 0o120777 }]]), /leads outside/);
    assert.deepEqual(fs.readdirSync(outside), []);
  });

  await t.test("redirects are followed, but not for ever", async () => {
    Object.assign(store.moved, { "/old.json": "/plugin-catalog.json", "/loop.json": "/loop.json" });
    assert.deepEqual(names(await w.json("catalog", "add", `${store.site}/old.json`, "--name", "again")), ["again"]);
    await w.fails(1, /redirects more than 10 times/, "catalog", "add", `${store.site}/loop.json`);
    await w.ok("catalog", "remove", "again");
  });

  await t.test("a failed refresh keeps it, and removing it keeps its plugins", async () => {
    store.down = true;

    // As a crash in an earlier refresh leaves it.
    await w.ok("quit");
    fs.renameSync(`${w.ratchetHome}/catalogs/store`, `${w.ratchetHome}/catalogs/.old~store`);
    await w.fails(1, /store: .*status 404/, "catalog", "refresh");
    assert.deepEqual(names(await w.json("catalog", "search", "demo")), ["demo"]);
    await w.ok("catalog", "remove", "store");
    assert.deepEqual(fs.readdirSync(`${w.ratchetHome}/catalogs`), []);
    assert.deepEqual(names(await w.json("plugin", "list")), ["demo"]);
    await w.fails(1, /No catalog .store. has been added/, "plugin", "add", "demo@store");
    await w.fails(1, /No catalog/, "catalog", "remove", "..");
  });
});

test("Claude and Codex marketplaces", async (t) => {
  const w = await world(t);
  const other = w.makeRepo("other", { ...claudePlugin("a", "pinned", "one"), ...claudePlugin("b", "floating", "one") });
  const first = w.git(other, "rev-parse", "HEAD");
  const second = commit(w, other, { "a/skills/work/SKILL.md": skill("work", "two") });
  const marketplace = (sha) => ({ ".claude-plugin/marketplace.json": { name: "market", metadata: { pluginRoot: "./plugins" }, plugins: [
    { name: "near", source: "near" },
    { name: "bare", source: "./plugins/bare", description: "Has no manifest", strict: false },
    { name: "pinned", source: { source: "git-subdir", url: `file://${other}`, path: "a", ref: "main", sha } },
    { name: "floating", source: { source: "url", url: `file://${other}`, path: "b" } },
    { name: "scripted", source: { source: "command", command: `touch ${w.top}/ran` } },
    { name: "escaping", source: "../other/a" },
    { name: "near", source: "./elsewhere" },
    { name: "packed", source: { source: "npm", package: "packed" } },
  ] } });
  const repo = w.makeRepo("market", { ...marketplace(first), ...claudePlugin("plugins/near", "near", "one"), "plugins/bare/skills/work/SKILL.md": skill("work") });
  const updates = async () => names((await w.json("plugin", "check")).filter(({ update }) => update));

  await t.test("each kind of source installs, or says why not", async () => {
    assert.deepEqual((await w.json("catalog", "add", `file://${repo}`))[0].problems, ["Entry 7 is left out: near is listed already"]);
    for (const name of ["near", "pinned"]) await w.ok("plugin", "add", `${name}@market`);
    assert.match(skillOf(w, "pinned"), /one/);
    assert.equal((await w.json("plugin", "add", "floating@market"))[0].version, second.slice(0, 7));
    const [bare] = await w.json("plugin", "add", "bare@market");
    assert.deepEqual([bare.name, bare.description, bare.skills], ["bare", "Has no manifest", ["work"]]);
    await w.fails(1, /would run a command/, "plugin", "add", "scripted@market");
    await w.fails(1, /leads outside/, "plugin", "add", "escaping@market");
    await w.fails(1, /lists no plugin/, "plugin", "add", "missing@market");
    assert.ok(!fs.existsSync(`${w.top}/ran`));
  });

  await t.test("updates go by commit, and by a plugin's own files", async () => {
    commit(w, repo, { "README.md": "Unrelated" });
    assert.deepEqual(await updates(), []);
    commit(w, other, { "b/skills/work/SKILL.md": skill("work", "two") });
    commit(w, repo, { ...marketplace(second), "plugins/near/skills/work/SKILL.md": skill("work", "two") });
    assert.deepEqual(await updates(), ["floating", "near", "pinned"]);
    await w.ok("plugin", "update", "pinned");
    assert.match(skillOf(w, "pinned"), /two/);
  });

  await t.test("an npm package installs, and its next version is an update", async () => {
    const registry = await startStore(w);
    writeFiles(w.home, { ".npmrc": `registry=${registry.site}\nprefer-online=true\n` });
    const release = (version) => {
      const folder = writeFiles(`${w.top}/npm`, { "package/package.json": { name: "packed", version }, ...claudePlugin("package", "packed", version) });
      registry.files[`/${version}.tgz`] = execFileSync("tar", ["-cz", "package"], { cwd: folder });
      registry.files["/packed"] = JSON.stringify({ name: "packed", "dist-tags": { latest: version }, versions: { [version]: { name: "packed", version, dist: { tarball: `${registry.site}/${version}.tgz` } } } });
    };
    release("1.0.0");
    assert.match((await w.json("plugin", "add", "packed@market"))[0].origin, /^Catalog market/);
    release("1.1.0");
    await w.ok("plugin", "update", "packed");
    assert.match(skillOf(w, "packed"), /1\.1\.0/);
  });

  await t.test("a folder is read where it lies, as people save it", async () => {
    const save = (plugins) => writeFiles(`${w.top}/my folder`, { ".agents/plugins/marketplace.json": `\uFEFF${JSON.stringify({ name: "My Codex", plugins }, null, 1).replaceAll("\n", "\r\n")}` });
    const entry = (name, installation) => ({ name, source: { source: "local", path: "./p" }, policy: { installation }, category: "Coding" });
    writeFiles(save([entry("coder", "AVAILABLE")]), { "p/.codex-plugin/plugin.json": { name: "coder" }, "p/skills/work/SKILL.md": skill("work") });
    writeFiles(`${w.top}/my folder/shared`, { "common/SKILL.md": skill("common"), "run.sh": "#!/bin/sh\n" });
    for (const [link, target] of [["skills/common", "../../shared/common"], ["run.sh", "../shared/run.sh"], ["private", `${w.home}/.gitconfig`]])
      fs.symlinkSync(target, `${w.top}/my folder/p/${link}`);
    await w.ok("catalog", "add", "my folder");
    const [coder] = await w.json("plugin", "add", "coder@My-Codex");
    assert.deepEqual([coder.format, coder.skills], ["codex", ["common", "work"]]);
    assert.equal(fs.lstatSync(`${installedPath(w, "coder")}/run.sh`).mode & 0o170100, 0o100100);
    assert.ok(!fs.existsSync(`${installedPath(w, "coder")}/private`));
    save([entry("coder", "AVAILABLE"), entry("withdrawn", "NOT_AVAILABLE")]);
    assert.deepEqual((await w.json("catalog", "search", "--category", "coding")).map(({ unsupported }) => unsupported), [null, "Its catalog lists it as not available"]);
    save("broken");
    assert.match((await w.json("catalog", "list"))[0].problems[0], /not a catalog/);
    assert.deepEqual(names(await w.json("catalog", "search", "floating")), ["floating"]);
    await w.fails(1, /There is no catalog here/, "catalog", "add", other);
    await w.fails(2, /There is no .nowhere./, "catalog", "add", "nowhere");
  });
});

test("a catalog over https, with tar.gz packages", async (t) => {
  const w = await world(t);
  const folder = writeFiles(`${w.top}/packed`, { "demo/plugin.json": manifest("demo"), "demo/skills/work/SKILL.md": skill("work", "packed"), [`demo/bin/${"long".repeat(40)}`]: "#!/bin/sh\n" });
  fs.symlinkSync("skills/work/SKILL.md", `${folder}/demo/README.md`);
  const tar = (...args) => execFileSync("tar", ["--create", "--gzip", ...args], { cwd: folder });
  const packages = {
    wrapped: tar("demo"),
    flat: tar("--format=pax", "--directory=demo", "."),
    cut: tar("demo").subarray(0, 200),
    escaping: tar("--absolute-names", "--transform=s,^,../,", "demo/plugin.json"),
  };
  const catalog = JSON.stringify({ name: "store", plugins: Object.entries(packages).map(([id, data]) => ({ id, package: { url: `./${id}`, sha256: sha256(data) } })) });
  const plain = await startStore(w);
  const site = await serveHttps(w, ({ url }, response) => {
    if (url === "/moved.json") response.writeHead(302, { location: plain.link }).end();
    else response.end(packages[url.slice(1)] ?? catalog);
  });
  const asked = await serveProxy(w, site);

  await w.serve({ env: { SSL_CERT_FILE: "" } });
  await w.fails(1, /certificate/i, "catalog", "add", `${site}/catalog.json`);
  await w.killEngine("SIGTERM");
  await w.fails(1, /an address that is not https/, "catalog", "add", `${site}/moved.json`);
  assert.deepEqual([plain.hits, asked], [[], []]);

  await w.ok("catalog", "add", "https://behind-proxy.test/catalog.json");
  assert.deepEqual(asked, ["behind-proxy.test:443"]);
  for (const name of ["wrapped", "flat"]) {
    await w.ok("plugin", "add", `${name}@store`);
    assert.match(fs.readFileSync(`${installedPath(w, "demo")}/README.md`, "utf8"), /packed/);
    fs.accessSync(`${installedPath(w, "demo")}/bin/${"long".repeat(40)}`, fs.constants.X_OK);
    await w.ok("plugin", "remove", "demo", "--yes");
  }
  await w.fails(1, /damaged/, "plugin", "add", "cut@store");
  await w.fails(1, /outside its folder/, "plugin", "add", "escaping@store");
});
