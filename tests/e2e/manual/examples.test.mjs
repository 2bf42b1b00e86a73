// Runs each page's examples in their order, as its reader would type them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { execute } from "../../support/process.mjs";
import { bash, script, tool, world, writeFiles } from "../../support/world.mjs";
import { mcpFile, rootManifest, skill } from "../formats/support.mjs";
import { startNtfy } from "../phone/support.mjs";
import { examples, pages } from "./pages.mjs";

const quoted = (text) => `'${text}'`;
const editsCart = quoted(tool("Write", { file_path: "src/cart.js", content: "total();\n".repeat(20) }));
const block = (page, language, text) => [...pages[page].matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, "g"))].find(([, body]) => body.includes(text))[1];
const newest = async (w) => (await w.json("agents"))[0].id;
const settle = async (w) => {
  for (const { id } of await w.json("agents")) await w.wait(id);
};

// What a page's reader has or does. It resolves to [pattern, replacement] pairs, for what cannot be
// typed as it stands: a prompt is a script here, and a server is on loopback. A function gives its
// replacement when that line's turn comes, and null leaves a line to the test that is named.
const readers = {
  "README.md": () => [[/"Fix the cart total"/, editsCart]],
  "docs/command-line.md": () => [[/"Fix the cart total"/, editsCart]],
  "docs/agents.md": async (w) => {
    await w.ok("answer", (await w.wait(await w.run(bash("npm test -- cart")))).id, "always");
    const rule = (await w.json("-C", w.repo, "repo", "rules"))[0];
    return [[/"Fix the cart total"/, quoted(bash("touch fixed"))], [/\b3f\b/, newest], [/Bash\(npm test \*\)/, rule]];
  },
  "docs/worktrees.md": async (w) => {
    await w.ok("-C", w.repo, "run", "--worktree", "other", "Hello");
    return [[/"The cart's total ignores discounts"/, editsCart], [/setup-log fix-cart/, "setup-log other"], [/resume ID/, async () => {
      const id = await w.run(script("@fail 400 1"));
      await w.wait(id);
      return `resume ${id}`;
    }]];
  },
  "docs/budget.md": (w) => {
    w.git(w.repo, "update-ref", "refs/remotes/origin/main", "HEAD");
    return [];
  },
  "docs/catalogs.md": (w) => {
    const market = w.makeRepo("market", {
      ".claude-plugin/marketplace.json": { name: "claude-plugins-official", owner: { name: "Shop" }, plugins: [{ name: "code-review", source: "./review" }] },
      "review/.claude-plugin/plugin.json": { name: "code-review" },
      "review/skills/review/SKILL.md": skill("review")["skills/review/SKILL.md"],
    });
    return [[/https:\S+/, `file://${market}`], [/plugin (dis)?connect/, null]]; // catalogs/oauth.test.mjs
  },
  "docs/codework.md": (w) => {
    writeFiles(w.repo, { "clock.ts": block("docs/codework.md", "ts", "me.tool.clock") });
    return [];
  },
  "docs/formats.md": (w) => {
    writeFiles(`${w.repo}/release-tools`, {
      ...rootManifest("release-tools", { mcpServerExtensions: { notes: { credentialEnv: { KEY: "$VAULT:api-key" } } } }),
      ...mcpFile({ notes: { type: "stdio", command: "true" } }),
      ...skill("release-review"),
    });
    return [];
  },
  "docs/desktop.md": async (w) => {
    await w.ok("repo", "add", w.makeRepo("home/code/shop"));
    return [];
  },
  "plugins/GUIDE.md": (w) => {
    writeFiles(`${w.repo}/second-look`, { "ratchet-plugin.json": block("plugins/GUIDE.md", "json", "second-look"), "index.mjs": block("plugins/GUIDE.md", "js", "agent.finished") });
    return [];
  },
  "docs/phone.md": async (w) => [[/phone on/, "phone on --listen 127.0.0.1:0"], [/https:\S+/, (await startNtfy(w)).url]],
};

async function adapt(w, line, changes) {
  for (const [pattern, change] of changes.filter(([candidate]) => candidate.test(line))) {
    if (change === null) return null;
    const text = typeof change === "function" ? await change(w) : change;
    line = line.replace(pattern, () => text);
  }
  return line.replace(/plugin allow \S+/, "$& --yes");
}

for (const [page, text] of Object.entries(pages).filter(([, content]) => examples(content).length > 0)) {
  test(`the examples of ${page}`, async (t) => {
    const w = await world(t);
    await w.ok("config", "set", "claude.mode", page === "docs/agents.md" ? "" : "acceptEdits");
    const changes = (await readers[page]?.(w)) ?? [];
    for (const shown of examples(text)) {
      const line = await adapt(w, shown, changes);
      if (line === null) continue;

      // Its $id is kept from line to line.
      const { code, stderr } = await execute("bash", ["-o", "pipefail", "-c", `id=$(cat ~/id 2>&1)\n${line}\ncode=$?; echo "$id" >~/id; exit $code`], { cwd: w.repo, env: w.env, input: "typed\n" });
      assert.equal(code, 0, `${shown}: ${stderr}`);
      if (/ratchet (run|say|answer|resume|worktree send)/.test(line)) await settle(w);
    }
  });
}
