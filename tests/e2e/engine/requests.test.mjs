// What holds for every request on the engine's socket.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import net from "node:net";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { readLines } from "../../support/plugins.mjs";
import { build } from "../../support/process.mjs";
import { bash, say, until, world, writeFiles } from "../../support/world.mjs";

// Sends all `requests` in one write, and resolves to as many replies, in the order in which they came.
async function exchange(w, requests) {
  const socket = net.connect(`${w.ratchetHome}/engine.socket`);
  const replies = [];
  createInterface({ input: socket }).on("line", (line) => replies.push(JSON.parse(line)));
  socket.write(requests.map(([op, args], id) => `${JSON.stringify({ id, op, args })}\n`).join(""));
  await until(() => replies.length === requests.length);
  socket.destroy();
  return replies;
}

test("requests", async (t) => {
  const w = await world(t);
  const disk = writeFiles(`${w.top}/disk`, { synced: "" });
  await w.serve({ env: { TEST_DISK: disk, LD_PRELOAD: `${build}/tests/support/libheld-disk.so`, ASAN_OPTIONS: `${w.env.ASAN_OPTIONS}:verify_asan_link_order=0` } });

  await t.test("keep their order, whatever their size", async () => {
    const sizes = [0, 3 << 20, 0, 0, 20_000, 17_000, 0, 100_000, 0];
    const replies = await exchange(w, sizes.map((size) => ["config.get", { key: "claude.mode", padding: "x".repeat(size) }]));
    assert.deepEqual(replies.map(({ id, error }) => error ?? id), [...sizes.keys()]);
  });

  await t.test("a short message does not overtake one with images", async () => {
    const { id } = await w.wait(await w.run(bash("touch asked")));
    const image = Buffer.concat([Buffer.from("GIF89a"), randomBytes(4 << 20)]);
    await exchange(w, [["agents.say", { id, text: "First", images: [image.toString("base64")] }], ["agents.say", { id, text: "Second" }]]);
    await w.ok("stop", id);
    const said = (await w.json("log", id)).filter(({ kind }) => kind === "said").slice(1);
    assert.deepEqual(said.map(({ text }) => text), ["First", "Second"]);
    const [file] = fs.readdirSync(`${w.ratchetHome}/agents/${id}`).filter((name) => name.endsWith(".gif"));
    assert.ok(fs.readFileSync(`${w.ratchetHome}/agents/${id}/${file}`).equals(image));
  });

  await t.test("Stop and Archive apply to a message that came just before them", async () => {
    const image = Buffer.concat([Buffer.from("GIF89a"), randomBytes(4 << 20)]).toString("base64");
    for (const [op, images] of [["agents.stop", []], ["agents.stop", [image]], ["agents.archive", [image]]]) {
      const { id } = await w.wait(await w.run(say("Hello.")));
      await w.ok("stop", id);
      const text = bash("touch too-late");
      const replies = await exchange(w, [["agents.say", { id, text, images }], [op, { id }]]);
      assert.deepEqual(replies.map(({ error }) => error), [undefined, undefined]);
      const { status, outcome, archived } = await w.wait(id);
      assert.deepEqual([status, outcome, archived], ["done", "stopped", op === "agents.archive"]);
      assert.equal((await w.json("log", id)).findLast(({ kind }) => kind === "said").text, text);
      await w.ok("say", id, say("Back."));
      assert.notEqual((await w.wait(id)).outcome, "stopped");
    }
  });

  await t.test("one with too many values is refused, and the next is served", async () => {
    const [refused, next] = await exchange(w, [["config.get", { key: Array(20_000).fill(0) }], ["config.get", { key: "claude.mode" }]]);
    assert.match(refused.error.message, /^Cannot read the request: .*more than 20,000 values/);
    assert.ok("result" in next);
  });

  await t.test("a decision is confirmed only once the disk has it, and others are served meanwhile", async () => {
    writeFiles(disk, { held: "", synced: "" });
    const confirmed = exchange(w, [["config.set", { key: "claude.model", value: "haiku" }]]).then(([reply]) => [reply.error, readLines(`${disk}/synced`)]);
    await until(async () => (await w.json("config", "get", "claude.model")) === "haiku");
    fs.rmSync(`${disk}/held`);
    const [error, synced] = await confirmed;
    assert.equal(error, undefined);
    assert.equal(synced[synced.indexOf(`${w.ratchetHome}/settings.json`) + 1], w.ratchetHome, "The file, and then its folder");
  });
});
