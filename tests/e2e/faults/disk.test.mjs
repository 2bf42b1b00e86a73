// A disk that is really full, and a home that cannot be written.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { logPath, readLog } from "../../support/agents.mjs";
import { install, makePlugin, notesOf, publish, readLines } from "../../support/plugins.mjs";
import { keepersOf } from "../../support/process.mjs";
import { bash, say, script, until, world, writeFiles } from "../../support/world.mjs";
import { installCode, recorded, untilAsked, untilRecorded } from "../code/support.mjs";
import { enterNamespaces, smallDisk, whileReadOnly } from "./mounts.mjs";

const skip = enterNamespaces();
const FULL = /No space left on device/;

// A full disk still takes what fits in a file's last block. This leaves `room` bytes there.
function leaveRoom(file, room) {
  const { size, blksize } = fs.statSync(file);
  fs.appendFileSync(file, `${"{}".padEnd(2 * blksize - (size % blksize) - room - 1)}\n`);
}

const untilSettled = (w) => until(() => fs.readdirSync(`${w.ratchetHome}/live`).length === 0);

test("on a full disk", { skip }, async (t) => {
  const w = await world(t, { ratchetHome: "disk/home" });
  const disk = smallDisk(w, `${w.top}/disk`);
  const ran = () => readLines(`${w.top}/ran`).map((line) => JSON.parse(line)).filter(({ agent }) => !agent.label).map((event) => event.id);
  const counter = (version) => ({ name: "counter", version, permissions: ["events", "run"], reactions: [{ on: "agent.finished", do: "run", command: ["sh", "-c", `printf '%s\\n' "$RATCHET_EVENT" >>${w.top}/ran`] }] });
  await w.serve();
  await w.ok("plugin", "add", publish(w, counter("0.1.0")));
  await w.ok("plugin", "allow", "counter", "--yes");
  await installCode(w, "asker", ["events", "ask"], `
    api.on("agent.started", ({ agent }) => agent.label && api.ask({ agentId: agent.id, question: "Ship?" }));
    api.on("ask.answered", ({ ask }) => record(ask.answer));`);
  await w.run(say("Asked."), "--label", "Asked");
  const id = await w.run(say("First."), "--worktree", "first");
  const { cwd } = await w.wait(id);
  writeFiles(cwd, { "README.md": "# Changed\n" });
  await until(() => ran().length === 1);
  const ask = await untilAsked(w, /Ship/);
  await untilSettled(w);
  t.afterEach(disk.free);

  await t.test("an engine starts and shows everything, and each change is refused whole", async () => {
    const look = async () => ({
      plugins: (await w.json("plugin", "list")).map(({ name, version, status }) => [name, version, status]),
      others: await Promise.all([["agents"], ["asks"], ["repo", "list"], ["config", "list"], ["away", "status"], ["catalog", "list"], ["worktree", "comments", "first", "--repo", w.repo]].map((command) => w.json(...command))),
      branches: w.git(w.repo, "branch"),
    });
    const before = await look();
    publish(w, counter("0.2.0"));
    await w.ok("quit");
    leaveRoom(logPath(w, id), 0);
    disk.fill();
    await w.serve();
    for (const command of [
      ["config", "set", "claude.model", "haiku"],
      ["repo", "add", w.makeRepo("other")],
      ["away", "on"],
      ["approve", ask.id],
      ["run", "--repo", w.repo, "Hello"],
      ["run", "--repo", w.repo, "--worktree", "second", "Hello"],
      ["say", id, "Hello"],
      ["worktree", "comment", "first", "README.md:1", "Why?", "--repo", w.repo],
      ["plugin", "add", makePlugin(w, { name: "folder" })],
      ["plugin", "add", publish(w, { name: "linked" })],
      ["plugin", "update", "counter"],
      ["plugin", "off", "counter"],
      ["catalog", "add", writeFiles(`${w.top}/shelf`, { ".claude-plugin/marketplace.json": { name: "shelf", plugins: [] } })],
      ["phone", "on", "--listen", "127.0.0.1:0"],
    ]) {
      const { code, stderr } = await w.ratchet(command);
      assert.match(`${code} ${stderr.trim().split("\n").at(-1)}`, /^[12] .*(No space left on device|Out of diskspace|The disk is full)/, `${command.join(" ")}: ${stderr}`);
    }
    assert.deepEqual(await look(), before);
    disk.free();
    await w.killEngine();
    await w.serve();
    assert.deepEqual(await look(), before);
    await w.ok("approve", ask.id);
    assert.deepEqual(await untilRecorded(w, "asker", 1), ["approve"]);
    assert.equal((await w.json("plugin", "update", "counter")).version, "0.2.0");
  });

  await t.test("an agent works on, across a crash too, and its output is held until there is room", async () => {
    await w.ok("say", id, script(bash(`touch ${w.top}/made`), say("Written in the dark.")));
    await w.wait(id);
    leaveRoom(logPath(w, id), 0);
    disk.fill();
    await w.ok("answer", id, "allow");
    await until(() => fs.existsSync(`${w.top}/made`));
    await w.killEngine();
    await w.serve();
    await w.untilAgent(id, ({ activity }) => /held until it can be saved/.test(activity));
    disk.free();
    await w.untilAgent(id, ({ activity }) => activity === "Written in the dark.");
    assert.equal(readLog(w, id).filter(({ subtype }) => subtype === "answered").length, 1);
    await until(() => ran().length === 2);
    await untilSettled(w);
  });

  await t.test("a message waits, a reaction does not run twice, and the bookkeeping catches up", async () => {
    await install(w, { name: "noter", permissions: ["events", "card.note"], reactions: [{ on: "agent.finished", do: "note", text: "Seen" }] });
    await w.ok("quit");
    leaveRoom(logPath(w, id), 2000);
    disk.fill();
    await w.serve();
    await w.ok("say", id, say("Kept."));
    assert.match((await w.wait(id)).error, FULL);
    await w.ok("plugin", "list");
    await w.ok("quit");
    await w.serve();
    await w.fails(1, FULL, "archive", id);
    disk.free();
    await until(() => JSON.parse(fs.readFileSync(`${w.ratchetHome}/agents/${id}/agent.json`)).archived);
    await w.untilAgent(id, (agent) => notesOf(agent).includes("Seen"));
    await untilSettled(w);
    await w.ok("resume", id);
    assert.equal((await w.wait(id)).activity, "Kept.");
    await until(() => ran().length >= 4);
    assert.deepEqual([ran().length, new Set(ran()).size, recorded(w, "asker")], [4, 4, ["approve"]]);
    await untilSettled(w);
  });

  await t.test("removing things makes room", async () => {
    await w.ok("worktree", "commit", "first", "--repo", w.repo, "--message", "Change");
    await w.ok("worktree", "merge", "first", "--repo", w.repo);
    disk.fill();
    await w.ok("plugin", "remove", "counter", "--yes");
    disk.fill();
    await w.ok("worktree", "remove", "first", "--repo", w.repo);
  });
});

