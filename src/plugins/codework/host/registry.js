// The tools and prompt text that plugins write while they are set up.
import { Schema } from "effect";
import { running } from "./report.js";
import { toInputSchema } from "./schema.js";

/** @import { Definition, Hooks, Implemented, Prompt, Section, Tools } from "./sdk/index.js" */
/** @typedef {Implemented & {hooks: Hooks, plugin: string, name: string, inputSchema: {type: "object"}}} Served */
/** @typedef {Served | {definition: Definition, claudeName: string}} Entry The second stands in for a built-in. */

export const SERVER = "codework";

// The model's API takes 64 characters, Claude Code's prefix included.
const MAX_NAME = 64 - `mcp__${SERVER}__`.length;

/** @param {unknown} holds @param {string} message @returns {asserts holds} */
function need(holds, message) {
  if (!holds) throw new Error(message);
}

/** @param {unknown} texts */
const isTexts = (texts) => Array.isArray(texts) && texts.every((text) => typeof text === "string");

/** @param {Definition} definition */
function checkProse({ name, description, promptSnippet = "", promptGuidelines = [] }) {
  need(isTexts([description, promptSnippet]), `The description and promptSnippet of ${name} must be text`);
  need(isTexts(promptGuidelines), `The promptGuidelines of ${name} must be a list of texts`);
}

export class Registry {
  // No value in these is ever changed in place, so a shallow copy is enough to go back to.
  state = {
    tools: /** @type {Map<string, Entry>} */ (new Map()),
    sections: /** @type {Map<string, Section & {texts: string[]}>} */ (new Map()),
    foundation: /** @type {{text: string, plugin: string} | undefined} */ (undefined),
  };

  /** @type {string | undefined} */
  #writer;

  /** Lets `plugin` write while `setUp` runs, and takes it all back if that fails. @param {string} plugin @param {() => Promise<void>} setUp */
  async open(plugin, setUp) {
    const before = this.state;
    this.state = { ...before, tools: new Map(before.tools), sections: new Map(before.sections) };
    this.#writer = plugin;
    try {
      await setUp();
    } catch (error) {
      this.state = before;
      throw error;
    } finally {
      this.#writer = undefined;
    }
  }

  #needWriter() {
    need(this.#writer && this.#writer === (running.getStore() ?? this.#writer), "The registries are open only while setup runs");
    return this.#writer;
  }

  /** @param {string} name @param {string} claudeName */
  standIn(name, claudeName) {
    this.state.tools.set(name, { claudeName, definition: { name, description: "", parameters: Schema.Unknown, success: Schema.Unknown } });
  }

  get served() {
    return [...this.state.tools.values()].filter((entry) => "handler" in entry);
  }

  /** @param {Section} section @param {ReadonlyArray<string>} texts */
  #write(section, texts) {
    this.#needWriter();
    need(/^[a-z][a-z0-9_-]*$/.test(section?.name ?? "") && ["text", "list"].includes(section.format), "That is not a section: make one with Section.define");
    need(!["tools", "cwd", "foundation"].includes(section.name), `The section name “${section.name}” is reserved`);
    need((this.state.sections.get(section.name) ?? section).format === section.format, `The section ${section.name} already has another format`);
    need(isTexts(texts), `The section ${section.name} takes only text`);
    this.state.sections.set(section.name, { name: section.name, format: section.format, texts: [...texts] });
  }

  /** @type {Tools} */
  tools = {
    add: (tool, hooks = {}) => {
      const plugin = this.#needWriter();
      const definition = { ...tool?.definition };
      need(typeof tool?.handler === "function" && typeof definition.name === "string" && definition.name, "tools.add takes a tool from Tool.register, with a name and a handler");
      need([definition.parameters, definition.success, definition.failure ?? Schema.Never].every(Schema.isSchema), `The parameters, success and failure of ${definition.name} must be Effect Schemas`);
      need([hooks.beforeToolCall, hooks.afterToolCall].every((hook) => hook === undefined || typeof hook === "function"), `The hooks of ${definition.name} must be functions`);
      checkProse(definition);
      const name = definition.name.replace(/[^\w-]/g, "_").slice(0, MAX_NAME);
      need(!this.served.some((other) => other.name === name && other.definition.name !== definition.name), `Claude Code would know ${definition.name} and another tool by one name, ${name}`);
      this.state.tools.set(definition.name, { definition, handler: tool.handler, hooks, plugin, name, inputSchema: toInputSchema(definition.parameters) });
    },
    update: (name, patch) => {
      this.#needWriter();
      const entry = this.state.tools.get(name);
      need(entry, `tools.update: there is no tool ${name}. Its plugin must come earlier.`);
      const prose = Object.entries(patch).filter(([key, value]) => value !== undefined && ["description", "label", "promptSnippet", "promptGuidelines"].includes(key));
      const definition = { ...entry.definition, ...Object.fromEntries(prose) };
      checkProse(definition);
      this.state.tools.set(name, { ...entry, definition });
    },
    list: () => [...this.state.tools.values()].map(({ definition }) => ({ ...definition })),
    get: (name) => this.tools.list().find((definition) => definition.name === name),
    has: (name) => this.state.tools.has(name),
  };

  /** @type {Prompt} */
  prompt = {
    foundation: {
      set: (text) => {
        need(typeof text === "string", "The foundation takes only text");
        this.state.foundation = { text, plugin: this.#needWriter() };
      },
      get: () => this.state.foundation?.text,
    },
    sections: {
      append: (section, text) => this.#write(section, [...(this.state.sections.get(section?.name)?.texts ?? []), text]),
      set: (section, texts) => this.#write(section, texts),
      remove: (section) => {
        this.#needWriter();
        this.state.sections.delete(section.name);
      },
      get: (section) => this.state.sections.get(section.name)?.texts.slice(),
    },
  };
}
