// Kills the engine at seeded random moments while agents work, prompts are open and plugins are
// installed, and then checks that nothing was lost, repeated or left running.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { allowAll, readLog } from "./agents.mjs";
import { keepersOf } from "./process.mjs";
import { bash, say, script, until, writeFiles } from "./world.mjs";

function seeded(seed) {
  return (below) => (seed = (seed * 48271) % 2147483647) % below;
}

export async function soak(w, { kills, seed }) {
  const random = seeded(seed);
  const manifest = (name, more) => ({ "ratchet-plugin.json": { name, version: "0.1.0", ...more } });
  await w.serve();
  await w.ok("plugin", "add", writeFiles(`${w.top}/listener`, {
    ...manifest("listener", { permissions: ["events", "code"], main: "index.mjs" }),
    "index.mjs": `import fs from "node:fs";
      export default (api) => ["agent.started", "agent.working", "agent.permission", "agent.finished"].forEach((name) =>
        api.on(name, (event) => fs.appendFileSync(api.dataDir + "/heard", event.id + "\\n")));`,
  }));
  await w.ok("plugin", "allow", "listener", "--yes");
  const churn = writeFiles(`${w.top}/churn`, manifest("churn", { permissions: ["launch.env"], launch: { env: { CHURN: "1" } } }));

  const agents = [];
  for (let i = 0; i < 3; i++) agents.push(await w.run("hello"));
  const accepted = [];
  let steps = 0;
  async function act() {
    const id = agents[random(agents.length)];
    const agent = JSON.parse((await w.ratchet(["show", id, "--json"])).stdout || "{}");
    const step = `step-${steps++};`;
    if (agent.status === "waiting") await w.ratchet(["answer", id, "allow"]);
    else if (agent.status === "done" && (await w.ratchet(["say", id, script(bash(`echo '${step}' >>ran`), say("Ran."))])).code === 0) accepted.push(step);
    else await w.ratchet(random(2) ? ["plugin", "add", churn] : ["plugin", "remove", "churn", "--yes"]);
  }

  for (let kill = 0; kill < kills; kill++) {
    let over = false;
    const acting = (async () => {
      while (!over) await act();
    })();
    await sleep(random(400));
    over = true;
    await w.killEngine();
    await acting;
    await w.serve();
  }

  for (const id of agents) assert.equal((await allowAll(w, id)).outcome, "ok");
  const ran = fs.existsSync(`${w.repo}/ran`) ? fs.readFileSync(`${w.repo}/ran`, "utf8").trim().split("\n") : [];
  assert.equal(new Set(ran).size, ran.length, "a command ran twice");
  assert.deepEqual(accepted.filter((step) => !ran.includes(step)), [], "a message was lost");
  assert.deepEqual((await w.json("plugin", "list")).flatMap(({ problems }) => problems), []);

  // Each of an agent's numbered events has reached the plugin.
  for (const id of agents) {
    await w.untilAgent(id, ({ live }) => !live);
    assert.ok(readLog(w, id).length > 0);
    await until(() => !fs.existsSync(`${w.ratchetHome}/live/${id}`));
    const { eventCount } = JSON.parse(fs.readFileSync(`${w.ratchetHome}/agents/${id}/agent.json`)).session;
    await until(() => {
      const heard = new Set(fs.readFileSync(`${w.ratchetHome}/plugin-data/listener/heard`, "utf8").split("\n"));
      return Array.from({ length: eventCount }, (_, index) => `${id}-${index + 1}`).every((event) => heard.has(event));
    });
  }
  await w.ok("quit");
  await until(() => keepersOf(w.ratchetHome).length === 0);
}
