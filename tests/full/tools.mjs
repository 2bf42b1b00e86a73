import assert from "node:assert/strict";
import { execute } from "../support/process.mjs";

// Runs a build tool to its end, however long that takes, and resolves to all that it printed.
export async function tool(options, program, ...args) {
  const result = await execute(program, args, { timeout: 0, ...options });
  const output = result.stdout + result.stderr;

  // The tests that a suite passed would push its failures out of sight.
  assert.ok(result.code === 0, `${program} ${args.join(" ")}\n${output.replace(/^ok .*\n/gm, "").slice(-4000)}`);
  return output;
}
