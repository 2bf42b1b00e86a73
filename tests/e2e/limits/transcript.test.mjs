import assert from "node:assert/strict";
import { test } from "node:test";
import { tool, world } from "../../support/world.mjs";
import { finishedAgent } from "../transcript/logs.mjs";
import { KiB, numbered, serveCapped } from "./support.mjs";

test("the limits of transcripts", async (t) => {
  const w = await world(t, { env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1", CLAUDE_CODE_ENABLE_TASKS: "0" } });
  const agent = await finishedAgent(w);
  agent.append(agent.reply("a".repeat(16 * KiB)) + agent.reply("a".repeat(16 * KiB + 1)));
  await serveCapped(w);

  await t.test("a text is cut until it is unfolded", async () => {
    const [whole, cut] = await w.json("log", agent.id, "-n", "2");
    assert.deepEqual([whole.text.length, Boolean(whole.cut), cut.cut], [16 * KiB, false, true]);
    assert.equal((await w.json("log", agent.id, "--entry", String(cut.id))).text.length, 16 * KiB + 1);
  });

  await t.test("the last 200 to-dos are kept, of the first 256 that are written at once", async () => {
    for (const count of [201, 1000]) {
      const id = await w.run(tool("TodoWrite", { todos: numbered(count, (n) => ({ content: `Step ${n}`, status: "pending", activeForm: "Working" })) }));
      await w.wait(id);
      assert.equal(await w.ok("log", id, "--todos"), numbered(200, (n) => `[ ] Step ${Math.min(count, 256) - 200 + n}\n`).join(""));
    }
  });
});
