import assert from "node:assert/strict";
import { test } from "node:test";
import { install, notesOf, readLines, untilLogged, untilStatus } from "../../support/plugins.mjs";
import { isAlive, ratchetProgram } from "../../support/process.mjs";
import { say, script, tool, until, world } from "../../support/world.mjs";

const running = (name, on, ...command) => ({ name, permissions: ["events", "run"], reactions: on.map((event) => ({ on: event, do: "run", command })) });

// Resolves to a function that gives the alerts so far.
async function listenForAlerts(w) {
  const stream = w.spawn(ratchetProgram, ["events"]);
  const events = () => stream.stdout.split("\n").slice(0, -1).map((line) => JSON.parse(line));
  await until(async () => (await w.wait(await w.run(say("Hi.")))) && events().length);
  return () => events().filter(({ event }) => event === "alert");
}

test("each event reaches a plugin once, in the right folder, also across a crash", async (t) => {
  const w = await world(t);
  const heard = () => readLines(`${w.top}/heard`);
  const events = ["ratchet.started", "ratchet.stopping", "agent.started", "agent.permission", "agent.question", "agent.finished"];
  const record = `require("fs").appendFileSync("${w.top}/heard", JSON.parse(process.env.RATCHET_EVENT).event + " " + process.cwd() + "\\n")`;
  await w.serve();
  await install(w, running("ears", events, "node", "-e", record));
  await w.ok("plugin", "off", "ears", "--project", w.repo);
  const questions = [{ question: "Which?", header: "Pick", multiSelect: false, options: [{ label: "a", description: "A" }, { label: "b", description: "B" }] }];
  const id = await w.run(script(tool("Write", { file_path: "a", content: "a" }), tool("AskUserQuestion", { questions }), "@hold crash", say("Bye.")));
  await w.wait(id);
  await w.ok("answer", id, "allow");
  await w.untilAgent(id, ({ pending }) => pending[0]?.kind === "question");
  await w.ok("answer", id, "--choice", "a");
  await until(() => heard().length === 3);
  await w.killEngine();
  w.model.release("crash");
  await until(() => readLines(`${w.ratchetHome}/agents/${id}/stream.jsonl`).some((line) => line.includes('"idle"')));
  await w.serve();
  await until(() => heard().length === 5);
  await w.killEngine("SIGTERM");
  const memory = `${w.ratchetHome}/plugin-data/ears`;
  assert.deepEqual(heard().sort(), events.map((event) => `${event} ${event.startsWith("agent") ? w.repo : memory}`).sort());
});

test("three failures in a row turn a plugin off with one alert, and a success resets the count", async (t) => {
  const w = await world(t);
  await w.serve();
  const alerts = await listenForAlerts(w);
  const flaky = running("flaky", ["agent.finished"], "sh", "-c", 'echo "ran on $(cat README.md)"; case "$RATCHET_EVENT" in *good*) ;; *) exit 7; esac');
  await install(w, flaky);
  await install(w, { name: "ping", permissions: ["events", "alert"], reactions: [{ on: "agent.finished", do: "alert", text: "{agent} finished on {branch}" }] });
  const finish = async (label, failures) => {
    const agent = await w.wait(await w.run(say("Hi."), "--label", label));
    await until(async () => ((await w.ok("plugin", "log", "flaky")).match(/Failed: sh exited with code 7/g) ?? []).length === failures);
    return agent;
  };
  const first = await finish("bad", 1);
  await until(() => alerts().length);
  assert.deepEqual([alerts()[0].text, alerts()[0].plugin, alerts()[0].agentId], ["bad finished on main", "ping", first.id]);
  await untilLogged(w, "flaky", /ran on # Shop/);
  await w.ok("plugin", "off", "ping");
  await finish("good", 1);
  await finish("bad", 2);
  await finish("bad", 3);
  assert.equal((await w.json("plugin", "show", "flaky")).group, "on");
  await finish("bad", 4);
  assert.equal((await untilStatus(w, "flaky", /^Turned off: failed 3 times · today \d\d:\d\d$/)).group, "needs-you");
  await until(() => alerts().length > 1);
  assert.deepEqual(alerts().slice(1).map(({ text, agentId }) => [text, agentId]), [["Plugin flaky turned off: it failed 3 times", null]]);
  await w.ok("plugin", "on", "flaky");
  await finish("bad", 5);
  await untilStatus(w, "flaky", /^Turned off/);
});

test("a slow or noisy plugin delays nobody, and code takes the place of `on` reactions", async (t) => {
  const w = await world(t);
  const noting = (name) => ({ name, permissions: ["events", "card.note"], reactions: [{ on: "agent.finished", do: "note", text: `${name} was here` }] });
  await install(w, running("a-slow", ["agent.started"], "sh", "-c", `echo $$ > ${w.top}/pid; seq 500; exec sleep 600`));
  await install(w, noting("quick"));
  const coded = await install(w, { ...noting("coded"), permissions: ["code", "run", "events", "card.note"], main: "index.mjs" }, { "index.mjs": "export default () => {};" });
  assert.ok(coded.hasCode);
  assert.deepEqual(coded.allowLines.slice(-2), ["Runs commands", "Runs its own code — trust it like any program you install"]);
  assert.deepEqual(notesOf(await w.wait(await w.run(say("Hi.")))), ["quick was here"]);
  await untilLogged(w, "a-slow", /Failed: sh took longer than 5 seconds/);
  const log = await w.json("plugin", "log", "a-slow");
  assert.equal(log.length, 200);
  assert.deepEqual((await w.json("plugin", "show", "a-slow")).activity, log.slice(-5));
  const pid = Number(readLines(`${w.top}/pid`)[0]);
  assert.ok(isAlive(pid));
  await w.ok("plugin", "off", "a-slow");
  await until(() => !isAlive(pid));
  await w.ok("quit");
  assert.deepEqual(await w.json("plugin", "log", "a-slow"), []);
});
