// Runs test files side by side, prints each result, and ends on "N passed, N failed".
import { spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { relative } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const reporter = fileURLToPath(new URL("reporter.mjs", import.meta.url));
const options = process.argv.slice(2).filter((word) => word.startsWith("--"));
const queue = process.argv.slice(2).filter((word) => !word.startsWith("--"));
const failures = [];
const skipped = [];
let passed = 0;

function record(file, { name, milliseconds = 0, failure, skip }) {
  if (skip) return skipped.push(`${file}: ${name} (${skip})`);
  console.log(`${failure ? "FAIL" : "ok  "} ${file}: ${name} (${(milliseconds / 1000).toFixed(1)} s)`);
  if (failure) {
    console.log(failure.replace(/^/gm, "     "));
    failures.push(`${file}: ${name}`);
  } else passed++;
}

async function runFile(path) {
  const file = relative(process.cwd(), path);
  const child = spawn(process.execPath, [`--test-reporter=${reporter}`, ...options, path], { stdio: ["ignore", "pipe", "inherit"] });
  const exit = new Promise((resolve) => child.on("close", resolve));
  let failed = false;
  for await (const line of createInterface({ input: child.stdout })) {
    const result = line.startsWith("\x1e") ? JSON.parse(line.slice(1)) : null;
    if (result) record(file, result);
    else console.log(line);
    failed ||= Boolean(result?.failure);
  }
  if ((await exit) !== 0 && !failed) record(file, { name: "the file itself", failure: "It crashed." });
}

// Tests wait for other programs much of the time, so there is one more worker than cores.
const workers = Number(process.env.TEST_JOBS ?? availableParallelism() + 1);
await Promise.all(Array.from({ length: workers }, async () => {
  while (queue.length > 0) await runFile(queue.shift());
}));
for (const test of skipped) console.log(`\nNot run: ${test}`);
for (const failure of failures) console.log(`\nFailed: ${failure}`);
console.log(`\n${passed} passed, ${failures.length} failed`);
process.exitCode = failures.length > 0 || passed === 0 ? 1 : 0;
