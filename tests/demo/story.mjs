// The demo's repo, plugin and agents. Screenshots for the docs use them too.
import { allowAll } from "../support/agents.mjs";
import { bash, say, script, tool, until, writeFiles } from "../support/world.mjs";

// Claude Code gives up on a reply after five minutes, so the working agent finishes before that.
const WORKING_MS = 180_000;

const repoFiles = {
  "README.md": "# Shop\n\nA small web shop.\n",
  "package.json": { name: "shop", type: "module", scripts: { test: "node --test" } },
  "src/cart.js": "export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0);\n}\n",
  "src/server.js": "// Stands in for a dev server.\nsetInterval(() => {}, 60_000);\n",
  "test/cart.test.js": `import assert from "node:assert";
import test from "node:test";
import { total } from "../src/cart.js";

test("the total counts quantities", () => {
  assert.equal(total([{ price: 4, quantity: 3 }]), 12);
});
`,
};

export const pluginFiles = {
  "ratchet-plugin.json": {
    name: "ready-for-review",
    version: "0.1.0",
    description: "Marks each finished agent’s card as ready for review",
    permissions: ["launch.env", "events", "card.note"],
    launch: { env: { SHOP_ENV: "development" } },
    reactions: [{ on: "agent.finished", do: "note", text: "ready for review on {branch}" }],
  },
};

const stories = {
  done: {
    title: "Explain how the cart adds up",
    steps: [
      tool("Read", { file_path: "src/cart.js" }),
      say("The total is the sum of each item’s `price`.\n\nIt **ignores quantities**, so three mugs cost as much as one."),
    ],
  },
  server: {
    title: "Start the dev server",
    steps: [bash("node src/server.js", { run_in_background: true }), say("The dev server is running.")],
  },
  working: {
    title: "Write the setup guide",
    steps: [say("Reading the project to see what a newcomer needs."), tool("Read", { file_path: "package.json" }), "@hold guide",
      say("A newcomer needs only Node.js, and `npm test`.")],
  },
  question: {
    title: "Keep orders between restarts",
    steps: [
      tool("AskUserQuestion", { questions: [{
        question: "Where should orders be stored?",
        header: "Storage",
        multiSelect: false,
        options: [
          { label: "SQLite", description: "One file, and nothing to set up" },
          { label: "PostgreSQL", description: "A server, for when the shop grows" },
        ],
      }] }),
      say("Understood. I will plan the tables for that."),
    ],
  },
  permission: {
    title: "Fix the cart total for quantities",
    flags: ["--mode", "acceptEdits", "--worktree", "fix-cart-total"],
    steps: [
      say("I’ll look at how the total is worked out."),
      tool("Read", { file_path: "src/cart.js" }),
      say("The sum leaves out each item’s **quantity**."),
      tool("Edit", { file_path: "src/cart.js", old_string: "sum + item.price, 0", new_string: "sum + item.price * item.quantity, 0" }),
      bash("node --test", { description: "Run the tests" }),
      say("Fixed: the total now multiplies by the quantity, and the tests pass."),
    ],
  },
};

// Resolves to the agents' ids, by the names above.
export async function stage(w) {
  const repo = w.makeRepo("home/shop", repoFiles);
  const agents = {};
  w.model.setDefault(say("The demo’s model is scripted, so it cannot take on tasks of your own."));
  await w.ok("plugin", "add", writeFiles(`${w.home}/ready-for-review`, pluginFiles));
  for (const [name, { title, steps, flags = [] }] of Object.entries(stories)) {
    const asked = w.requests.length;
    w.model.setScript(title, script(...steps));
    agents[name] = await w.run(title, "--repo", repo, ...flags);
    if (name === "working") await until(() => w.requests.length >= asked + 2);
    else await (name === "server" ? allowAll(w, agents[name]) : w.wait(agents[name]));
  }
  setTimeout(() => w.model.release("guide"), WORKING_MS).unref();
  return agents;
}
