// What plugins import as @codeworksh/plugin. index.d.ts describes it.
import { Effect, Schema } from "effect";

const builtIn = {
  Rules: { name: "rules", format: "list" },
  Addendum: { name: "addendum", format: "text" },
  ProjectContext: { name: "project_context", format: "text" },
  Skills: { name: "skills", format: "text" },
};
const reserved = ["tools", "cwd", "foundation", ...Object.values(builtIn).map(({ name }) => name)];

export const Plugin = { define: (plugin) => plugin };

export const Section = {
  ...builtIn,
  define(name, { format = "text" } = {}) {
    if (typeof name !== "string" || !/^[a-z][a-z0-9_-]*$/.test(name)) throw new Error(`“${name}” is no section name: use lowercase letters, digits, _ and -`);
    if (reserved.includes(name)) throw new Error(`The section name “${name}” is reserved`);
    if (format !== "text" && format !== "list") throw new Error(`A section's format is text or list, not “${format}”`);
    return { name, format };
  },
};

export const Tool = {
  define: (definition) => definition,
  implement: (definition, handler) => ({ definition, handler }),
  make: ({ handler, ...definition }) => ({ definition, handler }),
  register: (tool) => tool,
  provide: ({ definition, handler }, layer) => ({ definition, handler: (params, call) => Effect.provide(handler(params, call), layer) }),
  fromJsonSchema: (givenJsonSchema) => Schema.Unknown.annotate({ givenJsonSchema }),
};
