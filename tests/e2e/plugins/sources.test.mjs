import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { serveHttps } from "../../support/https.mjs";
import { editInstalled, install, installedPath, makePlugin, publish, untilStatus } from "../../support/plugins.mjs";
import { ratchetProgram } from "../../support/process.mjs";
import { until, world, writeFiles } from "../../support/world.mjs";

const pinging = (version, word, more = []) => ({ name: "ping", version, permissions: ["events", "run", ...more], reactions: [{ on: "agent.finished", do: "run", command: ["echo", word] }] });
const names = async (w) => (await w.json("plugin", "list")).map(({ name }) => name);
const incoming = (w) => fs.readdirSync(installedPath(w, ".incoming"));

test("an update applies at once, or waits if it asks for more", async (t) => {
  const w = await world(t);
  const link = publish(w, pinging("0.1.0", "one"));
  assert.equal((await w.json("plugin", "add", link))[0].origin, `Git link ${link}`);
  await w.ok("plugin", "allow", "ping", "--yes");
  writeFiles(`${w.ratchetHome}/plugin-data/ping`, { memory: "kept" });
  assert.equal(await w.ok("plugin", "update", "ping"), "ping is already at 0.1.0\n");
  publish(w, pinging("next", "two"));
  assert.equal((await w.json("plugin", "check"))[0].update, null);

  publish(w, pinging("v0.10.0", "two"));
  const [found] = await w.json("plugin", "check", "ping");
  assert.deepEqual([found.version, found.group, found.status, found.update.changes], ["0.1.0", "on", "On · update v0.10.0 available", ["Runs a command: echo two"]]);
  assert.match(await w.ok("plugin", "update", "ping"), /Runs a command: echo two\nping v0\.10\.0: On\n/);

  publish(w, pinging("0.11.0", "two", ["alert"]));
  const waiting = "Update 0.11.0 asks for more · still running v0.10.0";
  assert.equal((await w.json("plugin", "update", "ping")).status, waiting);
  assert.equal((await w.json("plugin", "stay", "ping")).status, "On");
  await until(() => incoming(w).length === 0);
  await w.ok("plugin", "update", "ping");
  await w.ok("quit");
  const stored = await w.json("plugin", "show", "ping");
  assert.deepEqual([stored.status, stored.group, stored.on], [waiting, "needs-you", true]);
  assert.match(await w.ok("plugin", "allow", "ping", "--yes"), /Sends phone alerts[^]*ping 0\.11\.0: On/);
  assert.equal(fs.readFileSync(`${w.ratchetHome}/plugin-data/ping/memory`, "utf8"), "kept");

  publish(w, { ...pinging("0.12.0", "two"), reactions: "none" });
  await w.fails(1, /reactions: must be an array/, "plugin", "update", "ping");
  await w.fails(1, /Remove ping\? Its files and its memory folder are deleted\..*--yes/, "plugin", "remove", "ping");
  await w.ok("plugin", "remove", "ping", "--yes");
  assert.deepEqual([fs.readdirSync(`${w.ratchetHome}/plugins`), incoming(w), fs.readdirSync(`${w.ratchetHome}/plugin-data`)], [[".incoming"], [], []]);
  assert.doesNotMatch(fs.readFileSync(`${w.ratchetHome}/settings.json`, "utf8"), /ping/);
});

test("a pack installs what it can, and follows its refs", async (t) => {
  const w = await world(t);
  const packs = {};
  const site = await serveHttps(w, (request, response) => response.writeHead(packs[request.url] ? 200 : 404).end(packs[request.url]));
  const link = publish(w, pinging("0.1.0", "one"));
  const repo = link.replace("file://", "");
  w.git(repo, "tag", "first");
  publish(w, pinging("0.2.0", "two"));
  w.git(repo, "tag", "second");
  const other = publish(w, { name: "other" });
  const writePack = (ref) => writeFiles(w.top, { "team.json": `\uFEFF${JSON.stringify({ name: "team", plugins: [{ git: link, ref }, { git: `${link}-gone` }, { git: other }] })}\r\n` });
  writePack("first");
  const result = await w.fails(1, /ping-gone/, "plugin", "add", "team.json", "--json");
  assert.deepEqual(JSON.parse(result.stdout).map(({ name, version, group }) => [name, version, group]), [["ping", "0.1.0", "needs-you"], ["other", "0.1.0", "needs-you"]]);
  assert.equal(await w.ok("plugin", "check"), "No update is available.\n");
  writePack("second");
  assert.equal((await w.json("plugin", "update", "ping")).version, "0.2.0");

  await w.ok("plugin", "remove", "other", "--yes");
  writeFiles(w.home, { ".config/git/config": `[url "${other}"]\ninsteadOf = git@example.com:team/other.git\n` });
  const pack = JSON.stringify({ plugins: [{ git: "git@example.com:team/other.git" }] });
  Object.assign(packs, { "/full.json": pack.padEnd(256 * 1024), "/over.json": pack.padEnd(256 * 1024 + 1), "/local": JSON.stringify({ plugins: [{ git: other }] }) });
  await w.fails(1, /at most 256 KB/, "plugin", "add", `${site}/over.json`);
  await w.fails(1, /status 404/, "plugin", "add", `${site}/none.json`);
  await w.fails(1, /cannot name a repo on this PC/, "plugin", "add", "--pack", `${site}/local`);
  await w.ok("plugin", "add", `${site}/full.json`);
  assert.deepEqual(await names(w), ["other", "ping"]);
});

