import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { allowAll, claudeOf, processesOf } from "../../support/agents.mjs";
import { isAlive } from "../../support/process.mjs";
import { bash, claudeProgram, claudeVersion, say, script, until, world, writeFiles } from "../../support/world.mjs";

test("retries and API errors are told in plain words, and the agent can go on", async (t) => {
  const w = await world(t);
  const retrying = await w.run("@fail 429");
  const { activity, status } = await w.untilAgent(retrying, (agent) => /Retrying/.test(agent.activity));
  assert.match(activity, /^A rate or usage limit was reached\. Retrying, \d+ of \d+$/);
  assert.equal(status, "working");
  assert.equal((await w.json("stop", retrying)).outcome, "stopped");

  const id = await w.run("@fail 400");
  const failed = await w.wait(id);
  assert.deepEqual([failed.status, failed.outcome], ["done", "failed"]);
  assert.match(failed.error, /^Claude refused the request\. .*400/);
  await w.ok("say", id, say("Fine now."));
  const recovered = await w.wait(id);
  assert.deepEqual([recovered.outcome, recovered.error], ["ok", null]);
});

test("with no sign-in, the card and doctor say what to do", async (t) => {
  const w = await world(t, { env: { ANTHROPIC_API_KEY: undefined } });
  const agent = await w.wait(await w.run("hello"));
  assert.deepEqual([agent.outcome, agent.trouble], ["failed", "sign-in"]);
  assert.match(agent.error, /not signed in.*claude auth login/);
  const doctor = await w.ratchet(["doctor"]);
  assert.equal(doctor.code, 1);
  assert.match(doctor.stdout, /failed +Sign-in: .*claude auth login/);
});

test("a crash interrupts the agent, ends its children, and Resume carries on", async (t) => {
  const w = await world(t);
  const id = await w.run(script("The word is medlar", bash("touch x; sleep 7004")));
  await w.wait(id);
  await w.ok("answer", id, "allow");
  const child = await until(() => processesOf(w, id).find(({ argv }) => argv[1] === "7004"));

  // Claude Code writes its own history a moment after the fact.
  await until(() => fs.readdirSync(`${w.home}/.claude/projects`, { recursive: true }).some((name) => name.endsWith(".jsonl")));
  process.kill((await claudeOf(w, id)).pid, "SIGKILL");
  const crashed = await w.wait(id);
  assert.equal(crashed.outcome, "interrupted");
  assert.match(crashed.error, /crashed or was killed/);
  assert.ok(!isAlive(child.pid));
  assert.match(await w.ok("show", id), new RegExp(`ratchet resume ${id}`));
  await w.ok("resume", id);
  assert.equal((await allowAll(w, id)).outcome, "ok");
  assert.ok(w.modelSaw("medlar"));
});

test("a lost conversation keeps its history and its message, and offers a fresh start", async (t) => {
  const w = await world(t);
  const id = await w.run(say("Before."));
  await w.untilAgent(id, (agent) => !agent.live);
  fs.rmSync(`${w.home}/.claude/projects`, { recursive: true });
  await w.ok("say", id, say("After."));
  const lost = await w.untilAgent(id, (agent) => !agent.live);
  assert.deepEqual([lost.outcome, lost.trouble], ["failed", "conversation-lost"]);
  await w.ok("resume", id, "--fresh");
  const fresh = await w.wait(id);
  assert.deepEqual([fresh.outcome, fresh.activity, fresh.cwd], ["ok", "After.", w.repo]);
  assert.match(await w.ok("log", id), /Before\.[^]*After\./);
});

test("a Claude Code that will not start gives its reason, and the prompt is kept", async (t) => {
  const w = await world(t, { env: { RATCHET_CLAUDE: undefined } });
  writeFiles(w.top, { "broken/claude": "#!/bin/sh\necho 'libfoo.so: \"not\" found' >&2\nexit 3\n" });
  await w.ok("config", "set", "claude.program", `${w.top}/broken/claude`);
  const id = await w.run(say("At last."));
  const failed = await w.wait(id);
  assert.deepEqual([failed.outcome, failed.error], ["failed", 'Claude Code quit with code 3: libfoo.so: "not" found']);
  await w.ok("config", "set", "claude.program", claudeProgram);
  await w.ok("resume", id);
  assert.equal((await w.wait(id)).activity, "At last.");
});

