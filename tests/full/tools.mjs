import assert from "node:assert/strict";
import { execute } from "../support/process.mjs";

// Runs a build tool to its end, however long that takes, and resolves to all that it printed.
export async function tool(options, program, ...args) {
  const result = await execute(program, args, { timeout: 0, ...options });
  assert.ok(result.code === 0, `${program} ${args.join(" ")}\n${(result.stdout + result.stderr).slice(-4000)}`);
  return result.stdout + result.stderr;
}