test("a clone asks for no password, can be cancelled, and is no way to run a command", async (t) => {
  const w = await world(t);
  const hanging = new Set();
  const site = await serveHttps(w, (request, response) => {
    if (request.url.startsWith("/private")) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
    hanging.add(response.on("close", () => hanging.delete(response)));
  });
  writeFiles(w.bin, { mark: `#!/bin/sh\ntouch ${w.top}/marked\n` });
  w.env.GIT_ASKPASS = `${w.bin}/mark`;
  writeFiles(w.home, { ".config/git/config": '[protocol "ext"]\nallow = always\n' });
  await w.fails(1, /The repo is private/, "plugin", "add", `${site}/private.git`);
  await w.fails(1, /cannot hold a password/, "plugin", "add", site.replace("//", "//me:secret@") + "/x.git");
  const plugins = [{ git: "ext::mark" }, { git: "--upload-pack=mark" }, { git: "ssh://-oProxyCommand=mark/x" }, { git: publish(w, { name: "x" }), ref: "--upload-pack=mark" }];
  writeFiles(w.top, { "pack.json": { plugins } });
  assert.equal((await w.fails(1, /not a branch or tag/, "plugin", "add", "pack.json")).stderr.match(/is not a git link/g).length, 3);
  assert.ok(!fs.existsSync(`${w.top}/marked`));

  const adding = w.spawn(ratchetProgram, ["plugin", "add", `${site}/slow.git`]);
  await until(() => hanging.size === 1);
  adding.kill("SIGINT");
  await until(() => hanging.size === 0 && incoming(w).length === 0);
  assert.deepEqual(await names(w), []);
});

test("an update that is cut off leaves a whole version", async (t) => {
  const w = await world(t);
  await w.ok("plugin", "add", publish(w, pinging("0.1.0", "one")));
  await w.ok("plugin", "allow", "ping", "--yes");
  publish(w, pinging("0.2.0", "two"));
  await w.ok("plugin", "check");
  await w.ok("quit");

  // What a crash leaves in mid-download, and after each rename by which the two folders change places.
  writeFiles(installedPath(w, ".incoming/.work-0-0"), { "0/half": "" });
  assert.equal((await w.json("plugin", "show", "ping")).status, "On · update 0.2.0 available");
  assert.deepEqual(incoming(w), ["ping"]);
  await w.ok("quit");
  const move = (from, to) => fs.renameSync(installedPath(w, from), installedPath(w, to));
  move("ping", ".old~ping");
  assert.equal((await w.json("plugin", "show", "ping")).status, "On · update 0.2.0 available");
  await w.ok("quit");
  move("ping", ".old~ping");
  move(".incoming/ping", "ping");
  const plugin = await w.json("plugin", "show", "ping");
  assert.deepEqual([plugin.version, plugin.status], ["0.2.0", "On"]);
  assert.ok(!fs.existsSync(installedPath(w, ".old~ping")));
});

