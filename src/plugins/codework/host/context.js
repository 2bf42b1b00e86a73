// What a plugin's code is given: `ctx`, and the services that its Effects can ask for.
import { Cause, Context, Effect, Exit, Logger, Scope } from "effect";
import fs from "node:fs";
import { describe, log } from "./report.js";
import { Location } from "./sdk/location.js";
import { SandboxIO } from "./sdk/sandbox.js";
import { makeFileSystem, makeMutation, makeShell } from "./services.js";

/** @import { Answer, Context as PluginContext, Services } from "./sdk/index.js" */

function refuseWholePrompt() {
  throw new Error("it is written for an early CodeWork, whose prompt.get and prompt.set are gone. It needs a version that uses prompt.sections");
}

/** @param {import("./plan.js").Plan} plan @param {import("./registry.js").Registry} registry @returns {PluginContext} */
export function makeContext({ agentId, cwd, project, checkout, data, steps }, { tools, prompt }) {
  const kind = !checkout ? "plain" : checkout === project.path ? "primary" : "linked";
  const paths = { home: data, bin: `${data}/bin`, cache: `${data}/cache`, data: `${data}/data`, log: `${data}/log` };
  for (const folder of Object.values(paths)) fs.mkdirSync(folder, { recursive: true, mode: 0o700 });

  /** @type {PluginContext} */
  const context = {
    plugin: Object.freeze({ tools: Object.freeze(tools), prompt: Object.freeze({ ...prompt, get: refuseWholePrompt, set: refuseWholePrompt }) }),
    sessionId: agentId,
    sandbox: { id: "local", driver: "local", kind: "local", cwd },
    location: {
      directory: cwd,
      space: { id: checkout ?? cwd, projectId: project.id, location: checkout ?? cwd, kind, env: "local", status: "active" },
      project: { id: project.id, name: project.name, status: "active", vcs: checkout ? { type: "git", store: `${project.path}/.git` } : undefined },
    },
    settings: { plugins: steps.map((step) => ("configure" in step ? step.configure : step.aliases[0])) },
    model: { id: "claude", name: "Claude", provider: "anthropic" },
    config: {},
    events: { publish: (definition, event) => Effect.sync(() => log(`Event ${definition.type}: ${describe(event)}`)) },
    paths,
  };
  return Object.freeze(context);
}

/** @param {PluginContext} context */
export function makeRunner({ sandbox, location, sessionId }) {
  const logger = Logger.make(({ message }) => log([message].flat().map(describe).join(" ")));
  const services = Context.make(SandboxIO.Shell, makeShell(sandbox.cwd)).pipe(
    Context.add(SandboxIO.FileSystem, makeFileSystem(sandbox.cwd)),
    Context.add(SandboxIO.Mutation, makeMutation(sandbox.cwd)),
    Context.add(SandboxIO.Current, sandbox),
    Context.add(Location.Service, location),
    Context.add(Logger.CurrentLoggers, new Set([logger])),

    // What a setup acquires stays for as long as the agent runs.
    Context.add(Scope.Scope, Scope.makeUnsafe()),
  );

  /**
   * Calls a plugin's function, which may answer with a value, a promise or an Effect.
   * @template A @param {() => Answer<A>} call @param {AbortSignal} [signal] @returns {Promise<Exit.Exit<A | void, unknown>>}
   */
  const attempt = (call, signal) => Effect.runPromiseExit(Effect.provide(Effect.suspend(() => {
    const answer = call();
    return /** @type {Effect.Effect<A | void, unknown, Services>} */ (Effect.isEffect(answer) ? answer : Effect.promise(async () => answer));
  }), services), { signal });

  /** The same, but a failure is thrown. @template A @param {() => Answer<A>} call @param {AbortSignal} [signal] */
  const run = async (call, signal) => {
    const exit = await attempt(call, signal);
    if (Exit.isFailure(exit)) throw Cause.squash(exit.cause);
    return exit.value;
  };
  return { attempt, run, sessionId };
}
