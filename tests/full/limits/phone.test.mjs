import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { multiply } from "../../bench/load.mjs";
import { installCode, untilRecorded } from "../../e2e/code/support.mjs";
import { KiB, MiB, numbered, padded, serveCapped } from "../../e2e/limits/support.mjs";
import { open, pair, send, startNtfy, turnOn } from "../../e2e/phone/support.mjs";
import { finishedAgent } from "../../e2e/transcript/logs.mjs";
import { logPath } from "../../support/agents.mjs";
import { makeClock } from "../../support/clock.mjs";
import { until, world } from "../../support/world.mjs";

test("the limits of the phone", async (t) => {
  const w = await world(t);
  const agent = await finishedAgent(w);
  multiply(w, agent.id, 101);
  const start = fs.statSync(logPath(w, agent.id)).size;
  agent.append(agent.reply("a".repeat(16_000)).repeat(4000));
  const { env, advance } = makeClock(w, "TEST_SKIPPED");
  await serveCapped(w, { env, seconds: 200 });
  const url = await turnOn(w);
  const token = await pair(w, url);

  await t.test("bodies", async () => {
    const status = async (path, size) => (await send(`${url}/${path}`, { token, body: padded({ code: "wrong" }, size) })).statusCode;
    assert.deepEqual([await status("api/projects.list", MiB), await status("api/projects.list", MiB + 1)], [200, 413]);
    assert.deepEqual([await status("pair", KiB), await status("pair", KiB + 1)], [403, 413]);
  });

  await t.test("finished agents", async () => {
    const stream = await open(`${url}/api/state.follow`, { token });
    assert.equal((await until(() => stream.lines[0])).item.agents.length, 100);
    stream.destroy();
  });

  await t.test("a stream that is not read", async () => {
    const stream = (await open(`${url}/api/agents.log`, { token, body: { id: agent.id, follow: true, after: start } })).pause();
    const reader = w.spawn(w.program, ["log", agent.id, "--follow", "-n", "4000"]);
    await until(() => reader.stdout.length > 4000 * 16_000);
    reader.kill();
    await until(() => stream.resume().closed);
    assert.ok(stream.text.length < 32 * MiB, String(stream.text.length));
  });

  await t.test("devices", async () => {
    for (let n = 1; n < 20; n++) await pair(w, url);
    await w.fails(1, /20 devices are paired already/, "phone", "pair");
    assert.equal((await w.json("phone", "list")).length, 20);
  });

  await installCode(w, "crier", ["alert"], "fs.watch(api.dataDir, (_, name) => /^Alert/.test(name) && (api.alert(name), record(name)));");
  let alerts = 0;

  // Alerts that come close together would be sent as one.
  async function alert(name) {
    fs.mkdirSync(`${w.ratchetHome}/plugin-data/crier/Alert ${name}`);
    await untilRecorded(w, "crier", ++alerts);
    for (const seconds of [1, 4]) {
      await w.ok("asks");
      advance(seconds);
    }
  }
  async function startBusyNtfy() {
    const ntfy = Object.assign(await startNtfy(w), { statuses: Array(100).fill(503) });
    await w.ok("config", "set", "alerts.ntfy", ntfy.url);
    return [ntfy, (status) => ntfy.requests.filter((request) => request.status === status).flatMap(({ message }) => /Alert (\w+)$/.exec(message)?.[1] ?? [])];
  }

  await t.test("the newest 100 alerts wait", async () => {
    const [ntfy, sent] = await startBusyNtfy();
    for (let n = 0; n <= 100; n++) await alert(n);
    ntfy.statuses = [];
    await w.ok("phone", "test");
    await until(() => sent(200).includes("100"));
    assert.deepEqual(sent(200), numbered(100, (n) => String(n + 1)));
  });

  await t.test("an alert is given up after 20 tries", async () => {
    const [ntfy, sent] = await startBusyNtfy();
    await alert("first");
    await alert("second");
    while (!sent(503).includes("second")) {
      const tries = ntfy.requests.length;
      await w.ok("asks");
      advance(300);
      await until(() => (advance(10), ntfy.requests.length > tries));
    }
    assert.equal(sent(503).indexOf("second"), 20);
  });
});
