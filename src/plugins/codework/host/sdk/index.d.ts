import type { Effect, Layer, Schema, Scope } from "effect";
import type { Location, LocationInfo } from "./location.js";
import type { ToolProgress } from "./progress.js";
import type { Identity, SandboxIO } from "./sandbox.js";

export type Content = ReadonlyArray<{ type: "text"; text: string } | { type: "image"; data: string; mimeType: string }>;
export type Services = SandboxIO.Shell | SandboxIO.FileSystem | SandboxIO.Current | SandboxIO.Mutation | Location | Scope.Scope;
export type Answer<A> = A | void | PromiseLike<A | void> | Effect.Effect<A | void, unknown, Services>;

export interface Prose {
  description: string;
  label?: string;
  promptSnippet?: string;
  promptGuidelines?: ReadonlyArray<string>;
}

export interface Definition<P = any, S = any, F = any> extends Prose {
  name: string;
  parameters: Schema.Codec<P, any>;
  success: Schema.Codec<S, any>;
  failure?: Schema.Codec<F, any>;
  prepareArguments?: (raw: unknown) => unknown;
  encodeContent?: (value: S) => Content;
  encodeFailureContent?: (failure: F) => Content;
  encodeDetails?: (value: S) => unknown;
  constrainedSampling?: unknown;
}

export interface Call {
  callID: string;
  toolName: string;
  rawArgs: unknown;
}

export type Handler<P, S, F, R> = (params: P, call: Call) => Effect.Effect<S, F, R>;

export interface Implemented<P = any, S = any, F = any, R = Services | ToolProgress> {
  definition: Definition<P, S, F>;
  handler: Handler<P, S, F, R>;
}

export interface Result {
  content: Content;
  details?: unknown;
  isError: boolean;
}

export interface HookCall<P> extends Call {
  params: P;
  sessionId: string;
  threadId: string;
  messageId: string;
}

export interface Terminal {
  callID: string;
  name: string;
  arguments: unknown;
  time: { start: number; end: number };
  status: "completed" | "error" | "aborted";
  result: Result;
}

export interface Hooks<P = any> {
  beforeToolCall?: (call: HookCall<P>) => Answer<{ block: boolean; reason?: string }>;
  afterToolCall?: (call: HookCall<P> & { terminal: Terminal }) => Answer<Partial<Result>>;
}

export interface Tools {
  add<P>(tool: Implemented<P>, hooks?: Hooks<P>): void;
  update(name: string, patch: Partial<Prose>): void;
  list(): Definition[];
  get(name: string): Definition | undefined;
  has(name: string): boolean;
}

export interface Section {
  name: string;
  format: "text" | "list";
}

export interface Prompt {
  foundation: { set(text: string): void; get(): string | undefined };
  sections: {
    append(section: Section, text: string): void;
    set(section: Section, texts: ReadonlyArray<string>): void;
    remove(section: Section): void;
    get(section: Section): string[] | undefined;
  };
}

export interface Context {
  plugin: { tools: Tools; prompt: Prompt };
  sessionId: string;
  sandbox: Identity;
  location: LocationInfo;
  settings: { plugins: ReadonlyArray<unknown> };
  model: { id: string; name: string; provider: string };
  config: object;
  events: { publish(definition: { type: string }, data: unknown): Effect.Effect<void> };
  paths: Record<"home" | "bin" | "cache" | "data" | "log", string>;
}

export interface Plugin {
  id: string;
  kind: "tool" | "prompt";
  optIn?: boolean;
  events?: unknown;
  setup(ctx: Context, options: Plugin.PluginOptions): Answer<unknown>;
}

export namespace Plugin {
  type PluginOptions = Readonly<Record<string, unknown>>;
  function define(plugin: Plugin): Plugin;
}

export const Section: Record<"Rules" | "Addendum" | "ProjectContext" | "Skills", Section> & {
  define(name: string, options?: { format?: Section["format"] }): Section;
};

export const Tool: {
  define<P, S, F = never>(definition: Definition<P, S, F>): Definition<P, S, F>;
  implement<P, S, F, R>(definition: Definition<P, S, F>, handler: Handler<P, S, F, R>): Implemented<P, S, F, R>;
  make<P, S, F = never, R = never>(tool: Definition<P, S, F> & { handler: Handler<P, NoInfer<S>, NoInfer<F>, R> }): Implemented<P, S, F, R>;
  register<P, S, F>(tool: Implemented<P, S, F>): Implemented<P, S, F>;
  provide<P, S, F, R>(tool: Implemented<P, S, F, R | Services | ToolProgress>, layer: Layer.Layer<R, unknown, Services>): Implemented<P, S, F>;
  fromJsonSchema(json: object): Schema.Codec<unknown>;
};
