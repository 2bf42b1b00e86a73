import type { Context, Effect } from "effect";
import type { Content } from "./index.js";

export interface ToolProgress {
  report(progress: { content?: Content; details?: unknown }): Effect.Effect<void>;
}

export const ToolProgress: Context.Service<ToolProgress, ToolProgress>;
