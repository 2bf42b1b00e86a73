import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { serveHttps } from "../../support/https.mjs";
import { install, notesOf } from "../../support/plugins.mjs";
import { say, until, world, writeFiles } from "../../support/world.mjs";
import { rule, runThrough, systemPrompt } from "./support.mjs";

// Serves `repo` by git's smart protocol. Resolves to its link.
async function startRemote(w, repo, requests) {
  const url = await serveHttps(w, (request, response) => {
    const isFirst = request.method === "GET";
    const git = spawn("git", ["upload-pack", "--stateless-rpc", ...(isFirst ? ["--advertise-refs"] : []), repo], { stdio: ["pipe", "pipe", "ignore"] });
    requests.push(request.url);
    response.writeHead(200, { "content-type": `application/x-git-upload-pack-${isFirst ? "advertisement" : "result"}` });
    if (isFirst) response.write("001e# service=git-upload-pack\n0000");
    request.pipe(git.stdin);
    git.stdout.pipe(response);
  });
  return `${url}/linked.git`;
}

// An npm registry on loopback. Resolves to a function that publishes a package, and gives its address.
async function startRegistry(w, requests = []) {
  const served = new Map();
  const server = createServer(({ url }, response) => {
    const body = served.get(decodeURIComponent(url.slice(1)));
    requests.push(url);
    response.writeHead(body ? 200 : 404).end(body ?? "{}");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  w.onClose(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}`;
  writeFiles(w.home, { ".npmrc": `registry=${url}\nprefer-online=true\n` });
  return (manifest, files) => {
    const { name, version } = manifest;
    const folder = `${w.top}/packages/${name}-${version}`;
    writeFiles(`${folder}/package`, { "package.json": manifest, ...files });
    served.set(`${name}-${version}.tgz`, execFileSync("tar", ["-cz", "package"], { cwd: folder }));
    served.set(name, JSON.stringify({ name, "dist-tags": { latest: version }, versions: { [version]: { ...manifest, dist: { tarball: `${url}/${name}-${version}.tgz` } } } }));
    return `${url}/${name}-${version}.tgz`;
  };
}

test("plugins come from folders, git and npm with their packages, and no script runs", async (t) => {
  const w = await world(t);
  const publish = await startRegistry(w);
  const witness = `${w.top}/script-ran`;
  const scripts = Object.fromEntries(["preinstall", "install", "postinstall", "prepare"].map((name) => [name, `touch ${witness}`]));
  const dependencies = { word: "^1.0.0", "@codeworksh/plugin": "^0.2.0", effect: "^4.0.0" };
  const packaged = (name, version = "1.2.0") => ({ name, version, type: "module", exports: { ".": { types: "./none.d.ts", import: "./dist/index.js" } }, scripts, dependencies });
  const code = (name, text = name) => ({ "dist/index.js": rule(name, `"${text} " + word`, 'import word from "word";') });
  publish({ name: "word", version: "1.0.0", scripts, dependencies: { "@codeworksh/plugin": "^0.2.0" } }, { "index.js": 'module.exports = require("effect").Effect.runSync(require("effect/Effect").succeed("word"));' });
  publish(packaged("@acme/from-npm"), code("npm"));

  const folder = writeFiles(`${w.top}/folder`, { "package.json": packaged("from-folder"), ...code("folder") });
  assert.equal((await w.json("plugin", "validate", folder)).format, "codework");
  const repo = w.makeRepo("repo", { "package.json": packaged("from-git"), ...code("git"), "more/named/index.ts": rule("named", '"named"') });
  w.git(repo, "branch", "stable");
  for (const place of [folder, `git+file://${repo}#stable`, "npm:@acme/from-npm"]) {
    const [{ name, version, group, allowLines }] = await w.json("plugin", "add", place);
    assert.deepEqual([version, group], ["1.2.0", "needs-you"]);
    assert.ok(allowLines.includes("Loads these npm packages: word"));
    await w.ok("plugin", "allow", name, "--yes");
  }
  writeFiles(w.repo, {
    ".codework/settings.jsonc": { plugins: [`git+file://${repo}#main::path:more/named`, "./single.js"] },
    ".codework/single.js": code("single")["dist/index.js"],
    "package.json": { devDependencies: { word: "1", unused: "1" } },
  });
  await w.ok("repo", "add", w.repo);
  await until(async () => (await w.json("plugin", "list")).length === 5);
  for (const name of ["named", "single"]) await w.ok("plugin", "allow", name, "--yes");
  await install(w, { name: "appends", permissions: ["launch.args"], launch: { args: ["--append-system-prompt-file", `${w.repo}/README.md`] } });

  writeFiles(repo, { "package.json": packaged("from-git", "2.0.0") });
  w.git(repo, "commit", "--all", "--message=Not yet stable");
  await w.ok("plugin", "update", "from-git");
  assert.equal((await w.json("plugin", "show", "from-git")).status, "On");

  publish(packaged("@acme/from-npm", "1.3.0"), code("npm", "newer"));
  await w.ratchet(["plugin", "update", "from-npm"]);
  assert.match((await w.json("plugin", "show", "from-npm")).status, /^Update 1\.3\.0 .* still running 1\.2\.0/);
  assert.deepEqual(notesOf(await runThrough(w, say("Hi."))), []);
  assert.match(systemPrompt(w), /# Shop\s+<rules>\n- folder word\n- git word\n- npm word\n- named\n- single word\n/);

  await w.fails(1, /nowhere.*packages: 404/, "plugin", "add", "npm:nowhere");
  await w.fails(1, /packages: No matching version found for word@9\.(?!.*npm error)/, "plugin", "add", "npm:word@9");
  await w.fails(2, /type npm:@acme\/from-npm/, "plugin", "add", "@acme/from-npm");
  await w.fails(2, /subfolder/, "plugin", "add", `git+file://${repo}#main::path:more/named`);
  await w.fails(2, /Name a package as/, "plugin", "add", `npm:x@git+file://${repo}`);
  publish({ name: "from-source", version: "1.0.0", dependencies: { built: `git+file://${repo}` } }, {});
  await w.fails(1, /runs no program/, "plugin", "add", "npm:from-source");
  writeFiles(folder, { "package.json": { ...packaged("linked"), dependencies: { ...dependencies, word: `file:${repo}` } } });
  await w.fails(1, /word must be a version from the npm registry/, "plugin", "add", folder);
  fs.rmSync(`${folder}/dist`, { recursive: true });
  await w.fails(1, /Build it first/, "plugin", "add", folder);
  assert.ok(!fs.existsSync(witness));
});

test("nothing is downloaded for a project's entry before its Allow", async (t) => {
  const w = await world(t);
  const requests = [];
  const publish = await startRegistry(w, requests);
  const link = await startRemote(w, w.makeRepo("linked", { "index.ts": rule("linked", '"linked"') }), requests);
  const publishPacked = (version) => publish({ name: "packed", version, type: "module" }, { "index.js": rule("packed", `"packed ${version}"`) });
  const local = (text) => rule("local", `"${text} " + word`, 'import word from "word";');
  const settings = (version) => ({ plugins: [`packed@${version}`, `git+${link}#main`, "./local.js"] });
  const show = (name) => w.json("plugin", "show", name);
  const allow = (name) => w.json("plugin", "allow", name, "--yes");
  const checkAll = () => w.ok("plugin", "check");
  const elsewhere = publish({ name: "far", version: "1.0.0" }, {});
  publish({ name: "word", version: "1.0.0", dependencies: { far: elsewhere } }, { "index.js": 'module.exports = "word";' });
  writeFiles(w.repo, { ".codework/settings.jsonc": settings("1.0.0"), ".codework/local.js": local("first"), "package.json": { dependencies: { word: "1" } } });

  await w.ok("repo", "add", w.repo);
  const listed = await until(async () => {
    const plugins = await w.json("plugin", "list");
    return plugins.length === 3 && plugins;
  });
  for (const { group, hasCode, status } of listed) assert.deepEqual([group, hasCode, status], ["needs-you", true, "Waiting for Allow · nothing from it runs yet"]);
  assert.deepEqual(listed.map(({ allowLines }) => allowLines.find((line) => line.startsWith("Download"))).sort(), [
    `Downloads ${link} (main) with your git login`,
    "Downloads packed@1.0.0 from your npm registry",
    "Downloads these packages from your npm registry: word@1",
  ]);
  for (const { allowLines } of listed) assert.match(allowLines.slice(-2).join("\n"), /any address that a package names\nRuns whatever the download brings, unseen/);
  await checkAll();
  assert.equal(notesOf(await runThrough(w, say("Hi."))).length, 3);
  assert.deepEqual(requests, []);

  await w.fails(1, /404/, "plugin", "allow", "packed", "--yes");
  assert.match((await show("packed")).status, /^Download failed.*404/);
  assert.deepEqual([...new Set(requests)], ["/packed"]);
  publishPacked("1.0.0");
  for (const name of ["packed", "linked", "local"]) assert.equal((await allow(name)).group, "on");
  assert.ok(requests.includes("/linked.git/git-upload-pack"));
  assert.ok(requests.includes("/far-1.0.0.tgz") && !requests.includes("/far"), "A package can name an address");

  requests.length = 0;
  publishPacked("2.0.0");
  writeFiles(w.repo, { ".codework/settings.jsonc": settings("2.0.0"), ".codework/local.js": local("second") });
  for (const name of ["packed", "local"]) await until(async () => (await show(name)).update?.waiting);
  await w.ok("plugin", "stay", "packed");
  await w.ratchet(["plugin", "update", "packed"]);
  await checkAll();
  await w.ok("quit");
  await runThrough(w, say("Hi."));
  assert.match(systemPrompt(w), /- packed 1\.0\.0\n- linked\n- first word\n/);
  assert.deepEqual(requests, []);

  for (const name of ["packed", "local"]) assert.equal((await allow(name)).group, "on");
  assert.deepEqual(notesOf(await runThrough(w, say("Hi."))), []);
  assert.match(systemPrompt(w), /- packed 2\.0\.0\n- linked\n- second word\n/);

  publish({ name: "mine", version: "3.0.0", type: "module" }, { "index.js": rule("mine", '"mine"') });
  writeFiles(w.home, { ".codework/settings.jsonc": { plugins: ["mine"] } });
  await until(async () => (await w.json("plugin", "list")).some(({ name, version }) => name === "mine" && version === "3.0.0"));
});
