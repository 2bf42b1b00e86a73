import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { allowAll } from "../../support/agents.mjs";
import { bash, say, world } from "../../support/world.mjs";
import { installCode, recorded, untilAsked, untilLoaded, untilRecorded } from "./support.mjs";

test("a plugin's question", async (t) => {
  const w = await world(t);
  await w.serve();
  await installCode(w, "asker", ["events", "ask", "run", "worktree"], `
    api.on("agent.finished", async ({ agent }) => {
      if (!agent.label) return;
      const question = { agentId: agent.id, question: agent.label + "?" };
      const askId = await api.ask(question);
      if (await api.ask(question) !== askId) throw new Error("asked twice");
      if (agent.label !== "Self") return;
      Promise.all([api.run(["ratchet", "approve", askId]), api.worktrees.merge({ askId }).catch((error) => error.message)]).then(record);
    });
    api.on("ask.answered", ({ ask }) => record([ask.id, ask.answer]));`);
  await installCode(w, "bystander", ["events", "ask"], `api.on("ask.answered", record);`);
  const ask = async (label) => {
    await w.run(say("hi"), "--label", label);
    return untilAsked(w, new RegExp(label));
  };

  await t.test("puts the card under Needs you, and takes one answer", async () => {
    const asked = await ask("Ship");
    assert.deepEqual(Object.keys(asked), ["id", "plugin", "agentId", "question"]);
    const { group, status, asks } = await w.json("show", asked.agentId);
    assert.deepEqual([group, status, asks], ["needs-you", "done", [asked]]);
    const printed = new RegExp(`${asked.id} +asker.*\n +Ship\\?\n +ratchet approve\\|reject ${asked.id}\n$`);
    for (const command of [["asks"], ["show", asked.agentId]]) assert.match(await w.ok(...command), printed);
    await w.ok("plugin", "off", "bystander", "--project", w.repo);
    assert.match(await w.ok("plugin", "show", "asker"), new RegExp(`\\nAllowed on \\d+ \\w+ \\d{4}\\n\\nRight Now\\n${asked.id} `));
    assert.match(await w.ok("plugin", "show", "bystander"), /\nProjects\n {2}Off in .*\/shop\n/);
    await w.ok("reject", asked.id.slice(0, 6));
    await w.fails(1, /already been rejected/, "approve", asked.id);
    await w.fails(1, /There is no question “zz”/, "approve", "zz");
    assert.deepEqual(await untilRecorded(w, "asker", 1), [[asked.id, "reject"]]);
    assert.equal((await w.json("show", asked.agentId)).group, "done");
  });

  await t.test("outlives the engine, and an answer given while the plugin was off arrives once", async () => {
    const asked = await ask("Wait");
    await w.ok("plugin", "off", "asker");
    await w.killEngine();
    await w.serve();
    assert.deepEqual((await w.json("show", asked.agentId)).asks, [asked]);
    await w.ok("approve", asked.id);
    await w.killEngine();
    await w.serve();
    await w.ok("plugin", "on", "asker");
    assert.deepEqual((await untilRecorded(w, "asker", 2))[1], [asked.id, "approve"]);
    await w.killEngine("SIGTERM");
    await w.serve();
    await untilLoaded(w, "asker");
  });

  await t.test("cannot be answered by its plugin or by an agent", async () => {
    const asked = await ask("Self");
    const [, , [own, merge]] = await untilRecorded(w, "asker", 3);
    assert.match(own.stderr, /Refused: asks.answer is for the owner/);
    assert.match(merge, /needs an approved question/);
    await allowAll(w, await w.run(bash(`ratchet approve ${asked.id}`)));
    assert.ok(w.modelSaw("asks.answer is for the owner"));
    assert.deepEqual(await w.json("asks"), [asked]);
    assert.equal(recorded(w, "asker").length, 3);
    assert.deepEqual(recorded(w, "bystander"), []);
  });

  await t.test("waits for the owner in Away mode", async () => {
    await w.ok("away", "on");
    const asked = await ask("Away");
    for (const state of ["off", "on", "off"]) await w.ok("away", state);
    assert.deepEqual((await w.json("show", asked.agentId)).asks, [asked]);
    assert.deepEqual(await w.json("away", "log"), []);
    await w.ok("reject", asked.id);
  });

  await t.test("goes with its plugin", async () => {
    const [{ agentId }] = await w.json("asks");
    await w.ok("plugin", "remove", "asker", "--yes");
    assert.deepEqual((await w.json("show", agentId)).asks, []);
    await w.killEngine("SIGTERM");
    assert.deepEqual(JSON.parse(fs.readFileSync(`${w.ratchetHome}/plugin-asks.json`, "utf8")).asks, []);
  });
});

test("an approval merges the work that it was given for, and no later work", async (t) => {
  const w = await world(t);
  await w.serve();
  await installCode(w, "merger", ["events", "ask", "worktree"], `
    let askId;
    const merge = () => api.worktrees.merge({ askId }).then(({ summary }) => summary, (error) => error.message).then(record);
    api.on("agent.finished", async ({ agent }) => {
      if (!agent.plugin) await api.worktrees.start({ repoId: agent.repoId, branch: "lane", prompt: ${JSON.stringify(say("hi"))} });
      else if (askId) await merge();
      else askId = await api.ask({ agentId: agent.id, question: "Merge?" });
    });
    api.on("ask.answered", () => merge().then(merge));`);
  await w.run(say("hi"));
  const { id, agentId } = await untilAsked(w, /Merge/);
  const { cwd } = await w.json("show", agentId);
  fs.writeFileSync(`${cwd}/first.txt`, "seen\n");
  await w.ok("approve", id);
  assert.deepEqual(await untilRecorded(w, "merger", 2), ["Merged lane into main", "main already has all of lane"]);

  fs.writeFileSync(`${cwd}/second.txt`, "not seen\n");
  await w.ok("say", agentId, say("more"));
  assert.match((await untilRecorded(w, "merger", 3))[2], /Ask again/);
  assert.deepEqual(["first.txt", "second.txt"].map((file) => fs.existsSync(`${w.repo}/${file}`)), [true, false]);
});
