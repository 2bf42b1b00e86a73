import assert from "node:assert/strict";
import fs from "node:fs";
import net from "node:net";
import { test } from "node:test";
import { allowAll, keeperOf, readLog } from "../../support/agents.mjs";
import { execute } from "../../support/process.mjs";
import { bash, say, script, until, world, writeFiles } from "../../support/world.mjs";

test("bad usage names the cause, and starts nothing", async (t) => {
  const w = await world(t);
  const run = ["run", "--repo", w.repo];
  await w.fails(2, /\/nowhere: No such file/, "run", "--repo", "nowhere", "hello");
  await w.fails(2, /not a folder/, "run", "--repo", `${w.repo}/README.md`, "hello");
  await w.fails(2, /prompt is empty/, ...run, " \n");
  await w.fails(2, /prompt is empty/, ...run, "-");
  await w.fails(2, /argument is missing\.\nUsage: ratchet run PROMPT/, ...run);
  await w.fails(2, /quotes/, ...run, "two", "words");
  await w.fails(2, /not a permission mode.*acceptEdits/, ...run, "--mode", "yolo", "hello");
  await w.fails(2, /must be a PNG/, ...run, "--image", `${w.repo}/README.md`, "hello");
  fs.writeFileSync(`${w.repo}/large.png`, Buffer.alloc(9 << 20, "\x89PNG", "latin1"));
  const images = (count) => Array(count).fill(`--image=${w.repo}/large.png`);
  await w.fails(2, /at most 40 MiB in all/, ...run, ...images(5), "hello");
  await w.fails(2, /--nope/, "agents", "--nope");
  await w.fails(2, /no command “dance”/, "dance");
  await w.fails(2, /needs one of/, "repo");
  await w.fails(2, /no setting “colour”.*claude\.model/, "config", "get", "colour");
  await w.fails(2, /not a program/, "config", "set", "claude.program", "/nowhere");
  await w.fails(2, /number of seconds/, "wait", "x", "--timeout", "soon");
  await w.fails(1, /no agent “zz”/, "show", "zz");
  for (const [input, expected] of [[Buffer.alloc(9 << 20, "a"), /limit of 8\.0\sMiB/], [Buffer.from([0xff, 0xfe, 0x61, 0]), /not UTF-8/]]) {
    const result = await w.ratchet([...run, "-"], { input });
    assert.match(result.stderr, expected);
    assert.equal(result.code, 2);
  }
  assert.deepEqual(await w.json("agents"), []);

  const socket = net.connect(`${w.ratchetHome}/engine.socket`);
  let replies = "";
  socket.on("data", (data) => (replies += data)).write(`nonsense\n${"[".repeat(100000)}\n{"op":"agents.say","args":{"id":7}}\n`);
  await until(() => replies.split('"error"').length === 4);
  socket.destroy();
});

test("a 5 MB prompt arrives whole", async (t) => {
  const w = await world(t);
  const input = `${"Ünïcode line of a long log\n".repeat(180000)}the very end`;
  const id = (await w.ratchet(["run", "--repo", w.repo, "-"], { input })).stdout.trim();
  const agent = await w.wait(id);
  assert.equal(agent.name, "Ünïcode line of a long log");
  assert.equal(readLog(w, id).find(({ subtype }) => subtype === "said").text, input);
  assert.ok(agent.outcome === "ok" ? w.modelSaw(input) : /too long/i.test(agent.error), agent.error);
});

