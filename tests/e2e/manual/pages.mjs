// The pages of the manual, and what they show.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { root } from "../../support/process.mjs";

const found = execFileSync("find", ["README.md", "docs", "plugins", "integrations", "-name", "*.md"], { cwd: root, encoding: "utf8" });

// {path: text}
export const pages = Object.fromEntries(found.trim().split("\n").sort().map((page) => [page, fs.readFileSync(`${root}/${page}`, "utf8")]));

// The lines of a page's examples that run ratchet. In a console block, only those after a prompt.
export function examples(text) {
  const blocks = [...text.matchAll(/^```(sh|console)\n([^]*?)^```|(?:^ {4}ratchet .*\n)+/gm)];
  return blocks.flatMap(([whole, kind, body]) => (body ?? whole).split("\n")
    .filter((line) => kind !== "console" || line.startsWith("$ "))
    .map((line) => line.replace(/^\$ /, "").trim())
    .filter((line) => /^(id=\$\()?ratchet |^git /.test(line)));
}
