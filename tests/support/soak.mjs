// Kills the engine at seeded random moments of a workload, and then checks that nothing was lost,
// repeated or left running.
import assert from "node:assert/strict";
import fs from "node:fs";
import net from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { allowAll } from "./agents.mjs";
import { notesOf, readLines } from "./plugins.mjs";
import { descendants, processesWith } from "./process.mjs";
import { REACTED_TO, seeded, Workload } from "./workload.mjs";
import { until } from "./world.mjs";

const ids = (records) => records.map(({ id }) => id);
const repeated = (values) => values.filter((value, index) => values.indexOf(value) !== index);
const without = (values, others) => [...values].filter((value) => !others.includes(value));

// Waits until `find` gives an empty list, and shows the list if it never does.
async function untilNone(what, find) {
  let left;
  await until(async () => (left = await find()).length === 0).catch((error) => assert.fail(`${what}: ${JSON.stringify(left)}\n${error.message}`));
}

// Starts an engine, and gathers its alerts. `ratchet events` would start an engine of its own.
async function serve(w, life, alerts) {
  await w.serve({ env: { LIFE: life } });
  const socket = net.connect(`${w.ratchetHome}/engine.socket`);
  socket.write('{"id": 1, "op": "engine.events"}\n');
  createInterface({ input: socket }).on("error", () => {}).on("line", (line) => {
    const { item } = line.endsWith("}") ? JSON.parse(line) : {};
    if (item?.event === "alert") alerts.push(item);
  });
}

const isRunning = (command) => ({ running }) => [...running].some(({ args }) => args.join(" ").startsWith(command));

// What a kill is aimed at.
const MOMENTS = {
  "an agent working": ({ newest }) => newest.agents.some(({ status }) => status === "working"),
  "a prompt open": ({ newest }) => newest.agents.some(({ status }) => status === "waiting"),
  "a question open": ({ newest }) => newest.asks.length > 0,
  "an install under way": isRunning("plugin add"),
  "an update under way": isRunning("plugin update"),
};

// Works until `moment` has come, and kills the engine soon after. The wait is counted in the owner's
// actions, so that a slow machine gets as far as a fast one. Resolves to the moments that then held.
async function killAt(w, work, moment, random) {
  let actionsLeft = random(8);
  let [over, reach] = [false];
  const reached = new Promise((resolve) => (reach = resolve));
  work.onCommand = () => actionsLeft <= 0 && (moment(work) || actionsLeft < -20) && reach();
  const keepOn = async (action) => {
    for (; !over; actionsLeft--) await action();
  };
  const acting = Promise.all([() => work.tendAgents(), () => work.tendPlugins(), () => work.tendAsks().then(() => sleep(200))].map(keepOn));
  await Promise.race([acting, reached]).finally(async () => {
    await sleep(random(120));
    over = true;
  });
  const held = Object.keys(MOMENTS).filter((name) => MOMENTS[name](work));
  assert.equal((await w.killEngine()).signal, "SIGKILL", w.engine.stderr);
  await acting;
  return held;
}

async function killWhileStarting(w, life, random) {
  const engine = w.spawn(w.program, ["serve"], { env: { LIFE: life } });
  await sleep(random(200));
  engine.kill("SIGKILL");
  assert.equal((await engine.done).signal, "SIGKILL", engine.stderr);
}

async function checkAgents(w, work) {
  const agents = await w.json("agents");
  assert.deepEqual(without(work.agents, ids(agents)), [], "an agent was lost");
  for (const { id } of agents) {
    const agent = await allowAll(w, id);
    assert.equal(agent.outcome, "ok", JSON.stringify(agent));
  }
  const steps = readLines(`${w.top}/steps`);
  assert.deepEqual(repeated(steps), [], "a command ran twice");
  assert.deepEqual(without(work.steps, steps), [], "a message was lost");
  await untilNone("Still live", () => fs.readdirSync(`${w.ratchetHome}/live`));
  await untilNone("A note was lost", async () => (await w.json("agents")).filter((agent) => !notesOf(agent).includes("Seen")));
  return ids(agents);
}