test("spaces, accents, a long home, a plain folder and the C locale all work", async (t) => {
  const w = await world(t, { ratchetHome: `${"a long näme/".repeat(25)}ratchet`, env: { LC_ALL: "C" } });
  const folder = writeFiles(`${w.top}/my prøject (2) $x`, { "a.txt": "" });
  const id = (await w.ratchet(["run", "--label", "日本語", "--", script("--help me", bash("touch é"))], { cwd: folder })).stdout.trim();
  const agent = await allowAll(w, id);
  assert.deepEqual([agent.outcome, agent.cwd, agent.branch], ["ok", folder, null]);
  assert.ok(fs.existsSync(`${folder}/é`));
  assert.match(await w.ok("agents"), /done +日本語 +my prøject/);
  assert.equal(fs.statSync(w.ratchetHome).mode & 0o777, 0o700);
  assert.equal(fs.statSync(`${w.ratchetHome}/engine.socket`).mode & 0o777, 0o600);

  await w.untilAgent(id, ({ live }) => !live);
  fs.rmSync(folder, { recursive: true });
  await w.ok("say", id, "more");
  assert.match((await w.wait(id)).error, /Cannot open the folder .*prøject/);
  await w.ok("repo", "remove", folder);
  assert.deepEqual(await w.json("repo", "list"), []);
});

test("a damaged file is set aside and reported; a newer one is refused untouched", async (t) => {
  const w = await world(t);
  const id = await w.run(say("Still here."), "--label", "Survivor");
  await w.untilAgent(id, ({ live }) => !live);
  await w.ok("quit");
  const record = `agents/${id}/agent.json`;
  writeFiles(w.ratchetHome, { "settings.json": '{"config": ', "projects.json": "\0\0\0", [record]: "{", "events.jsonl": "oops\n" });
  const listed = await w.ratchet(["agents", "--json"]);
  assert.deepEqual(JSON.parse(listed.stdout).map(({ label, activity, outcome }) => [label, activity, outcome]), [["Survivor", "Still here.", "ok"]]);
  for (const name of ["settings.json", "projects.json", record]) assert.match(listed.stderr, new RegExp(`${name} was damaged`));
  const aside = fs.readdirSync(w.ratchetHome).find((name) => name.startsWith("settings.json.damaged"));
  assert.equal(fs.readFileSync(`${w.ratchetHome}/${aside}`, "utf8"), '{"config": ');
  assert.match(await w.ok("doctor"), /settings\.json was damaged/);

  await w.ok("quit");
  const newer = '{"format": 99}';
  writeFiles(w.ratchetHome, { "settings.json": newer });
  await w.fails(2, /settings\.json was written by a newer ratchet/, "config", "set", "claude.model", "x");
  assert.equal(fs.readFileSync(`${w.ratchetHome}/settings.json`, "utf8"), newer);
});

// A file size limit of nothing stands in for a full disk: it needs no privileges, and can be lifted.
const limitWrites = (pid, bytes) => execute("prlimit", [`--pid=${pid}`, `--fsize=${bytes}:`]);

test("on a full disk, changes are refused whole and an agent's output is held, not lost", async (t) => {
  const w = await world(t);
  await w.serve();
  await w.ok("config", "set", "claude.model", "sonnet");
  const id = await w.run(script(bash("touch made"), say("Written in the dark.")));
  await w.wait(id);
  const pids = [w.engine.pid, keeperOf(w, id).pid];
  for (const pid of pids) await limitWrites(pid, 1);

  await w.fails(1, /Cannot save .*settings\.json: File too large/, "config", "set", "claude.model", "haiku");
  await w.fails(1, /Cannot write to/, "run", "--repo", w.repo, "hello");
  await w.fails(1, /Cannot write to/, "say", id, "hello");
  await w.ok("answer", id, "allow");
  await until(() => fs.existsSync(`${w.repo}/made`));
  await w.untilAgent(id, ({ activity }) => /held until it can be saved/.test(activity));

  for (const pid of pids) await limitWrites(pid, "unlimited");
  assert.equal((await w.wait(id)).activity, "Written in the dark.");
  assert.equal(readLog(w, id).filter(({ subtype }) => subtype === "answered").length, 1);
  assert.equal(await w.ok("config", "get", "claude.model"), "sonnet\n");
  assert.deepEqual(fs.readdirSync(`${w.ratchetHome}/agents`), [id]);
});
