// What the engine asks of the host. launch.c writes it.

/** Loads an allowed plugin from its snapshot. */
export interface Load {
  name: string;
  folder: string;
  entry: string;
  /** What a "package" entry may call it. */
  aliases: string[];
  /** JSON text, for a plugin that was added in ratchet. */
  options?: string;
  isOwners: boolean;
}

/** An object entry of a settings file. */
export interface Configure {
  configure: { plugin?: string; package?: string; options?: Record<string, unknown> | null; enabled?: boolean | null };
  /** Its "package", resolved. */
  resolved?: string;
  isOwners: boolean;
}

export interface Plan {
  steps: (Load | Configure)[];
  agentId: string;
  cwd: string;
  project: { id: string; name: string; path: string };
  /** The top of the agent's git worktree. */
  checkout: string | null;
  data: string;
  /** Another plugin's file of appended text, which ours would otherwise replace. */
  appended: string | null;
  files: Record<"socket" | "servers" | "prompt" | "foundation", string>;
}
