// The text that is appended to Claude Code's system prompt.
import { SERVER } from "./registry.js";
import { Section } from "./sdk/index.js";

/** @param {Section} section @param {ReadonlyArray<string>} texts */
function renderBlock({ name, format }, texts) {
  const kept = texts.filter((text) => text.trim());
  const bullets = new Set(kept.map((text) => `- ${text.trim().replace(/\s+/g, " ")}`));
  return kept.length > 0 ? `<${name}>\n${format === "list" ? [...bullets].join("\n") : kept.join("\n\n")}\n</${name}>` : "";
}

/** @param {import("./registry.js").Registry["state"]} state */
export function renderPrompt({ tools, sections }) {
  const snippets = [];

  /** @type {string[]} */
  const rules = [];
  for (const entry of tools.values()) {
    const { description, promptSnippet, promptGuidelines = [] } = entry.definition;
    const name = "claudeName" in entry ? entry.claudeName : `mcp__${SERVER}__${entry.name}`;
    if (promptSnippet) snippets.push(`${name}: ${promptSnippet}`);

    // Claude Code's own description cannot be changed, only added to.
    if ("claudeName" in entry && description) rules.push(`${name}: ${description}`);
    rules.push(...promptGuidelines);
  }
  const builtIn = [Section.Rules, Section.Addendum, Section.ProjectContext, Section.Skills];
  const custom = [...sections.values()].filter(({ name }) => !builtIn.some((section) => section.name === name));
  return [
    renderBlock({ name: "tools", format: "list" }, snippets),
    ...[...builtIn, ...custom].map((section) => renderBlock(section, [...(section === Section.Rules ? rules : []), ...(sections.get(section.name)?.texts ?? [])])),
  ].filter(Boolean).join("\n\n");
}
