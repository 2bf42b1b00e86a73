import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { findTestCommand } from "../../../plugins/check-on-finish/detect.mjs";
import { Flow } from "../../../plugins/parallel-lanes/flow.mjs";
import { parsePlan } from "../../../plugins/parallel-lanes/plan.mjs";
import { notesOf, readLines, untilLogged } from "../../support/plugins.mjs";
import { seeded } from "../../support/workload.mjs";
import { say, script, tool, until, world, writeFiles } from "../../support/world.mjs";
import { installShipped, untilAsked, untilNoted } from "./support.mjs";

const write = (file, content) => tool("Write", { file_path: file, content });

const PLAN = `# Gift cards
Check: test ! -e broken

## Lane: storage
${write("storage.txt", "table\n")}

## Lane: artwork
@hold artwork
${write("broken", "yes\n")}

## Lane: checkout
After: storage
${write("checkout.txt", "pay\n")}

## Lane: poster
After: artwork
${say("never")}
`;

test("parallel-lanes plans, builds, asks and merges, through a killed engine", async (t) => {
  const w = await world(t);
  await w.serve();
  await w.ok("config", "set", "claude.mode", "acceptEdits");
  await installShipped(w, "parallel-lanes");
  const planner = await w.run(write("plan.md", PLAN));
  await untilAsked(w, /^Build/);

  // An offer goes with its plan, and comes back with it.
  for (const [plan, offers] of [["No lanes.\n", 0], [PLAN, 1]]) {
    writeFiles(w.repo, { "plan.md": plan });
    await w.ok("say", planner, say("Reworked"));
    await until(async () => (await w.json("asks")).length === offers);
  }
  const offer = await untilAsked(w, /^Build/);
  assert.equal(offer.question, "Build the 4 lanes of plan.md?\nWave 1: storage, artwork\nWave 2: checkout, poster\nEach is checked with: test ! -e broken");
  await w.ok("approve", offer.id);

  const storage = await untilAsked(w, /^Lane storage: checks passed\. Merge it into main\?$/);
  const { label, plugin } = await w.json("show", storage.agentId);
  assert.deepEqual([label, plugin], ["wave 1 · storage", "parallel-lanes"]);
  assert.match(await w.ok("worktree", "list", "--repo", w.repo), /made by plugin parallel-lanes/);
  await w.killEngine();
  await w.serve();
  await w.ok("approve", storage.id);
  await untilNoted(w, planner, /^1 of 4 lanes merged$/);

  // This lane finishes while the plugin is off, so no event tells of it.
  await w.ok("plugin", "off", "parallel-lanes");
  w.model.release("artwork");
  await w.wait((await w.json("agents")).find((agent) => agent.label === "wave 1 · artwork").id);
  await w.ok("plugin", "on", "parallel-lanes");
  await w.ok("reject", (await untilAsked(w, /^Lane artwork: checks failed\. Merge it into main anyway\?$/)).id);

  const first = await untilAsked(w, /^Lane checkout/);
  assert.ok(fs.existsSync(`${(await w.json("show", first.agentId)).cwd}/storage.txt`));
  await w.ok("say", first.agentId, script("@hold more", write("receipt.txt", "thanks\n")));
  await until(async () => (await w.json("asks")).length === 0);
  w.model.release("more");
  const second = await untilAsked(w, /^Lane checkout: checks passed/);

  writeFiles(w.repo, { "checkout.txt": "in the way" });
  await w.ok("approve", second.id);
  const retry = await untilAsked(w, /^Lane checkout was not merged\. Try again\?\n.*checkout\.txt/);
  fs.rmSync(`${w.repo}/checkout.txt`);
  await w.ok("approve", retry.id);
  await untilNoted(w, planner, /^2 of 4 lanes merged, 2 left out$/);
  assert.equal(w.git(w.repo, "ls-tree", "--name-only", "main"), "README.md\ncheckout.txt\nreceipt.txt\nstorage.txt");
  assert.equal((await w.json("agents")).length, 4);
  assert.doesNotMatch(await w.ok("plugin", "log", "parallel-lanes"), /Failed/);
});

