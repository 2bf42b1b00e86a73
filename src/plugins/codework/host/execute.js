// One call of a tool: its arguments, its hooks and its handler.
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { Cause, Effect, Exit, Function, Option, Schema } from "effect";
import { describe, log } from "./report.js";
import { ToolProgress } from "./sdk/progress.js";

/** @import { Content, Definition, HookCall, Result, Terminal } from "./sdk/index.js" */
/** @import { Served } from "./registry.js" */
/** @typedef {ReturnType<typeof import("./context.js").makeRunner>} Runner */

const ABORTED_HOOK_MS = 1000;

const ContentSchema = Schema.Array(Schema.Union([
  Schema.Struct({ type: Schema.Literal("text"), text: Schema.String }),
  Schema.Struct({ type: Schema.Literal("image"), data: Schema.String, mimeType: Schema.String }),
]));
const checkContent = Schema.decodeUnknownSync(ContentSchema);
const checkVerdict = Schema.decodeUnknownSync(Schema.UndefinedOr(Schema.Struct({ block: Schema.Boolean, reason: Schema.optional(Schema.String) })));
const checkPatch = Schema.decodeUnknownSync(Schema.UndefinedOr(Schema.Struct({
  content: Schema.optional(ContentSchema), details: Schema.optional(Schema.Unknown), isError: Schema.optional(Schema.Boolean),
})));

/** @param {string} text @returns {Result} */
const refuse = (text) => ({ content: [{ type: "text", text }], isError: true });

/** A fault of the plugin's own, which its log shows too. @param {string} what @param {unknown} error */
function fault(what, error) {
  log(`${what}: ${describe(error)}`);
  return refuse(`${what}: ${describe(error)}`);
}

/** @param {Runner} runner @param {Definition["success"]} schema @param {unknown} value @param {Definition["encodeContent"]} toContent */
async function encode({ run }, schema, value, toContent) {
  const details = await run(() => Schema.encodeUnknownEffect(Schema.toCodecJson(schema))(value));
  return { details, content: checkContent(toContent ? toContent(value) : [{ type: "text", text: JSON.stringify(details) ?? "" }]) };
}

/** @param {Runner} runner @param {Served} tool @param {HookCall<unknown>} call @param {AbortSignal} signal @returns {Promise<Result>} */
async function runHandler(runner, { definition, handler }, { params, callID, toolName, rawArgs }, signal) {
  /** @type {Content | undefined} */
  let progress;

  /** @type {ToolProgress} */
  const reporter = { report: ({ content }) => Effect.sync(() => void (progress = content ?? progress)) };
  const exit = await runner.attempt(() => Effect.scoped(Effect.provideService(handler(params, { callID, toolName, rawArgs }), ToolProgress, reporter)), signal);
  if (signal.aborted) return progress ? { content: progress, isError: true } : refuse("Tool Call Aborted.");
  if (Exit.isSuccess(exit)) {
    const { content, details } = await encode(runner, definition.success, exit.value, definition.encodeContent);
    return { content, details: definition.encodeDetails ? definition.encodeDetails(exit.value) : details, isError: false };
  }
  const failure = Option.getOrUndefined(Cause.findErrorOption(exit.cause));
  if (!definition.failure || Cause.hasDies(exit.cause) || !Schema.is(definition.failure)(failure)) throw Cause.squash(exit.cause);
  return { ...(await encode(runner, definition.failure, failure, definition.encodeFailureContent)), isError: true };
}

const compile = Function.memoize((/** @type {object} */ schema) => new AjvJsonSchemaValidator().getValidator(schema));

/** For parameters from Tool.fromJsonSchema, which effect knows nothing of. @param {Schema.Top} parameters @param {unknown} params */
function checkGivenSchema(parameters, params) {
  const given = parameters.ast.annotations?.givenJsonSchema;
  const problem = given ? compile(given)(params).errorMessage : undefined;
  if (problem) throw new Error(problem);
}

/** @param {Runner} runner @param {Served} tool @param {string} callID @param {unknown} rawArgs @param {AbortSignal} signal @returns {Promise<Result>} */
export async function execute(runner, tool, callID, rawArgs, signal) {
  const { run, sessionId } = runner;
  const { definition, hooks } = tool;

  /** @type {HookCall<unknown>} */
  const call = { callID, toolName: definition.name, rawArgs, params: undefined, sessionId, threadId: sessionId, messageId: callID };
  const start = Date.now();
  try {
    // Optional fields are advertised as nullable, and only the JSON codec takes that null.
    call.params = await run(() => Schema.decodeUnknownEffect(Schema.toCodecJson(definition.parameters))(definition.prepareArguments ? definition.prepareArguments(rawArgs) : rawArgs));
    checkGivenSchema(definition.parameters, call.params);
  } catch (error) {
    return refuse(`Invalid Arguments for ${definition.name}: ${describe(error)}`);
  }
  try {
    const verdict = checkVerdict(await run(() => hooks.beforeToolCall?.(call), signal));
    if (verdict?.block) return refuse(verdict.reason || "Tool execution was blocked");
  } catch (error) {
    return fault("beforeToolCall failed", error);
  }
  const result = await runHandler(runner, tool, call, signal).catch((error) => fault("Tool execution failed", error));

  /** @type {Terminal} */
  const terminal = { callID, name: definition.name, arguments: rawArgs, time: { start, end: Date.now() }, status: signal.aborted ? "aborted" : result.isError ? "error" : "completed", result };
  try {
    const patch = checkPatch(await run(() => hooks.afterToolCall?.({ ...call, terminal }), signal.aborted ? AbortSignal.timeout(ABORTED_HOOK_MS) : signal));
    return { content: patch?.content ?? result.content, isError: patch?.isError ?? result.isError };
  } catch (error) {
    return fault("afterToolCall failed", error);
  }
}
