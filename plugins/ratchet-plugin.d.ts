// The types of a code plugin's `api`. Copy this file next to your code, and write:
//
//   /** @param {import("./ratchet-plugin.js").Api} api */
//   export default function (api) {}

export interface Agent {
  id: string;
  /** From its first prompt. */
  name: string;
  label: string | null;
  /** The plugin that started it. */
  plugin: string | null;
  repoId: string;
  cwd: string;
  branch: string | null;
  status: "working" | "waiting" | "done";
  /** null until it is done. */
  outcome: "ok" | "failed" | "stopped" | "interrupted" | null;
}

export interface PluginEvent {
  event: keyof Events;
  /** The same if the event is delivered again after a crash. */
  id: string;
}

export interface AgentEvent extends PluginEvent {
  agent: Agent;
}

export interface RequestEvent extends AgentEvent {
  request: { id: string; tool: string };
}

export interface AnswerEvent extends PluginEvent {
  ask: { id: string; agentId: string; question: string; answer: "approve" | "reject" };
}

export interface Events {
  "ratchet.started": PluginEvent;
  "ratchet.stopping": PluginEvent;
  "agent.started": AgentEvent;
  "agent.working": AgentEvent;
  "agent.question": RequestEvent;
  "agent.permission": RequestEvent;
  "agent.finished": AgentEvent;
  "ask.answered": AnswerEvent;
}

export interface Task {
  repoId: string;
  /** Plain text: `@file` attaches nothing, and `/command` runs nothing. */
  prompt: string;
  /** The title of its card. */
  label?: string;
}

export interface RunResult {
  /** For a command that a signal ended, 128 plus that signal's number. */
  code: number;
  /** The last 256 KiB of each. */
  stdout: string;
  stderr: string;
}

/** A member that names a permission is missing without it. */
export interface Api {
  /** The memory folder, which survives restarts and updates. */
  dataDir: string;

  /** Today's values, secrets included. A setting with no value and no default is missing. */
  settings: Readonly<Record<string, string | number | boolean | undefined>>;

  /** Adds a line to the plugin's log. */
  log(...values: unknown[]): void;

  /** Calls `handler` every `ms`, but at most every 10 seconds. Returns a function that ends this. */
  every(ms: number, handler: () => unknown): () => void;

  /** `events`. A handler has 5 seconds, and the next event waits for it. */
  on<Name extends keyof Events>(event: Name, handler: (event: Events[Name]) => unknown): void;

  /** `events`. The agents that this plugin started, as they are now, less the archived ones. */
  startedAgents(): Promise<Agent[]>;

  /** `card.note`. Replaces the plugin's note on that card. null removes it. */
  note(agentId: string, text: string | null): void;

  /** `alert`. With an agent, the alert opens it. */
  alert(text: string, agentId?: string): void;

  /** `awake`. Holds the PC awake until `awake(false)`, or until the code ends. */
  awake(on: boolean): void;

  /**
   * `run`. No shell reads `argv`. By default it runs in the memory folder, for at most 10 minutes.
   * Rejects if the program is missing or its time is up.
   */
  run(argv: string[], cwd?: string, timeoutMs?: number): Promise<RunResult>;

  /** `agent.start`. */
  agents: {
    /** `cwd` is a folder of that project or of one of its worktrees; by default, its top. */
    start(task: Task & { cwd?: string }): Promise<Agent>;
  };

  /** `worktree`. */
  worktrees: {
    /** With a `base`, `branch` must be new. Without a `branch`, one is named after the task. */
    start(task: Task & { branch?: string; base?: string }): Promise<Agent>;

    /**
     * Commits what is left in a worktree and merges it into its base. `askId` is a question that the
     * owner approved, about an agent that this plugin started there. A conflict changes nothing.
     */
    merge(approval: { askId: string }): Promise<{ summary: string }>;
  };

  /** `ask`. Resolves at once, to the question's id. The answer comes as `ask.answered`. */
  ask(question: { agentId: string; question: string }): Promise<string>;

  /** `ask`. Takes back a question that is still open. */
  withdraw(askId: string): void;
}
