import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { installedPath } from "../../support/plugins.mjs";
import { World, writeFiles } from "../../support/world.mjs";
import { adopt, hook, makeFolder, mcpFile, rootManifest, SCHEMAS, skill } from "./support.mjs";

let w;
before(async () => (w = await World.create({ env: { LANGUAGE: "zh_TW" } })));
after(() => w.close());

const validate = (files) => w.json("plugin", "validate", makeFolder(w, files));
const local = { type: "stdio", command: "node" };
const remote = { type: "streamable-http", url: "https://example.com/mcp" };

test("a faulty Agent Plugins manifest refuses the plugin, with no falling back", async () => {
  const faults = [
    [/name: must be 1 to 64/, rootManifest("a--b")], [/name: must be/, rootManifest("a.")], [/name: must be/, rootManifest("A")], [/name: must be/, rootManifest("a".repeat(65))],
    [/author: must be an object/, rootManifest("a", null, { author: "Me" })], [/author.team: unknown/, rootManifest("a", null, { author: { team: "x" } })],
    [/keywords/, rootManifest("a", null, { keywords: [1] })], [/only Agent Plugins 1.0.0/, rootManifest("a", null, { $schema: `${SCHEMAS.replace("1.0.0", "9.0.0")}/plugin.schema.json` })],
    [/plugin.json: .*line 1/i, { "plugin.json": `{"$schema": "${SCHEMAS}/plugin.schema.json",` }],
  ];
  for (const [pattern, files] of faults) await w.fails(1, pattern, "plugin", "validate", makeFolder(w, { ...files, ".claude-plugin/plugin.json": { name: "a" }, ...skill("s") }));
});

test("a lesser fault costs only its part", async () => {
  const faulty = {
    untyped: { command: "node" }, ws: { ...remote, type: "ws" }, mixed: { ...local, url: remote.url }, line: { ...local, command: "node a.js" }, absolute: { ...local, command: "/bin/sh" },
    escapes: { ...local, command: "./../x" }, cwd: { ...local, cwd: "${PLUGIN_DATA}/../x" }, bare: { ...local, cwd: "sub" }, root: { ...local, env: { PLUGIN_ROOT: "/" } }, number: { ...local, args: [1] },
    plain: { ...remote, url: "http://example.com" }, user: { ...remote, url: "https://me@example.com" }, fragment: { ...remote, url: "https://example.com/#a" },
    twice: { ...remote, headers: { A: "1", a: "2" } }, broken: { ...remote, headers: { A: "1\r\nB: 2" } }, vault: { ...local, env: { A: "$VAULT:a" } }, inline: { ...remote, oauthRequired: true },
    wrongKind: local, wrongValue: remote, wrongOptional: local,
  };
  const mcpServerExtensions = { wrongKind: { oauthRequired: true }, wrongValue: { credentialHeaders: { A: "Basic $VAULT:a" } }, wrongOptional: { optionalCredentials: ["a"] } };
  const plugin = await validate({
    ...rootManifest("a.b", { mcpServerExtensions, commands: "../out" }, { version: "tuesday", hooks: "./hooks.json" }),
    ...mcpFile({ ...faulty, good: local, loop: { type: "sse", url: "http://[::1]:1/sse" } }),
    ...skill("fine", "Says: it's fine"), ...skill("Upper"), ...skill("long", "é".repeat(1025)), ...skill("just", "é".repeat(1024)),
    "skills/other/SKILL.md": "---\nname: misnamed\ndescription: x\n---\n", "skills/deep/er/SKILL.md": "---\nname: er\ndescription: x\n---\n", ".mcp.json": { mcpServers: { ignored: local } },
  });
  assert.deepEqual([plugin.version, plugin.skills, plugin.mcpServers, plugin.hooks], ["tuesday", ["fine", "just"], ["good", "loop"], []]);
  for (const text of [...Object.keys(faulty).map((name) => `server ${name} is left out`), "skills/Upper", "skills/long", "skills/other", "“hooks” is ignored", "../out"]) assert.ok(plugin.problems.some((problem) => problem.includes(text)), text);

  const mismatched = await validate({ ...rootManifest("a", null, { extensions: [] }), ...skill("s"), "mcp.json": { $schema: "other", mcpServers: { good: local } } });
  assert.deepEqual([mismatched.skills, mismatched.mcpServers, mismatched.problems.length], [["s"], [], 2]);
});