test("a Claude Code or git that is too old is named, by doctor and on the card", async (t) => {
  const w = await world(t, { env: { RATCHET_CLAUDE: undefined } });
  writeFiles(w.bin, { claude: `#!/bin/sh\n${claudeProgram} "$@" | sed -u 's/${claudeVersion}/2.1.99/'\n` });
  const id = await w.run(script("@hold never", say("Too late.")));
  const tooOld = /^Claude Code 2\.1\.99 is too old: ratchet needs 2\.1\.\d+ or later\. Run “claude update”/;
  const failed = await w.untilAgent(id, (agent) => !agent.live);
  assert.equal(failed.outcome, "failed");
  assert.match(failed.error, tooOld);

  writeFiles(w.bin, { git: "#!/bin/sh\necho git version 2.9.5\n" });
  const doctor = await w.ratchet(["doctor", "--json"]);
  const [claude, git] = JSON.parse(doctor.stdout);
  assert.deepEqual([claude.state, git.state], ["failed", "warning"]);
  assert.match(claude.detail, tooOld);
  assert.match(git.detail, /git 2\.38 or later/);

  fs.rmSync(`${w.bin}/git`);
  await w.ok("config", "set", "claude.program", claudeProgram);
  await w.ok("say", id, say("Updated."));
  assert.equal((await w.wait(id)).activity, "Updated.");
});

test("a Claude Code that names no version, or knows none of our options, is told to update", async (t) => {
  const w = await world(t, { env: { RATCHET_CLAUDE: undefined } });
  const oldOnes = [`echo '{"type":"system","subtype":"init"}'; exec cat >/dev/null`, `echo "error: unknown option '--settings'" >&2; exit 1`];
  for (const old of oldOnes) {
    writeFiles(w.bin, { claude: `#!/bin/sh\n${old}\n` });
    assert.match((await w.wait(await w.run("Hello"))).error, /^Claude Code seems too old: ratchet needs 2\.1\.\d+ or later\. Run “claude update”/);
  }
});

test("with no Claude Code, the error says where ratchet looked", async (t) => {
  const w = await world(t, { env: { RATCHET_CLAUDE: undefined } });
  const repo = w.repo;
  await w.serve({ env: { PATH: w.bin } });
  await w.fails(2, new RegExp(`not found.*npm install.*${w.bin}`), "run", "--repo", repo, "hello");
  assert.deepEqual(await w.json("agents"), []);
  fs.mkdirSync(`${w.home}/.local/bin`, { recursive: true });
  fs.symlinkSync(claudeProgram, `${w.home}/.local/bin/claude`);
  assert.equal((await w.wait(await w.run("hello"))).outcome, "ok");
});

test("ratchet leaves Claude Code's set-up alone, and shows what pays", async (t) => {
  const w = await world(t);
  const config = `${w.top}/claude config`;
  const settings = JSON.stringify({ model: "sonnet" });
  const account = { claudeAiOauth: { accessToken: "dummy", refreshToken: "dummy", expiresAt: 4102444800000, scopes: ["user:inference"], subscriptionType: "max" } };
  writeFiles(config, { "settings.json": settings, ".credentials.json": account });
  await w.serve({ env: { CLAUDE_CONFIG_DIR: config } });
  const id = await w.run(bash("touch x"));
  await w.wait(id);
  await w.ok("answer", id, "always");
  const agent = await w.untilAgent(id, ({ live }) => !live);
  assert.equal(agent.keySource, "ANTHROPIC_API_KEY");
  assert.match(agent.model, /sonnet/);
  assert.equal(fs.readFileSync(`${config}/settings.json`, "utf8"), settings);
  assert.ok(!fs.existsSync(`${w.home}/.claude/projects`) && !fs.existsSync(`${w.repo}/.claude`));
  const signIn = (await w.json("doctor")).find((check) => check.id === "sign-in");
  assert.equal(signIn.state, "warning");
  assert.match(signIn.detail, /billed to that key and not to your subscription/);
});

test("an agent whose process cannot be made says why", async (t) => {
  const w = await world(t);

  // Linux takes no argument of more than 128 KiB.
  await w.ok("config", "set", "claude.model", "LONG");
  await w.ok("quit");
  const settings = `${w.ratchetHome}/settings.json`;
  fs.writeFileSync(settings, fs.readFileSync(settings, "utf8").replace("LONG", "m".repeat(140_000)));
  const agent = await w.wait(await w.run("Hello"));
  assert.equal(agent.outcome, "failed");
  assert.match(agent.error, /Argument list too long/);
  assert.ok(!fs.existsSync(`${w.ratchetHome}/agents/${agent.id}/launch-settings.json`));
});
