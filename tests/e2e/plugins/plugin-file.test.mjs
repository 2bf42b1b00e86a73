// The reader, and the JSON Schema that must agree with it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import Ajv from "ajv";
import { root } from "../../support/process.mjs";
import { world, writeFiles } from "../../support/world.mjs";

const schema = JSON.parse(fs.readFileSync(`${root}/plugins/ratchet-plugin.schema.json`, "utf8"));
const fitsSchema = new Ajv().compile(schema);
const base = { name: "x", version: "0.1.0", permissions: schema.properties.permissions.items.enum };
const setting = (more) => ({ settings: { a: { type: "number", label: "A", ...more } } });
const helper = (more) => ({ helper: { command: ["x"], ...more } });
const reaction = (more) => ({ reactions: [{ on: "agent.started", do: "note", text: "t", ...more }] });

const wrongShapes = [
  [{ name: undefined }, "name: is required"],
  [{ name: "My" }, "name: must be 1 to 40"],
  [{ name: "-a" }, "name: must be 1 to 40"],
  [{ name: "a".repeat(41) }, "name: must be 1 to 40"],
  [{ version: 1 }, "version: must be a non-empty string"],
  [{ description: null }, "description: must be a string"],
  [{ reactoins: [] }, "reactoins: unknown field. Did you mean “reactions”?"],
  [{ permissions: ["events", "alerts"] }, "permissions[1]: “alerts” is unknown. Did you mean “alert”?"],
  [{ launch: { args: [] } }, "launch.args: must be a non-empty array of strings"],
  [{ launch: { env: { "A=B": "c" } } }, "launch.env.A=B: a name must be"],
  [{ launch: { env: { A: 1 } } }, "launch.env.A: must be a string, or"],
  [{ launch: { env: { A: { if: "a", then: "b" } } } }, "launch.env.A.else: is required"],
  [setting({ label: undefined }), "settings.a.label: is required"],
  [setting({ type: "text" }), "settings.a.type: “text” is unknown"],
  [setting({ default: "1" }), "settings.a.default: must be a number"],
  [setting({ type: "string", min: 1 }), "settings.a.min: is only for a number"],
  [helper({ command: "x y" }), "helper.command: must be a non-empty array of strings"],
  [helper({ requires: {} }), "helper.requires.command: is required"],
  ...["https://localhost/", "http://example.com/", "http://localhost.example.com/", "http://localhost@example.com/"].map((url) => [helper({ ready: { url } }), "helper.ready.url: must be a plain http://"]),
  [reaction({ on: "agent.finish" }), "reactions[0].on: “agent.finish” is unknown. Did you mean “agent.finished”?"],
  [reaction({ on: "ratchet.started" }), "a note needs an agent"],
  [reaction({ do: "run" }), "reactions[0].command: is required"],
  [reaction({ command: ["x"] }), "reactions[0].command: does not go with"],
  [{ reactions: [{ while: "agents.working", do: "note" }] }, "reactions[0].do"],
  [{ reactions: [null] }, "reactions[0]: must be an object"],
  [{ reactions: Array(101).fill(reaction().reactions[0]) }, "at most 100"],
];

// These take more than a schema can say.
const wrongMeanings = [
  [{ permissions: ["events"], ...reaction({ do: "run", text: undefined, command: ["x"] }) }, "uses run without asking for it"],
  [{ permissions: ["card.note"], ...reaction() }, "uses events without asking for it"],
  [{ permissions: [], ...helper() }, "uses helper.run without asking for it"],
  [{ main: "none.mjs" }, "main: Cannot read none.mjs"],
  [setting({ default: 0, min: 1 }), "settings.a.default: A must be at least 1"],
  [{ ...setting(), launch: { env: { A: { if: "a", then: "", else: "" } } } }, "launch.env.A.if: must name a boolean setting"],
  [{ ...setting({ sensitive: true }), launch: { args: ["--name=${settings.a}"] } }, "Pass it in launch.env"],
  [{ ...setting({ sensitive: true }), ...helper({ command: ["x", "${settings.a}"] }) }, "Pass it in helper.env"],
  ...["--dangerously-skip-permissions", "--plugin-dir", "--output-format", "-dc"].map((option) => [{ launch: { args: [`${option}=x`] } }, `launch.args: ${option} is refused`]),
];

test("the plugin file", async (t) => {
  const w = await world(t);
  const validate = (text) => w.ratchet(["plugin", "validate", "--json", writeFiles(`${w.top}/x`, { "ratchet-plugin.json": text, "index.mjs": "" })]);

  await t.test("a wrong one is refused by its field", async () => {
    for (const [cases, fits] of [[wrongShapes, false], [wrongMeanings, true]]) {
      for (const [changes, message] of cases) {
        const text = JSON.stringify({ ...base, ...changes });
        const { code, stderr } = await validate(text);
        assert.ok(code === 1 && stderr.includes(message), `${message}: ${stderr}`);
        assert.equal(fitsSchema(JSON.parse(text)), fits, text);
      }
    }
  });

  await t.test("those that ship and those in the guide are right, however they are saved", async () => {
    const shipped = ["headroom", "stay-awake", "_template"].map((name) => fs.readFileSync(`${root}/plugins/${name}/ratchet-plugin.json`, "utf8"));
    const printed = fs.readFileSync(`${root}/plugins/GUIDE.md`, "utf8").match(/^\{\n {2}"name"[^]*?^\}$/gm);
    for (const text of [...shipped, ...printed]) {
      const clean = await validate(text);
      assert.deepEqual(JSON.parse(clean.stdout || assert.fail(clean.stderr)).problems, []);
      assert.deepEqual(await validate(`\uFEFF${text.replaceAll("\n", "\r\n")}`), clean);
      assert.ok(fitsSchema(JSON.parse(text)), text);
    }
  });

  await t.test("Allow lines are ratchet's own, in ratchet's order", async () => {
    const { stdout } = await validate({ ...base, permissions: [...base.permissions].reverse(), launch: { env: { MY_FLAG: "1", ANTHROPIC_BASE_URL: "x", B: "2" } }, ...helper({ ready: { url: "http://[::1]:80/" } }) });
    assert.deepEqual(JSON.parse(stdout).allowLines, [
      "Changes where Claude sends requests", "Changes settings Claude starts with: MY_FLAG, B", "Adds Claude start options",
      "Adds Claude skills, agents and hooks to your agents", "Starts a program: x", "Reacts when agents start, wait or finish",
      "Shows notes on agent cards", "Sends phone alerts", "Keeps the PC awake", "Runs commands", "Starts new agents",
      "Creates worktrees and branches", "Asks you to approve or reject steps", "Runs its own code — trust it like any program you install",
    ]);
  });
});