test("a link out costs only that path, and is still listed once installed", async () => {
  const folder = makeFolder(w, { ...rootManifest("links"), ...skill("inner") });
  fs.symlinkSync(`${makeFolder(w, skill("outer"))}/skills/outer`, `${folder}/skills/outer`);
  const [plugin] = await w.json("plugin", "add", folder);
  assert.deepEqual([plugin.skills, plugin.problems], [["inner"], ["skills/outer is left out: skills/outer leads outside the plugin’s folder"]]);
  assert.ok(!fs.existsSync(`${installedPath(w, "links")}/skills/outer`));
});

test("the first manifest is read, and what another adds is named", async () => {
  const files = { ".codex-plugin/plugin.json": { name: "two", hooks: {} }, ".claude-plugin/plugin.json": { name: "two" }, "hooks/hooks.json": { hooks: { Stop: hook("true") } }, ...skill("s") };
  const plugin = await validate(files);
  assert.deepEqual([plugin.format, plugin.hooks, plugin.problems], ["codex", [], ["Only its codex manifest is read. Its claude manifest also has: hook Stop"]]);
  assert.equal((await validate({ ...files, ".ghast-plugin/plugin.json": { name: "two" }, "plugin.json": { unrelated: true } })).format, "ghast");
  assert.deepEqual((await validate({ ".codex-plugin/plugin.json": { skills: "./SKILL.md" }, "SKILL.md": "---\nname: top\n---\n" })).skills, ["top"]);
});

test("a Codex plugin may sort its skills into folders, and give paths from its manifest", async () => {
  const plugin = await validate({ ".codex-plugin/plugin.json": { name: "deep", mcpServers: "../.mcp.json" }, ".mcp.json": { main: local }, "skills/plan/risks/SKILL.md": "Plan.", "skills/plan/risks/old/SKILL.md": "Old." });
  assert.deepEqual([plugin.skills, plugin.mcpServers, plugin.problems], [["risks"], ["main"], []]);
});

test("a plugin from a git link that does not name itself is called after its repo", async () => {
  const [{ name }] = await w.json("plugin", "add", `file://${w.makeRepo("tide_tools", skill("s"))}`);
  assert.equal(name, "tide_tools");
});

test("a plugin with nothing to run is not installed", async () => {
  await w.fails(1, /nothing to run/, "plugin", "add", makeFolder(w, rootManifest("hollow")));
  await w.fails(1, /not a plugin/, "plugin", "validate", makeFolder(w, { "README.md": "" }));
  assert.ok(!fs.existsSync(installedPath(w, "hollow")));
  assert.deepEqual((await adopt(w, { ".claude-plugin/plugin.json": { name: "lone" }, "agents/tidy.md": "Tidy." })).agents, ["tidy"]);
});

test("details come in the owner's language", async () => {
  const texts = (en) => ({ en, "zh-CN": `中文 ${en}` });
  const { description, details } = await validate({
    ...rootManifest("a", { descriptions: texts("Short") }, { author: { name: "Team" }, license: "MIT", homepage: "javascript:alert(1)" }), ...skill("s"),
    "details.json": { overview: texts("Long"), starterPrompts: [texts("Try"), { en: "English only" }], privacyPolicyUrl: "https://example.com/privacy" },
  });
  assert.equal(description, "中文 Short");
  assert.deepEqual(details, { displayName: null, author: "Team", license: "MIT", overview: "中文 Long", starterPrompts: ["中文 Try", "English only"], links: [{ label: "Privacy policy", url: "https://example.com/privacy" }] });
});

test("a new or changed server, hook or credential asks again, and a new skill does not", async () => {
  const version = (server, command, mcpServerExtensions) => ({ ...rootManifest("asks", { hooks: "hooks.json", mcpServerExtensions }), ...mcpFile({ main: server }), "hooks.json": { hooks: { SessionStart: hook(command) } } });
  await adopt(w, version(local, "true"));
  const groupWith = async (files) => {
    writeFiles(installedPath(w, "asks"), files);
    return (await w.json("plugin", "show", "asks")).group;
  };
  for (const files of [version({ ...local, args: ["x"] }, "true"), version({ ...local, env: { NODE_OPTIONS: "x" } }, "true"), version(remote, "true"), version(local, "false"), version(local, "true", { main: { credentialEnv: { A: "$VAULT:a" } } })]) assert.equal(await groupWith(files), "needs-you");
  assert.equal(await groupWith({ ...version(local, "true"), ...skill("more") }), "on");
});
