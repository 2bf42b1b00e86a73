// Phone alerts against the real ntfy server, which comes from conda-forge.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { turnOn } from "../e2e/phone/support.mjs";
import { freePort } from "../support/plugins.mjs";
import { root } from "../support/process.mjs";
import { bash, until, world, writeFiles } from "../support/world.mjs";

const PREFIX = `${root}/_build/ntfy`;
const hasMicromamba = spawnSync("micromamba", ["--version"]).status === 0;

function installNtfy() {
  if (!fs.existsSync(`${PREFIX}/bin/ntfy`)) {
    execFileSync("micromamba", ["create", "--yes", "--quiet", "--prefix", PREFIX, "--channel", "conda-forge", "ntfy>=2.21"]);
  }
  return `${PREFIX}/bin/ntfy`;
}

test("alerts arrive at a real ntfy server, and are cleared there", { skip: !hasMicromamba && "It needs micromamba, to install ntfy" }, async (t) => {
  const w = await world(t);
  const address = `127.0.0.1:${await freePort()}`;
  const topic = `http://${address}/ratchet-test`;
  writeFiles(w.top, { "ntfy.yml": `listen-http: "${address}"\n` });
  w.spawn(installNtfy(), ["serve", "--config", `${w.top}/ntfy.yml`]);
  await until(() => fetch(`http://${address}/v1/health`).then(({ ok }) => ok, () => false));
  const untilPublished = (condition) => until(async () => {
    const text = await (await fetch(`${topic}/json?poll=1`)).text();
    return text.split("\n").filter(Boolean).map((line) => JSON.parse(line)).find(condition);
  });

  await w.serve();
  const url = await turnOn(w);
  await w.ok("config", "set", "alerts.ntfy", topic);
  await w.ok("phone", "test");
  await untilPublished(({ message }) => message === "Phone alerts work.");

  const id = await w.run(bash("touch private-name"), "--label", "Déploy 🚀");
  const alert = await untilPublished(({ title }) => title === "Déploy 🚀 · shop");
  assert.deepEqual([alert.message, alert.priority, alert.click], ["Wants to run a command", 4, `${url}/#/agents/${id}`]);
  await w.ok("answer", id, "deny");
  await untilPublished(({ event, sequence_id }) => event === "message_clear" && sequence_id === alert.sequence_id);
});
