// The limits of stored files, of the engine's socket and of a transcript's large entries.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";
import { MiB, padded, serveCapped } from "../../e2e/limits/support.mjs";
import { finishedAgent } from "../../e2e/transcript/logs.mjs";
import { logPath } from "../../support/agents.mjs";
import { until, world, writeFiles } from "../../support/world.mjs";

function connect(w) {
  const socket = net.connect(`${w.ratchetHome}/engine.socket`).on("error", () => {});
  const send = (op, args, size = 0) => socket.write(`${padded({ id: 1, op, args }, size)}\n`);
  const call = async (...request) => (send(...request), JSON.parse((await once(socket, "data"))[0]));
  w.onClose(() => socket.destroy());
  return { socket, send, call };
}

test("a stored file is read up to 256 MiB, and a larger one is left as it is", async (t) => {
  const w = await world(t);
  const file = `${writeFiles(w.ratchetHome, { "settings.json": padded({ format: 1, config: { "claude.model": "haiku" } }, 256 * MiB + 1) })}/settings.json`;
  assert.match((await w.ratchet(["config", "get", "claude.model"])).stderr, /settings\.json is larger than the limit of 256\.0\sMiB/);
  await w.ratchet(["quit"]);
  assert.equal(fs.statSync(file).size, 256 * MiB + 1);
  fs.truncateSync(file, 256 * MiB);
  assert.equal(await w.ok("config", "get", "claude.model"), "haiku\n");
});

test("the engine's socket, and large entries", async (t) => {
  const w = await world(t);
  const agent = await finishedAgent(w);
  const append = (text) => [fs.statSync(logPath(w, agent.id)).size, agent.append(text)][0];
  const [small, largest, tooLarge] = [MiB, 48 * MiB, 48 * MiB + 1].map((size) => append(agent.reply("a".repeat(size - agent.reply("").length))));
  const farApart = (mebibytes) => {
    const [call, result] = agent.call("make", "Made").split(/(?<=\n)/);
    const before = append(call) + call.length;
    append(agent.reply("a".repeat(8000)).repeat(Math.floor(mebibytes * MiB / agent.reply("a".repeat(8000)).length)) + result);
    return before;
  };
  const [near, far] = [farApart(3.9), farApart(4.1)];
  await serveCapped(w, { mebibytes: 1000 });

  await t.test("an entry is unfolded up to 48 MiB", async () => {
    assert.ok((await w.ok("log", agent.id, "--entry", String(largest))).length > 47.9 * MiB);
    await w.fails(1, /larger than 48 MiB/, "log", agent.id, "--entry", String(tooLarge));
  });

  await t.test("a call's result is looked for in the next 4 MiB", async () => {
    const stateBefore = async (before) => (await connect(w).call("agents.log", { id: agent.id, before, limit: 1 })).result.entries.at(-1).state;
    assert.deepEqual([await stateBefore(near), await stateBefore(far)], ["done", "unknown"]);
  });

  await t.test("a request holds up to 20,000 values", async () => {
    const withValues = (count) => connect(w).call("projects.list", { pad: Array(count - 5).fill(0) });
    assert.ok("result" in await withValues(20_000));
    assert.match((await withValues(20_001)).error.message, /more than 20,000 values/);
  });

  await t.test("a line of more than 128 MiB closes the connection", async () => {
    const { socket, send, call } = connect(w);
    assert.ok("result" in await call("projects.list", {}, 128 * MiB - 1));
    send("projects.list", {}, 129 * MiB);
    await until(() => socket.resume().closed);
  });

  await t.test("so do more than 128 MiB that are left unread", async () => {
    const { socket, send } = connect(w);
    let sent = 0;
    await until(async () => {
      for (let n = 0; n < 8; n++, sent++) send("agents.log", { id: agent.id, entry: small });
      await w.ok("log", agent.id, "--entry", String(small));
      return socket.closed;
    });
    assert.ok(sent >= 128, String(sent));
  });
});