test("a merge that would fill the repo's disk is refused, and works once there is room", { skip }, async (t) => {
  const w = await world(t);
  const disk = smallDisk(w, `${w.top}/disk`);
  const repo = w.makeRepo("disk/shop");
  const worktree = (...args) => ["worktree", ...args, "large", "--repo", repo];
  const { cwd } = await w.wait(await w.run(say("Done."), "--repo", repo, "--worktree", "large"));
  writeFiles(cwd, { "README.md": "# Changed\n", "large.txt": "line\n".repeat(200_000), "small.txt": "small\n" });
  await w.ok(...worktree("commit", "--message=Large"));
  const look = () => [w.git(repo, "rev-parse", "main", "large"), w.git(repo, "status", "--short"), fs.readFileSync(`${repo}/README.md`, "utf8")];
  const before = look();
  for (const room of [0, 1_500_000]) {
    disk.fill(room);
    await w.fails(1, /Nothing was merged: it takes 2\.\d\sMB of free space/, ...worktree("merge"));
    disk.free();
    assert.deepEqual(look(), before);
  }
  await w.ok(...worktree("merge"));
  assert.equal(fs.statSync(`${repo}/large.txt`).size, 1_000_000);

  // What a filter such as git-lfs will write is not known beforehand.
  w.git(repo, "config", "filter.swell.smudge", "head --bytes=9M /dev/zero");
  writeFiles(cwd, { ".gitattributes": "swells filter=swell\n", swells: "small\n" });
  await w.ok(...worktree("commit", "--message=Swell"));
  await w.fails(1, /The merge failed; see “git status”[^]*unable to write/, ...worktree("merge"));
});

test("in a read-only home", { skip }, async (t) => {
  const w = await world(t);
  const REFUSED = /\.ratchet: Read-only file system.*RATCHET_HOME/;

  await t.test("ratchet says why it cannot start, and the way out works", () => whileReadOnly(w.home, async () => {
    await w.fails(2, REFUSED, "agents");
    const env = { RATCHET_HOME: `${w.top}/elsewhere` };
    const result = await w.ratchet(["run", "--repo", w.repo, "--follow", say("From elsewhere.")], { env });
    await until(() => keepersOf(env.RATCHET_HOME).length === 0);
    await w.ratchet(["quit"], { env });
    assert.match(result.stdout, /From elsewhere\./, result.stderr);
  }));

  await t.test("changes are refused, and an open prompt outlasts it", async () => {
    await w.serve();
    const id = await w.run(script(bash("touch made"), say("Through.")));
    await w.wait(id);
    await whileReadOnly(w.ratchetHome, async () => {
      for (const command of [["config", "set", "claude.model", "haiku"], ["run", "--repo", w.repo, "Hello"], ["say", id, "Hello"]]) await w.fails(1, /Read-only file system/, ...command);
      assert.equal((await w.killEngine("SIGTERM")).code, 0);
      for (const command of ["agents", "serve"]) await w.fails(2, REFUSED, command);
    });
    await w.ok("answer", id, "allow");
    assert.equal((await w.wait(id)).activity, "Through.");
    assert.equal((await w.json("agents")).length, 1);
  });
});
