// CodeWork plugins for a test's world.
import { allowAll } from "../../support/agents.mjs";
import { tool, writeFiles } from "../../support/world.mjs";

// A plugin's source. `setup` is the body of a generator, with `tools`, `prompt` and `options` at hand.
export const source = (id, setup, { kind = "tool", head = "", more = "" } = {}) => `
import { Plugin, Section, Tool } from "@codeworksh/plugin";
import { SandboxIO } from "@codeworksh/plugin/sandbox";
import { Effect, Schema } from "effect";
${head}
const text = (value) => [{ type: "text", text: String(value) }];
const simple = (name, handler, fields = {}) => Tool.register(Tool.make({
  name, description: "About " + name, parameters: Schema.Struct({}), success: Schema.String, encodeContent: text, handler, ...fields,
}));
export default Plugin.define({
  id: "${id}", kind: "${kind}", ${more}
  setup: Effect.fn("setup")(function* (ctx, options) {
    const { tools, prompt } = ctx.plugin;
    ${setup}
  }),
});
`;

// One that adds a rule: `expression`, which may use what `head` imports.
export const rule = (name, expression, head = "") => source(`test.prompt.${name}`, `prompt.sections.append(Section.Rules, ${expression});`, { kind: "prompt", head });

export const call = (name, input = {}) => tool(`mcp__codework__${name}`, input);

// Adds one file as a plugin, and allows it.
export async function installFile(w, file, text) {
  const [{ name }] = await w.json("plugin", "add", `${writeFiles(`${w.top}/sources`, { [file]: text })}/${file}`);
  return w.json("plugin", "allow", name, "--yes");
}

export const runThrough = async (w, prompt, ...flags) => allowAll(w, await w.run(prompt, ...flags));

// Without the state of git, which older versions of Claude Code put at its end.
export const systemPrompt = (w) => w.requests.at(-1).body.system.map(({ text }) => text).join("\n").split("\ngitStatus:")[0];

export const toolsOffered = (w) => new Map(w.requests.at(-1).body.tools.map((offered) => [offered.name, offered]));

// The tool results in the newest request. An error's text starts with "! ".
export function results(w) {
  const blocks = w.requests.at(-1).body.messages.flatMap(({ content }) => content).filter(({ type }) => type === "tool_result");
  return blocks.map(({ content, is_error: isError }) => {
    const text = typeof content === "string" ? content : content.map((part) => part.text ?? `[${part.type}]`).join("\n");
    return (isError ? "! " : "") + text.replace(/\s*<system-reminder>[\s\S]*/, "");
  });
}
