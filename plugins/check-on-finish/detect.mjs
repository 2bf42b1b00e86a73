import { existsSync, readFileSync } from "node:fs";
import path from "node:path";

/**
 * The command that runs the tests of the project in `folder`, or undefined.
 * @param {string} folder
 */
export function findTestCommand(folder) {
  const has = (/** @type {string} */ file) => existsSync(path.join(folder, file));
  const read = (/** @type {string} */ file) => (has(file) ? readFileSync(path.join(folder, file), "utf8").trim() : "");
  const script = JSON.parse(read("package.json") || "{}").scripts?.test;
  const target = /^(test|check)\s*:(?!=)/m.exec(read("Makefile"))?.[1];

  // `npm init` writes a test script that only fails.
  if (script && !script.includes("no test specified")) {
    return `${has("pnpm-lock.yaml") ? "pnpm" : has("yarn.lock") ? "yarn" : "npm"} test`;
  }
  if (target) return `make ${target}`;
  if (has("Cargo.toml")) return "cargo test";
  if (has("go.mod")) return "go test ./...";
  if (has("pytest.ini") || read("pyproject.toml").includes("[tool.pytest")) return has("uv.lock") ? "uv run pytest" : "python3 -m pytest";
  return has("scripts/test") ? "scripts/test" : undefined;
}