test("a follow-up takes back a lane's question, even one whose id has not come", async () => {
  const withdrawn = [];
  const api = { ask: async () => "open", withdraw: (id) => withdrawn.push(id), note() {} };
  const lane = { state: "asking", agent: { id: "a", status: "done" }, asked: { agentId: "a", question: "Merge?" } };
  new Flow(api, { lanes: [lane] }, () => {}).hear({ id: "a", status: "working" });
  await until(() => withdrawn.length > 0);
  assert.deepEqual([withdrawn, lane.state], [["open"], "building"]);
});

test("a plan reads the same however it is saved, and a wrong one says why", () => {
  assert.deepEqual(parsePlan(`\uFEFF${PLAN.replaceAll("\n", "\r\n")}`), parsePlan(PLAN));
  assert.deepEqual(parsePlan("# Notes\n## Steps\n```\n## Lane: example\n```").steps, []);
  assert.throws(() => parsePlan("## Lane: a\nAfter: b\n## Lane: b\nAfter: a"), /wait for each other: a, b/);
  assert.throws(() => parsePlan("## Lane: a\nAfter: z"), /z, which is no lane/);
  assert.throws(() => parsePlan("## Lane: a\n## Lane: A"), /two lanes are named a/);
  assert.throws(() => parsePlan("## Lane: ../a"), /cannot name a lane/);
});

test("any plan is refused in words, or has each lane one wave past the last that it waits for", () => {
  const random = seeded(11);
  const name = () => ["a", "B", "c", "d e", "f", "..", ""][random(random(8) ? 5 : 7)];
  const lines = [() => `## Lane: ${name()}`, () => `After: ${name()}, ${name()}`, () => `after:${name()}`, () => "```", () => "Check: `true`", name];
  let waited = 0;
  for (let round = 0; round < 20_000; round++) {
    const text = Array.from({ length: random(9) }, () => lines[random(2) ? 0 : random(lines.length)]()).join("\n");
    let steps;
    try {
      ({ steps } = parsePlan(text));
    } catch (error) {
      assert.match(error.message, /lane/, text);
      continue;
    }
    const waves = new Map(steps.map((step) => [step.name, step.wave]));
    assert.equal(waves.size, steps.length, text);
    for (const { after, wave } of steps) assert.equal(wave, 1 + Math.max(0, ...after.map((other) => waves.get(other))), text);
    waited += steps.some(({ wave }) => wave > 1);
  }
  assert.ok(waited > 100);
});

test("check-on-finish notes the result, and runs a check again that a killed engine cut short", async (t) => {
  const w = await world(t);
  const starts = `${w.top}/starts`;
  writeFiles(w.repo, { "scripts/test": `#!/bin/sh\necho run >>${starts}\ntest -e slow && exec sleep 600\ntest ! -e broken || { echo "cart is wrong"; exit 4; }\n`, slow: "" });
  await w.serve();
  await installShipped(w, "check-on-finish");
  const id = await w.run(say("hi"));
  await untilNoted(w, id, /^running scripts\/test…$/);
  await until(async () => readLines(starts).length === 1 && (await w.json("plugin", "show", "check-on-finish")).status === "Running 1 command");
  await w.killEngine();
  fs.rmSync(`${w.repo}/slow`);
  await w.serve();
  await untilNoted(w, id, /^tests passed · scripts\/test$/);

  writeFiles(w.repo, { broken: "" });
  await w.ok("say", id, script("@hold again", say("more")));
  await w.untilAgent(id, (agent) => notesOf(agent).length === 0);
  w.model.release("again");
  await untilNoted(w, id, /^tests failed · scripts\/test exited with 4$/);
  await untilLogged(w, "check-on-finish", /cart is wrong[^]*Alert: .*tests failed/);

  for (const [index, [files, command]] of [
    [{ "package.json": { scripts: { test: "vitest" } }, "pnpm-lock.yaml": "" }, "pnpm test"],
    [{ "package.json": { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }, undefined],
    [{ Makefile: "test := 1\ncheck: all\n", "go.mod": "" }, "make check"],
    [{ "pyproject.toml": "[tool.pytest.ini_options]" }, "python3 -m pytest"],
  ].entries()) assert.equal(findTestCommand(writeFiles(`${w.top}/project-${index}`, files)), command);
});
