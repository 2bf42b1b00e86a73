import assert from "node:assert/strict";
import { test } from "node:test";
import { serveHttps, serveProxy } from "../../support/https.mjs";
import { install } from "../../support/plugins.mjs";
import { bash, say, until, world } from "../../support/world.mjs";
import { installCode } from "../code/support.mjs";
import { startNtfy, turnOn } from "./support.mjs";

test("phone alerts", async (t) => {
  const w = await world(t);
  const ntfy = await startNtfy(w);
  const lastResult = async () => (await w.json("phone", "status")).alerts;
  const finish = async (label, ...flags) => w.wait(await w.run(say("The code is 1234"), "--label", label, ...flags));
  await w.serve();
  const url = await turnOn(w);

  await t.test("need a topic, and show how a test went", async () => {
    await w.fails(2, /No ntfy topic is set/, "phone", "test");
    await w.fails(2, /hard to guess/, "config", "set", "alerts.ntfy", "topic");
    await w.ok("config", "set", "alerts.ntfy", ntfy.url.replace("//", "//me:word@"));
    assert.equal(await lastResult(), "Nothing has been sent yet");
    ntfy.statuses.push(307);
    await w.fails(1, /answered 307/, "phone", "test");
    assert.match(await lastResult(), /^Failed on .*answered 307/);
    assert.match(await w.ok("phone", "test"), /server took the last alert/);
    assert.deepEqual(ntfy.requests.map((request) => request.url), ["/", "/"]);
    assert.deepEqual([ntfy.requests[1].topic, ntfy.requests[1].headers.authorization], ["secret-topic", `Basic ${btoa("me:word")}`]);
  });

  await t.test("name the agent and the reason, come once across a restart, and are cleared by an answer", async () => {
    const id = await w.run(bash("touch private-name"), "--label", "Deploy");
    const alert = await ntfy.untilTitled(/^Deploy · shop$/);
    assert.deepEqual([alert.message, alert.priority, alert.click], ["Wants to run a command", 4, `${url}/#/agents/${id}`]);
    assert.ok(!alert.body.includes("private-name"));
    await w.ok("phone", "test");
    await w.killEngine("SIGTERM");
    await w.serve();
    await finish("Later");
    assert.equal((await ntfy.untilTitled(/^Later/)).message, "Finished");
    assert.equal(ntfy.titled(/^Deploy/).length, 1);
    await w.ok("answer", id, "allow");
    await ntfy.untilCleared(alert);
    await until(() => ntfy.titled(/^Deploy/).length === 2);
  });

  await t.test("are tried again when the server is busy", async () => {
    ntfy.statuses.push(429, 503);
    await finish("Patient");
    await ntfy.untilTitled(/^Patient/);
    assert.deepEqual(ntfy.titled(/^Patient/).map(({ status }) => status), [429, 503, 200]);
  });

  await t.test("wait out quiet hours, and follow the Plugin alerts switch", async () => {
    const hour = new Date().getHours();
    await w.ok("config", "set", "notify.plugin-alerts", "off");
    await install(w, { name: "pinger", permissions: ["events", "alert"], reactions: [{ on: "agent.started", do: "alert", text: "Off we go" }] });
    await w.ok("config", "set", "notify.quiet-hours", `${(hour + 23) % 24}-${(hour + 2) % 24}`);
    await w.wait(await w.run(bash("touch late"), "--label", "Night"));
    await finish("Asleep");
    assert.deepEqual(ntfy.titled(/Night|Asleep/), []);
    await w.ok("config", "set", "notify.finished", "off");
    await w.ok("config", "set", "notify.quiet-hours", "off");
    await ntfy.untilTitled(/^Night/);
    assert.deepEqual(ntfy.titled(/pinger|Asleep/), []);
    await w.ok("config", "set", "notify.plugin-alerts", "on");
    await finish("Loud");
    assert.equal((await ntfy.untilTitled(/^pinger · Loud/)).message, "Off we go");
    await w.ok("plugin", "off", "pinger");
  });

  await t.test("follow a repo's switch, and open Plugins when they are about no agent", async () => {
    const muted = w.makeRepo("muted");
    await w.ok("repo", "add", muted);
    await w.ok("repo", "set", muted, "notify", "off");
    await w.wait(await w.run(bash("touch unheard"), "--label", "Muted", "--repo", muted));
    await installCode(w, "herald", ["alert"], `await api.alert("The disk is full");`);
    assert.equal((await ntfy.untilTitled(/^herald$/)).click, `${url}/#/plugins`);
    assert.deepEqual(ntfy.titled(/Muted/), []);
    await w.ok("plugin", "off", "herald");
    await w.ok("stop", (await w.json("agents")).find(({ label }) => label === "Muted").id);
  });

  await t.test("do not come again as a burst after a restart", async () => {
    for (const label of ["One", "Two", "Three"]) await w.wait(await w.run(bash(`touch ${label}`), "--label", label));
    await until(() => ntfy.requests.some(({ body }) => body.includes("Three")));
    await w.ok("phone", "test");
    await w.killEngine("SIGTERM");
    ntfy.requests.length = 0;
    await w.serve();
    await w.ok("config", "set", "notify.finished", "on");
    await finish("Last");
    await until(() => ntfy.requests.some(({ title }) => /^Last|1 agent finished/.test(title)));
    assert.equal(ntfy.titled(/./).length, 1);
  });
});

test("alerts take the owner's proxy and certificates, and a refusal says what to do", async (t) => {
  const w = await world(t);

  // No answer ever ends, which must hold nothing up.
  await serveProxy(w, await serveHttps(w, ({ headers }, response) => response.writeHead(headers.authorization ? 200 : 401).write("{")));
  await w.ok("config", "set", "alerts.ntfy", "https://behind-proxy.test/topic");
  await w.fails(1, /401 \(it wants a login/, "phone", "test");
  await w.fails(2, /Give the ntfy server/, "config", "set", "alerts.ntfy", "https://behind%20proxy.test/topic");
  await w.ok("config", "set", "alerts.ntfy", "https://:tk_mine@behind-proxy.test/topic");
  await w.ok("phone", "test");
});