test("an engine killed in mid-download leaves no half of a plugin", async (t) => {
  const w = await world(t);
  const [stall, stalled] = [`${w.top}/stall`, `${w.top}/stalled`];
  writeFiles(w.bin, { git: `#!/bin/sh
/usr/bin/git "$@" || exit
case "$*" in *clone*) [ ! -e ${stall} ] || touch ${stalled}; while [ -e ${stall} ]; do sleep 0.05; done; esac
` });
  async function killIn(...args) {
    fs.writeFileSync(stall, "");
    const command = w.spawn(ratchetProgram, ["plugin", ...args]);
    await until(() => fs.existsSync(stalled));
    command.kill("SIGKILL");
    await w.killEngine();
    for (const file of [stall, stalled]) fs.rmSync(file);
    await w.serve();
    const plugins = await w.json("plugin", "list");
    await until(() => incoming(w).length === 0);
    return plugins.map(({ version, status }) => [version, status]);
  }

  await w.serve();
  const link = publish(w, pinging("0.1.0", "one"));
  assert.deepEqual(await killIn("add", link), []);
  await w.ok("plugin", "add", link);
  await w.ok("plugin", "allow", "ping", "--yes");
  publish(w, pinging("0.2.0", "two"));
  assert.deepEqual(await killIn("update", "ping"), [["0.1.0", "On"]]);
  assert.match(await w.ok("plugin", "update", "ping"), /ping 0\.2\.0: On/);
});

test("folders", async (t) => {
  const w = await world(t);

  await t.test("a wrong one is refused with its cause", async () => {
    await w.fails(2, /nowhere/, "plugin", "add", "nowhere");
    await w.fails(1, /no ratchet-plugin\.json/, "plugin", "add", w.home);
    await w.fails(1, /line 2, column \d+/, "plugin", "validate", writeFiles(`${w.top}/bad`, { "ratchet-plugin.json": '{\r\n  "name": oops\r\n}' }));
    const linked = makePlugin(w, { name: "linked" });
    fs.symlinkSync(`${w.home}/.gitconfig`, `${linked}/notes`);
    await w.fails(1, /notes leads outside the plugin’s folder/, "plugin", "add", linked);
    await w.fails(1, /main: .*leads outside/, "plugin", "add", makePlugin(w, { name: "up", permissions: ["code"], main: "../linked/ratchet-plugin.json" }));
    assert.deepEqual(await names(w), []);
  });

  await t.test("one that is copied in inherits no Allow, and must bear its name", async () => {
    await install(w, { name: "twin" });
    await w.fails(1, /already installed/, "plugin", "add", makePlugin(w, { name: "twin" }));
    await w.fails(1, /gets no updates/, "plugin", "check", "twin");
    fs.rmSync(installedPath(w, "twin"), { recursive: true });
    assert.deepEqual(await names(w), []);
    for (const name of ["twin", "misnamed"]) fs.cpSync(`${w.top}/sources/twin`, installedPath(w, name), { recursive: true });
    await untilStatus(w, "twin", /^Waiting for Allow/);
    await untilStatus(w, "misnamed", /must match its folder/);
    await w.fails(1, /must match its folder/, "plugin", "allow", "misnamed", "--yes");
  });

  await t.test("nothing can hide in an Allow line", async () => {
    const { allowLines } = await w.json("plugin", "validate", makePlugin(w, pinging("0.1.0", "safe\u202E\r\x1b[2K\n<b>rm</b>")));
    assert.match(allowLines[1], /^Runs a command: echo 'safe\\u\{202E\}[ -~]+\\n<b>rm<\/b>'$/);
  });

  await t.test("Allow holds only for the lines that were shown", async () => {
    await w.ok("plugin", "add", makePlugin(w, pinging("0.1.0", "shown")));
    const asking = w.spawn("sh", ["-c", `(until [ -e edited ]; do sleep 0.05; done; echo y) | script -qec "ratchet plugin allow ping" /dev/null`]);
    await until(() => /echo shown[^]*\[y\/N\]/.test(asking.stdout));
    editInstalled(w, "ping", pinging("0.1.0", "swapped"));
    writeFiles(w.top, { edited: "" });
    assert.match((await asking.done).stdout, /has changed since you reviewed it/);
    assert.equal((await w.json("plugin", "show", "ping")).on, false);
  });

  await t.test("a new one is valid as it is", async () => {
    await w.fails(2, /cannot name a plugin/, "plugin", "new", "My Plugin");
    const { guide } = await w.json("plugin", "new", "slack-ping");
    assert.ok(fs.existsSync(guide));
    await w.fails(1, /not empty/, "plugin", "new", "slack-ping");
    const plugin = await w.json("plugin", "validate", "slack-ping");
    assert.deepEqual([plugin.name, plugin.hasCode, plugin.problems], ["slack-ping", true, []]);
    assert.ok(!(await names(w)).includes("slack-ping"));
  });
});
