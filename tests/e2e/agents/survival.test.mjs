// Agents outlive the engine.
import assert from "node:assert/strict";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";
import { claudeOf, keeperOf, logPath, processesOf, readLog } from "../../support/agents.mjs";
import { isAlive, keepersOf } from "../../support/process.mjs";
import { soak } from "../../support/soak.mjs";
import { bash, say, script, until, world } from "../../support/world.mjs";

test("a prompt that was open at kill -9 is answered through the next engine", async (t) => {
  const w = await world(t);
  await w.serve();
  const id = await w.run(script(bash("touch one"), bash("touch two"), say("Both.")));
  const { pending } = await w.wait(id);
  const claude = await claudeOf(w, id);
  for (const signal of ["SIGKILL", "SIGTERM"]) {
    assert.equal((await w.killEngine(signal)).code, signal === "SIGTERM" ? 0 : null);
    await w.serve();
    assert.deepEqual((await w.json("show", id)).pending, pending);
  }
  await w.ok("answer", id, "allow");
  await w.killEngine();
  await until(() => fs.existsSync(`${w.repo}/one`));
  assert.deepEqual((await w.wait(id)).pending.map(({ input }) => input.command), ["touch two"]);
  assert.ok(isAlive(claude.pid));
  await w.ok("answer", id, "allow");
  assert.equal((await w.wait(id)).activity, "Both.");
});

test("an agent finishes with no engine, and a waiting command sees it", async (t) => {
  const w = await world(t);
  await w.serve();
  const id = await w.run(script("@hold away", say("Alone.")));
  await until(() => w.requests.length === 1);
  const waiting = w.wait(id);
  await w.killEngine();
  w.model.release("away");
  assert.equal((await waiting).activity, "Alone.");
  await until(() => keeperOf(w, id) === undefined);
});

for (const victim of ["Claude Code", "its keeper"]) {
  test(`an agent says interrupted if ${victim} died while no engine ran`, async (t) => {
    const w = await world(t);
    await w.serve();
    const id = await w.run(bash("touch x"));
    await w.wait(id);
    await w.killEngine();
    const [keeper, claude] = processesOf(w, id);
    process.kill(victim === "Claude Code" ? claude.pid : keeper.pid, "SIGKILL");
    await until(() => !isAlive(keeper.pid) && !isAlive(claude.pid));

    // As a power cut might leave it.
    fs.appendFileSync(logPath(w, id), 'not json\n{"type":"from the future"}\n{"type":"assistant","mess');
    const agent = await w.json("show", id);
    assert.deepEqual([agent.status, agent.outcome, agent.pending], ["done", "interrupted", []]);
    await w.ok("resume", id, "--fresh");
    assert.equal((await w.wait(id)).outcome, "ok");
  });
}

test("a message sent just before a kill arrives exactly once", async (t) => {
  const w = await world(t);
  await w.serve();
  const id = await w.run("message 0;");
  for (let round = 1; round <= 6; round++) {
    await w.killEngine();
    await w.serve();
    await w.ok("say", id, `message ${round};${round === 3 ? " padding".repeat(12000) : ""}`);
  }
  assert.equal((await w.wait(id)).outcome, "ok");
  const sent = JSON.stringify(w.requests.at(-1).body.messages);
  for (let round = 0; round <= 6; round++) assert.equal(sent.split(`message ${round};`).length, 2, `message ${round}`);
  assert.ok(keepersOf(w.ratchetHome).length <= 1);
});

test("half a message from a dying engine never reaches Claude Code", async (t) => {
  const w = await world(t);
  const id = await w.run(bash("touch x"));
  await w.wait(id);
  await new Promise((resolve) => net.connect(`${w.ratchetHome}/agents/${id}/keeper.socket`).end('feed \t{"type":"user","mess').on("close", resolve).resume());
  await w.ok("answer", id, "allow");
  assert.equal((await w.wait(id)).outcome, "ok");
  assert.equal(readLog(w, id).filter(({ subtype }) => subtype === "launched").length, 1);
});

test("nothing is lost over 12 kills at random moments", async (t) => soak(await world(t), { kills: 12, seed: 7 }));