async function checkCode(w, work, agents, killed) {
  const events = agents.flatMap((id) => {
    const { eventCount } = JSON.parse(fs.readFileSync(`${w.ratchetHome}/agents/${id}/agent.json`)).session;
    return Array.from({ length: eventCount }, (_, index) => `${id}-${index + 1}`);
  });
  await untilNone("An event was lost", () => without(events, ids(work.recorded("listener", "handled"))));
  await work.tendAsks(0);
  await untilNone("A question or its answer was lost", () => without(ids(work.recorded("listener", "asked")), ids(work.recorded("listener", "heard"))));

  const heard = work.recorded("listener", "heard");
  for (const [id, verdict] of work.answers) assert.equal(heard.find((call) => call.id === id)?.answer, verdict);

  // The next call does not wait until an answer is saved as heard, as it does for an event.
  const again = heard.filter((call, index) => heard.findLastIndex(({ id }) => id === call.id) !== index);
  const wasCutShort = (call) => killed.has(call.life) && (call.answer || heard.findLast(({ life }) => life === call.life) === call);
  assert.deepEqual(again.filter((call) => !wasCutShort(call)), [], "a handler ran again with no crash in mid-delivery");
  return { events: [...new Map(heard.filter(({ event }) => event).map((call) => [call.id, call])).values()], again };
}

// A crash in mid-delivery costs a reaction, but never repeats one.
function checkReactions(work, events, alerts) {
  const due = events.filter(({ event }) => REACTED_TO.includes(event));
  const ran = ids(work.recorded("reactor", "ran"));
  assert.deepEqual(repeated(ran), [], "a reaction ran twice");
  assert.deepEqual(without(ran, ids(due)), []);
  assert.ok(ran.length > due.length / 2, `only ${ran.length} of ${due.length} reactions ran`);

  const unalerted = due.map(({ agent, event }) => `${agent} ${event}`);
  assert.ok(alerts.length > 0);
  for (const { agentId, text } of alerts) {
    assert.ok(unalerted.includes(`${agentId} ${text}`), `an alert came twice: ${agentId} ${text}`);
    unalerted.splice(unalerted.indexOf(`${agentId} ${text}`), 1);
  }
  return `${ran.length} of ${due.length}`;
}

async function checkLeftovers(w) {
  const everything = () => processesWith(`RATCHET_HOME=${w.ratchetHome}`);
  const isHelper = ({ argv }) => argv.at(-1) === "86400";
  await untilNone("Orphans", () => {
    const own = [w.engine.pid, ...descendants(w.engine.pid).map(({ pid }) => pid)];
    return everything().filter((found) => !own.includes(found.pid) && !isHelper(found));
  });
  await until(() => everything().filter(isHelper).length === 2, "one helper, under its keeper");
  assert.doesNotMatch(await w.ok("doctor"), /damaged|Cannot/);
  await w.ok("quit");
  await untilNone("Left running", everything);
}

// Resolves to what happened, in numbers.
export async function soak(w, { kills, seed }) {
  const work = new Workload(w, { random: seeded(seed), excuse: ({ stderr }) => stderr.includes("The engine went away") });
  const [alerts, killed] = [[], new Set()];
  const killedWith = Object.fromEntries(Object.keys(MOMENTS).map((name) => [name, 0]));
  const lifeName = () => `serve-${killed.size}`;

  // The moments have numbers of their own, which do not depend on how far the work has come.
  const chance = seeded(seed + 1);
  await serve(w, lifeName(), alerts);
  await work.prepare();
  while (killed.size < kills) {
    for (const name of await killAt(w, work, Object.values(MOMENTS)[chance(5)], chance)) killedWith[name]++;
    killed.add(lifeName());
    if (killed.size < kills && chance(8) === 0) {
      await killWhileStarting(w, lifeName(), chance);
      killed.add(lifeName());
    }
    await serve(w, lifeName(), alerts);
  }

  const agents = await checkAgents(w, work);
  const { events, again } = await checkCode(w, work, agents, killed);
  work.checkPlugins(await w.json("plugin", "list"));
  await checkLeftovers(w);
  const reactionsRun = checkReactions(work, events, alerts);
  return { ...work.counts, agents: agents.length, events: events.length, handledAgain: again.length, reactionsRun, alerts: alerts.length, killedWith };
}
