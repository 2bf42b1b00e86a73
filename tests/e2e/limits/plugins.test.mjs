import assert from "node:assert/strict";
import { test } from "node:test";
import { install } from "../../support/plugins.mjs";
import { world } from "../../support/world.mjs";
import { installFile, rule } from "../codework/support.mjs";
import { hook, makeFolder, rootManifest, skill } from "../formats/support.mjs";
import { claudePlugin, keyed, KiB, MiB, numbered, padded, problemsOf, serveCapped, tryEdges } from "./support.mjs";

test("the limits of a plugin's files", async (t) => {
  const w = await world(t);
  await serveCapped(w);
  await install(w, { name: "texts", settings: { text: { type: "string", label: "Text" } } });
  const codework = await installFile(w, "options.ts", rule("options", '"A rule"'));

  const validate = (folder) => ["plugin", "validate", folder];
  const ownText = (text) => validate(makeFolder(w, { "ratchet-plugin.json": text }));
  const own = (more) => ownText({ name: "shop", version: "0.1.0", ...more });
  const claude = (...parts) => validate(claudePlugin(w, ...parts));
  const larger = /larger than the limit of 1\.0\sMiB/;
  const nested = (levels) => JSON.parse(`${"[".repeat(levels)}${"]".repeat(levels)}`);
  const filled = (size) => `${"${settings.a}".repeat(size >> 14)}${"${settings.b}".repeat(size % (16 * KiB))}`;
  const uses = (count) => "${user_config.a}".repeat(count);

  await tryEdges(t, w, [
    ["JSON's nesting", 200, /more than 200 levels/, (n) => claude({ more: nested(n - 1) })],
    ["names that can be repeated", 1000, /this name is repeated/, (n) => claude({}, { ".claude-plugin/plugin.json": `{${numbered(n - 1, (i) => `"k${i}":1,`).join("")}"name":"!","name":"shop"}` })],
    ["a manifest", MiB, larger, (n) => ownText(padded({ name: "shop", version: "0.1.0" }, n))],
    ["a skill", MiB, larger, (n) => claude({}, { "skills/a/SKILL.md": "---\ndescription: A\n---\n".padEnd(n, "a") })],
    ["a command", MiB, larger, (n) => claude({}, { "commands/a.md": "a".repeat(n) })],
    ["a hooks file", MiB, larger, (n) => claude({}, { "hooks/hooks.json": padded({ hooks: {} }, n) })],
    ["a servers file", MiB, larger, (n) => claude({}, { ".mcp.json": padded({ mcpServers: {} }, n) })],
    ["a test script", MiB, larger, (n) => ["plugin", "test", makeFolder(w, { "ratchet-plugin.json": { name: "shop", version: "0.1.0" }, "ratchet-test.json": padded({ steps: [] }, n) })]],
    ["details.json", 256 * KiB, /larger than 256 KiB/, (n) => validate(makeFolder(w, { ...rootManifest("shop", {}), "details.json": padded({}, n) }))],
    ["a name", 40, /1 to 40/, (n) => own({ name: "a".repeat(n) })],
    ["a name in Claude Code's format", 64, /1 to 64/, (n) => claude({ name: "a".repeat(n) })],
    ["a name in Agent Plugins", 64, /1 to 64/, (n) => validate(makeFolder(w, rootManifest("a".repeat(n))))],
    ["settings", 100, /at most 100/, (n) => own({ settings: keyed(n, (i) => [`s${i}`, { type: "string", label: "S" }]) })],
    ["settings in Claude Code's format", 100, /at most 100/, (n) => claude({ userConfig: keyed(n, (i) => [`s${i}`, { type: "string" }]) })],
    ["variables", 100, /at most 100/, (n) => own({ permissions: ["launch.env"], launch: { env: keyed(n, (i) => [`V${i}`, "1"]) } })],
    ["reactions", 100, /at most 100/, (n) => own({ permissions: ["events", "card.note"], reactions: Array(n).fill({ on: "agent.started", do: "note", text: "a" }) })],
    ["hooks", 200, /at most 200 hooks/, (n) => claude({ hooks: { Stop: numbered(n, (i) => hook(`echo ${i}`)[0]) } })],
    ["servers", 200, /and 200 servers/, (n) => claude({ mcpServers: keyed(n, (i) => [`s${i}`, { command: "true" }]) })],
    ["a matcher", 16 * KiB, /longer than 16 KiB/, (n) => claude({ hooks: { Stop: [{ ...hook("true")[0], matcher: "a".repeat(n) }] } })],
    ["uses of settings", 100, /more than 100 times/, (n) => claude({ userConfig: { a: { default: "a" } } }, { "commands/a.md": uses(n) })],
    ["settings that are filled in", MiB, /more than 1 MiB/, (n) => own({
      permissions: ["launch.args"], launch: { args: ["--model", filled(n)] },
      settings: { a: { type: "string", label: "A", default: "a".repeat(16 * KiB) }, b: { type: "string", label: "B", default: "b" } },
    })],
    ["a text setting", 16 * KiB, /at most 16384 bytes/, (n) => ["plugin", "set", "texts", "text", "-", { input: `${"a".repeat(n)}\n` }]],
    ["a CodeWork plugin's options", 16 * KiB, /at most 16384 bytes/, (n) => ["plugin", "set", codework.name, "options", JSON.stringify({ a: "a".repeat(n - 8) })]],
  ]);

  await t.test("a far longer setting meets the same limit", async () => {
    assert.match((await w.ratchet(["plugin", "set", "texts", "text", "-"], { input: "a".repeat(MiB) })).stderr, /limit of 16\.0\sKiB/);
  });

  await t.test("a folder that is only validated has no Allow and no projects", async () => {
    assert.doesNotMatch(await w.ok(...claude()), /null|Projects/);
  });

  await t.test("lines in Allow", async () => {
    const reading = (count) => claudePlugin(w, { mcpServers: { s: { url: `https://shop.invalid/${numbered(count, (i) => `\${v${i}}`).join("")}` } } });
    const others = (await w.json(...validate(reading(1)))).allowLines.length - 1;
    assert.equal((await w.json(...validate(reading(2000 - others)))).allowLines.length, 2000);
    await w.fails(1, /at most 2,000 things/, ...validate(reading(2001 - others)));
  });

  await t.test("an overview and starter prompts are cut", async () => {
    const files = { ...rootManifest("shop", {}), ...skill("a"), "details.json": { overview: { en: "é".repeat(8001) }, starterPrompts: numbered(4, (n) => ({ en: `P${n}` })) } };
    const { details } = await w.json(...validate(makeFolder(w, files)));
    assert.deepEqual([details.overview, details.starterPrompts], ["é".repeat(8000), ["P0", "P1", "P2"]]);
  });

  await t.test("a hundred faults are all listed", async () => {
    const problems = await problemsOf(w, claudePlugin(w, {}, keyed(100, (i) => [`commands/${i}.md`, Buffer.from([0xff])])));
    assert.deepEqual(problems.map((problem) => /not UTF-8/.test(problem)), Array(100).fill(true));
  });

  await t.test("commands and subagents are searched for four levels deep", async () => {
    const files = keyed(4, (i) => [`${i % 2 ? "agents" : "commands"}/a/b/c/${i < 2 ? "found" : "d/hidden"}.md`, "---\ndescription: A\n---\nA"]);
    const { commands, agents } = await w.json(...claude({}, files));
    assert.deepEqual([...commands, ...agents].map((name) => name.split(/\W/).at(-1)).sort(), ["fine", "found", "found"]);
  });
});
