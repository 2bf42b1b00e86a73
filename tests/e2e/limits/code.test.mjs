import assert from "node:assert/strict";
import { test } from "node:test";
import { parsePlan } from "../../../plugins/parallel-lanes/plan.mjs";
import { allowAll } from "../../support/agents.mjs";
import { notesOf, untilLogged } from "../../support/plugins.mjs";
import { bash, until, world, writeFiles } from "../../support/world.mjs";
import { installCode, installShipped, untilAsked, untilNoted, untilRecorded } from "../code/support.mjs";
import { KiB, MiB, numbered, serveCapped } from "./support.mjs";

test("the limits of a plugin's code", async (t) => {
  const w = await world(t);
  await serveCapped(w);
  const id = await w.run("Hello");
  await w.wait(id);

  // Resolves to what `body` returns. It takes as long as it likes, and `attempt` gives a call's error.
  let made = 0;
  async function evaluate(body) {
    const name = `plugin-${++made}`;
    await installCode(w, name, ["run", "ask", "alert", "card.note"], `
      const [agentId, attempt] = ["${id}", (call) => call.then(() => "ok", (error) => error.message)];
      (async () => { ${body} })().then((value) => record(value ?? null));`);
    return (await untilRecorded(w, name, 1))[0];
  }
  const logOf = () => w.json("plugin", "log", `plugin-${made}`);

  await t.test("a command's output comes as it was printed, to the last 256 KiB", async () => {
    const texts = ["no line end", `a${"é€😀".repeat(20_000)}\n\nb`, `${"a".repeat(16 * KiB)}\n`, "b".repeat(256 * KiB)];
    writeFiles(w.top, { ...texts, 4: `cut${texts[3]}` });
    const outputs = await evaluate(`return Promise.all([0, 1, 2, 3, 4].map((name) => api.run(["sh", "-c", "cat $0; cat $0 >&2", String(name)], "${w.top}")));`);
    assert.deepEqual(outputs.map(({ stdout, stderr }, n) => stdout === stderr && stdout === (texts[n] ?? texts[3])), Array(5).fill(true));
  });

  await t.test("commands at a time", async () => {
    const answers = await evaluate(`
      const calls = Array.from({ length: 33 }, () => attempt(api.run(["sh", "-c", "until test -e go; do sleep 1; done"])));
      await calls[32];
      fs.writeFileSync(api.dataDir + "/go", "");
      return [...await Promise.all(calls), await attempt(api.run(["true"]))];`);
    assert.deepEqual(answers, [...Array(32).fill("ok"), "A plugin can run at most 32 commands at a time", "ok"]);
  });

  await t.test("questions", async () => {
    const answers = await evaluate(`
      const ask = (question) => attempt(api.ask({ agentId, question }));
      return Promise.all([ask("é".repeat(2001)), ask("é".repeat(2000)), ...Array.from({ length: 50 }, (_, n) => ask("Step " + n))]);`);
    assert.match(answers.shift(), /at most 2000 characters/);
    assert.match(answers.pop(), /has 50 open questions, which is the limit/);
    assert.deepEqual(answers, Array(50).fill("ok"));
    await w.ok("plugin", "remove", `plugin-${made}`, "--yes");
  });

  await t.test("notes and alerts are cut", async () => {
    const events = w.spawn(w.program, ["events"]);
    for (const more of [0, 1]) await evaluate(`api.note(agentId, "é".repeat(${200 + more})); api.alert("ü".repeat(${500 + more}));`);
    assert.deepEqual(notesOf(await w.untilAgent(id, ({ notes }) => notes.length === 2)), ["é".repeat(200), `${"é".repeat(200)}…`]);
    await until(() => events.stdout.includes(`"${"ü".repeat(500)}…"`));
  });

  await t.test("timers, and the log", async () => {
    await evaluate(`
      for (let n = 0; n < 4000; n++) api.log("Line " + n);
      api.log("é".repeat(2001));
      for (let n = 0; n < 101; n++) api.every(1e6, () => {});`);
    await untilLogged(w, `plugin-${made}`, /A timer was left out: the limit is 100/);
    const log = await logOf();
    assert.equal(log.length, 200);
    assert.deepEqual([/ Line 3999$/, / é{2000}…$/, /timer was left out/, /Failed/].map((pattern) => log.filter((line) => pattern.test(line)).length), [1, 1, 1, 0]);
  });

  await t.test("each 4 KiB of a call count as a line", async () => {
    await evaluate(`if (!fs.existsSync(api.dataDir + "/record")) attempt(api.ask({ agentId, question: "a".repeat(5000 * 4096) }));`);
    await untilLogged(w, `plugin-${made}`, /more than 5,000 lines in 5 seconds/);
  });

  await t.test("a plan for parallel-lanes", async () => {
    const lanes = (count) => numbered(count, (i) => `## Lane: l${i}\nWork\n`).join("");
    assert.equal(parsePlan(lanes(20)).steps.length, 20);
    assert.throws(() => parsePlan(lanes(21)), /more than 20 lanes/);
    await installShipped(w, "parallel-lanes");
    const plan = (size, check = 1) => w.run(bash(`cp ${writeFiles(w.top, { plan: `Check: ${"a".repeat(check)}\n${lanes(1)}`.padEnd(size) })}/plan plan.md`));
    await untilNoted(w, (await allowAll(w, await plan(MiB + 1))).id, /larger than 1 MiB/);
    await untilNoted(w, (await allowAll(w, await plan(0, 501))).id, /check has more than 500 characters/);
    await allowAll(w, await plan(MiB, 500));
    await untilAsked(w, /^Build the lane/);
  });
});
