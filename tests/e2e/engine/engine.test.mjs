import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { keeperOf } from "../../support/agents.mjs";
import { startBuses } from "../../support/desktop.mjs";
import { descendants, execute } from "../../support/process.mjs";
import { bash, claudeVersion, until, world, writeFiles } from "../../support/world.mjs";

test("commands that start at once share one engine, which serve takes over", async (t) => {
  const w = await world(t);
  const repo = w.repo;
  const ids = await Promise.all([1, 2, 3].map(() => w.run(bash("touch x"), "--repo", repo)));
  await w.serve();
  assert.deepEqual((await w.json("agents")).map(({ id }) => id).sort(), ids.sort());
  for (const id of ids) assert.equal((await w.wait(id)).status, "waiting");
  await w.fails(1, /Another ratchet is running/, "serve");
  await w.ok("quit");
  assert.equal((await w.engine.done).code, 0);
  assert.ok(!fs.existsSync(`${w.ratchetHome}/engine.socket`));
  await w.ok("quit");
  assert.ok(!fs.existsSync(`${w.ratchetHome}/engine.socket`));
});

test("settings and projects are kept, and give new agents their defaults", async (t) => {
  const w = await world(t);
  await w.ok("config", "set", "claude.model", "haiku");
  await w.ok("config", "set", "claude.mode", "acceptEdits");
  await w.ok("repo", "set", w.repo, "setup", "npm ci");
  await w.ok("quit");
  assert.equal(await w.json("config", "get", "claude.model"), "haiku");
  const [project] = await w.json("repo", "list");
  assert.deepEqual([project.name, project.path, project.setup], ["shop", w.repo, "npm ci"]);
  const agent = await w.wait(await w.run(bash("touch x")));
  assert.deepEqual([agent.outcome, agent.repoId], ["ok", project.id]);
  assert.match(agent.model, /haiku/);
  await w.ok("config", "set", "claude.mode", "");
  assert.equal(await w.ok("config", "get", "claude.mode"), "default\n");
});

test("an engine at rest has no processes", async (t) => {
  const w = await world(t);
  await w.serve();
  await w.wait(await w.run("hello"));
  await until(() => descendants(w.engine.pid).length === 0 && fs.readdirSync(`${w.ratchetHome}/live`).length === 0);
  assert.equal((await w.json("doctor")).find(({ id }) => id === "claude").detail.split(" ")[0], claudeVersion);
});

test("where systemd runs, a keeper asks for a scope of its own, and starts even if it gets none", async (t) => {
  const w = await world(t);
  await startBuses(w);
  writeFiles(w.env.XDG_RUNTIME_DIR, { "systemd/private": "" });
  assert.equal((await w.wait(await w.run("with no manager on the bus"))).outcome, "ok");

  const [name, path] = ["org.freedesktop.systemd1", "/org/freedesktop/systemd1"];
  w.spawn("/usr/bin/python3", ["-m", "dbusmock", name, path, `${name}.Manager`]);
  const gdbus = (...args) => execute("gdbus", args, { env: w.env });
  await gdbus("wait", "--session", name);
  await gdbus("call", "--session", "-d", name, "-o", path, "-m", "org.freedesktop.DBus.Mock.AddMethod", "", "StartTransientUnit", "ssa(sv)a(sa(sv))", "o",
    `ret = '/job'; self.EmitSignal('', 'JobRemoved', 'uoss', [1, ret, args[0], 'done'])`);
  const id = await w.run(bash("touch x"));
  assert.equal((await w.wait(id)).status, "waiting");
  const { pid } = keeperOf(w, id);
  const calls = await gdbus("call", "--session", "-d", name, "-o", path, "-m", "org.freedesktop.DBus.Mock.GetCalls");
  assert.match(calls.stdout + calls.stderr, new RegExp(`'ratchet-keeper-${pid}.scope'.*'PIDs', <\\[uint32 ${pid}\\]>`));
});

test("a list of agents that comes in several parts is whole", async (t) => {
  const w = await world(t);
  const id = await w.run("Hello");
  await w.untilAgent(id, ({ live, status }) => status === "done" && !live);
  await w.ok("quit");
  const copies = Array.from({ length: 249 }, (_, n) => n.toString(16).padStart(10, "0"));
  for (const copy of copies) fs.cpSync(`${w.ratchetHome}/agents/${id}`, `${w.ratchetHome}/agents/${copy}`, { recursive: true });

  // The newest is read first and the oldest last, and both have to be caught up with their logs.
  for (const [copy, time] of [[copies[0], 1], [copies[1], 2 ** 32]]) {
    fs.rmSync(`${w.ratchetHome}/agents/${copy}/agent.json`);
    fs.utimesSync(`${w.ratchetHome}/agents/${copy}/stream.jsonl`, time, time);
  }
  const listed = await w.json("agents");
  assert.deepEqual(listed.map((agent) => agent.id).sort(), [id, ...copies].sort());
  assert.deepEqual(listed.filter(({ outcome }) => outcome !== "ok"), []);
});

test("an engine with no descriptor to spare sleeps, and answers once it has one", async (t) => {
  const w = await world(t);
  await w.serve();
  await w.ok("agents");
  const { pid } = w.engine;
  const limit = (count) => execute("prlimit", [`--pid=${pid}`, `--nofile=${count}:`]);
  const sleeps = () => Number(/^voluntary_ctxt_switches:\s+(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
  await limit(4);
  const waiting = w.spawn(w.program, ["agents", "--json"]);
  const before = sleeps();
  await until(() => sleeps() > before + 3);
  assert.ok(!waiting.exited);
  await limit(1024);
  assert.deepEqual(JSON.parse((await waiting.done).stdout), []);
});
