// Requests whose arguments are missing, mistyped or absurd. The command line, the phone and plugins
// reach the same operations. Those that open a program or use the network are left out.
import assert from "node:assert/strict";
import fs from "node:fs";
import net from "node:net";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { install } from "../support/plugins.mjs";
import { bash, until, world } from "../support/world.mjs";

const OPERATIONS = Object.entries({
  agents: "list show log wait answer say resume stop archive",
  worktrees: "list branches diff comments comment editComment sendComments setupOutput act",
  projects: "list rules trust setNotify dropRule",
  plugins: "list show log review askToRun allow switch set move stay",
  catalogs: "list search remove",
  conversations: "list",
  config: "get",
  asks: "list answer wait",
  away: "status on allow dismiss",
  budget: "ask",
}).flatMap(([group, names]) => names.split(" ").map((name) => `${group}.${name}`));

const ODD = [null, true, false, 0, -1, 0.5, 2 ** 31, 2 ** 63, -1e300, "", " ", "x", "%s%n", "\u202e\n", "é".repeat(5000), [], [null], ["x", 1], [{}], {}];

test("no request harms the engine", async (t) => {
  const w = await world(t);
  await w.serve();
  await install(w, { name: "shop", settings: { n: { type: "number", label: "N" } } });
  const id = await w.run(bash("touch asked"), "--worktree", "work");
  const { cwd } = await w.wait(id);
  fs.appendFileSync(`${cwd}/README.md`, "More\n");
  const fitting = {
    id, agentId: id, folder: cwd, repo: w.repo, cwd, branch: "work", name: "shop", key: "n", value: "1", file: "README.md", line: 2, old: false,
    text: "Text", message: "Text", comment: "1", kind: "commit", verdict: "deny", choices: ["a"], request: "r", images: [], limit: 5, after: 0, before: 0,
    entry: 0, first: 0, count: 1, lines: 1, target: "source", reason: "Why", on: true, for: "1h", until: "18:00", command: "ls", shells: ["ls"], rule: "Bash",
    words: "a", category: "a", answer: "reject", wait: 1, stamp: "s", version: "1", skill: "a", server: "a", base: "main", follow: false, force: false,
  };

  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const socket = net.connect(`${w.ratchetHome}/engine.socket`).on("error", () => {});
  const answers = new Map();
  createInterface({ input: socket }).on("error", () => {}).on("line", (line) => {
    const answer = JSON.parse(line);
    answers.set(answer.id, answer);
  });
  t.after(() => socket.destroy());

  let number = 0;
  const send = (op, args) => socket.write(`${JSON.stringify({ id: ++number, op, args })}\n`);
  for (let round = 0; round < 25; round++) {
    for (const op of OPERATIONS) {
      const odds = 2 + below(8);
      send(op, Object.fromEntries(Object.entries(fitting).map(([key, value]) => [key, below(odds) > 0 ? value : ODD[below(ODD.length)]])));
    }

    // Some rightly wait, so this is the sign that all were taken up.
    send("worktrees.list", { folder: cwd });
    await until(() => answers.has(number) || w.engine.exited);
    assert.ok(!w.engine.exited, w.engine.stderr);
  }
  assert.deepEqual([...answers.values()].filter(({ error }) => /no operation/i.test(error?.message)), []);
  assert.ok([...answers.values()].filter((answer) => "result" in answer).length > number / 5);
  await w.ok("agents");
});
