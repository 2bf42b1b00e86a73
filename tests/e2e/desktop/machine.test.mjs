// The Machine page, over real agents.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { processesOf } from "../../support/agents.mjs";
import { openWindow, startBuses } from "../../support/desktop.mjs";
import { install } from "../../support/plugins.mjs";
import { isAlive } from "../../support/process.mjs";
import { bash, say, until, world } from "../../support/world.mjs";
import { run, showPage, startPeer, subscribe } from "./peers.mjs";

const dollars = (cost) => `$${cost.toFixed(2)}`;

// Makes it as if all that the agent has cost was spent three days ago.
function backdate(w, id) {
  const file = `${w.ratchetHome}/agents/${id}/agent.json`;
  const record = JSON.parse(fs.readFileSync(file, "utf8"));
  record.values.spent = { [new Date(Date.now() - 3 * 86_400_000).toISOString().slice(0, 10)]: Object.values(record.values.spent)[0] };
  fs.writeFileSync(file, JSON.stringify(record));
  return Object.values(record.values.spent)[0];
}

test("the Machine page", async (t) => {
  const w = await world(t, { env: { TZ: "UTC" } });
  const soon = Math.floor(Date.now() / 1000) + 3600;
  await subscribe(w, { status: "allowed", reset: soon, "representative-claim": "five_hour", "5h-utilization": 0.42, "5h-reset": soon, "7d-utilization": 0.17, "7d-reset": soon + 300_000 });
  await startBuses(w);
  await startPeer(w, "org.freedesktop.login1", "/usr/bin/python3", ["-m", "dbusmock", "--system", "--template", "logind"], "--system");
  await run(w, "gdbus", "call", "--system", "--dest", "org.freedesktop.login1", "--object-path", "/org/freedesktop/login1", "--method", "org.freedesktop.DBus.Mock.AddMethod",
    "org.freedesktop.login1.Manager", "ListInhibitors", "", "a(ssssuu)", "ret = [('sleep', 'Backups', 'Copying <files>', 'block', 0, 1), ('sleep', 'Network', 'Tidying', 'delay', 0, 1)]");

  await w.serve();
  const id = await w.run(say("One"), "--label", "Serve & watch");
  const first = (await w.wait(id)).costUsd;
  await w.killEngine("SIGTERM");
  assert.equal(backdate(w, id), first);
  const ui = await openWindow(w, { width: 1000, height: 880 });
  await w.ok("say", id, bash("(setsid sleep 4321 >/dev/null 2>&1 &)"));
  await w.wait(id);
  await w.ok("answer", id, "allow");
  const total = (await w.wait(id)).costUsd;
  await install(w, { name: "relay", permissions: ["helper.run", "awake"], helper: { command: ["sleep", "600"] }, reactions: [{ while: "agents.working", do: "awake" }] });
  await w.run("@hold never", "--label", "Busy");
  await showPage(w, "machine");

  await t.test("ends a stray process, and leaves its agent", async () => {
    const stray = await until(() => processesOf(w, id).find(({ argv }) => argv[1] === "4321"));
    await ui.click({ role: "list item", name: /^Serve & watch/ });
    await ui.find(new RegExp(`^PID ${stray.pid} · \\d+% · [\\d.]+.[kM]B$`));
    await ui.press("End sleep 4321");
    await ui.press({ name: "End Process", within: { role: "dialog" } });
    await until(() => !isAlive(stray.pid));
    await ui.gone("sleep 4321");
    assert.equal((await w.json("show", id)).outcome, "ok");
  });

  await t.test("books each turn's cost to its own day", async () => {
    const labels = (await ui.all({ role: "label" })).map(({ name }) => name);
    assert.ok(total - first > 0.005);
    assert.deepEqual(labels.slice(labels.indexOf("Today")).slice(0, 6), ["Today", dollars(total - first), "7 Days", dollars(total), "30 Days", dollars(total)]);
    await ui.find({ name: dollars(total), within: { role: "list item", name: /^shop/ } });
  });

  await t.test("shows the PC, the plan's limits, who holds it awake, and the checks", async () => {
    await ui.find(/^[\d.]+.[kMGT]B free$/);
    await ui.find({ name: "42%", within: { role: "list item", name: /^Five-hour limit/ } });
    await ui.find({ name: "17%", within: { role: "list item", name: /^Weekly limit/ } });
    await ui.find(new RegExp(`^Resets .* at ${new Date(soon * 1000).toISOString().slice(11, 16)}$`));
    await ui.find("Copying <files>");
    await ui.find({ name: "relay", within: { role: "list", name: "Holding the PC Awake" } });
    await ui.find("Plugin helper · 1 process");
    assert.deepEqual(await ui.all("Tidying"), []);
    await ui.find(/^git version/);
  });
});
