// A clock that is set forwards and back. To ratchet, a PC that wakes from sleep is the first of these.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { makeClock } from "../../support/clock.mjs";
import { publish, untilStatus } from "../../support/plugins.mjs";
import { bash, say, tool, until, world } from "../../support/world.mjs";
import { installCode, recorded, untilRecorded } from "../code/support.mjs";
import { pair, send, startNtfy, turnOn } from "../phone/support.mjs";

const HOUR = 3600;
const DAY = 24 * HOUR;
const YEAR = 365 * DAY;

test("when the clock jumps", async (t) => {
  const w = await world(t, { env: { TZ: "UTC" } });
  const { env, advance } = makeClock(w, "TEST_CLOCK");
  let lead = 0;
  function jump(seconds) {
    lead = advance(seconds);
    w.engine.kill("SIGUSR2");
  }
  await w.serve({ env });
  await installCode(w, "ticker", [], "api.every(10_000, () => record(process.uptime()));");
  t.afterEach(() => jump(-lead));

  await t.test("a request is held until the quiet hours are over by the clock", async () => {
    const ntfy = await startNtfy(w);
    const hour = new Date().getUTCHours();
    await w.ok("config", "set", "notify.quiet-hours", `${(hour + 22) % 24}-${(hour + 3) % 24}`);
    await w.ok("config", "set", "alerts.ntfy", ntfy.url);
    const { id } = await w.wait(await w.run(bash("touch y"), "--label", "Held"));
    jump(-HOUR);
    await w.wait(await w.run(say("Hi."), "--label", "Dropped"));
    await w.ok("phone", "test");
    assert.deepEqual(ntfy.titled(/^Held|^Dropped/), []);
    jump(5 * HOUR);
    await ntfy.untilTitled(/^Held/);
    await w.ok("config", "set", "notify.quiet-hours", "off");
    await w.ok("archive", id);
  });

  await t.test("Away mode ends by the clock, stays off, and still sums up", async () => {
    const period = () => JSON.parse(fs.readFileSync(`${w.ratchetHome}/settings.json`)).away.period;
    jump(YEAR);
    await w.ok("away", "on", "--for", "2h");
    jump(-YEAR);
    await w.untilAgent(await w.run(tool("Write", { file_path: "new.txt", content: "new" })), ({ outcome }) => outcome === "ok");
    assert.equal((await w.json("away", "status")).summary, "1 edit allowed");
    jump(YEAR + HOUR);
    assert.equal((await w.json("away", "status")).on, true);
    jump(HOUR);
    await until(() => !period().on);
    jump(-HOUR);
    assert.equal((await w.json("away", "status")).on, false);
    await w.ok("away", "on", "--for", "1s");
    await until(() => !period().on);
  });

  await t.test("an agent that began in the future takes the time of its next change", async () => {
    jump(YEAR);
    const id = await w.run(bash("touch x"));
    await w.wait(id);
    jump(-YEAR);
    await w.ok("answer", id, "allow");
    assert.ok((await w.wait(id)).updatedAt <= Date.now());
    const later = await w.wait(await w.run(say("Later.")));
    assert.equal((await w.json("agents"))[0].id, later.id);
  });

  await t.test("a pairing code runs out, and a paired phone stays paired", async () => {
    const url = await turnOn(w);
    const { code } = await w.json("phone", "pair");
    jump(YEAR);
    assert.match((await send(`${url}/pair`, { body: { code } })).text, /has run out/);
    const token = await pair(w, url);
    jump(-YEAR);
    assert.equal((await send(`${url}/api/agents.list`, { token })).statusCode, 200);
    assert.ok((await w.json("phone", "list"))[0].seenAt <= Date.now());
  });

  await t.test("plugins are checked for updates once a day, also after a check in the future", async () => {
    const release = (version) => publish(w, { name: "daily", version });
    await w.ok("plugin", "add", release("0.1.0"));
    await w.ok("plugin", "allow", "daily", "--yes");
    for (const [version, seconds] of [["0.2.0", HOUR], ["0.3.0", DAY + HOUR], ["0.4.0", -DAY]]) {
      const checkedAt = () => JSON.parse(fs.readFileSync(`${w.ratchetHome}/settings.json`)).plugins.checkedAt;
      const before = checkedAt();
      release(version);
      jump(seconds);
      await untilStatus(w, "daily", new RegExp(`update ${version} available`));
      await until(() => checkedAt() !== before);
    }
  });

  await t.test("a plugin's timer keeps its pace", async () => {
    jump(-YEAR);
    await untilRecorded(w, "ticker", recorded(w, "ticker").length + 1);
    assert.deepEqual(recorded(w, "ticker").filter((seconds, index) => seconds < 9 * (index + 1)), []);
  });
});
