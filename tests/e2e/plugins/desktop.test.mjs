// What plugins ask of the desktop: the keyring, and a PC that stays awake.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { startBuses } from "../../support/desktop.mjs";
import { install, notesOf, untilLogged, untilStatus } from "../../support/plugins.mjs";
import { descendants, execute } from "../../support/process.mjs";
import { say, script, until, world, writeFiles } from "../../support/world.mjs";

const SECRET = "s3cr3t-t0ken";
const gateway = {
  name: "gateway",
  permissions: ["launch.env", "helper.run"],
  settings: { token: { type: "string", label: "API token", sensitive: true, required: true } },
  launch: { env: { ANTHROPIC_CUSTOM_HEADERS: "x-token: ${settings.token}" } },
  helper: { command: ["sh", "-c", 'echo "my token is $TOKEN"; exec sleep 600'], env: { TOKEN: "${settings.token}" } },
};

async function gdbus(w, ...args) {
  const { code, stdout, stderr } = await execute("gdbus", args, { env: w.env });
  assert.equal(code, 0, stderr);
  return stdout;
}

const filesWithSecret = async (w) => (await execute("grep", ["-rlF", SECRET, w.ratchetHome])).stdout.split("\n").slice(0, -1);

// Sets the secret, and shows that after a restart it reaches an agent and the helper, and nobody else.
async function useSecret(w) {
  await install(w, gateway);
  assert.deepEqual(notesOf(await w.wait(await w.run(say("Hi.")))), ["gateway skipped: needs setting: API token"]);
  assert.equal((await w.ratchet(["plugin", "set", "gateway", "token", "-"], { input: `${SECRET}\r\n` })).code, 0);
  await w.ok("quit");
  await w.serve();
  const id = await w.run(script("@hold look", say("Hi.")));
  await until(() => w.modelSaw("@hold look"));
  assert.equal(w.requests.at(-1).headers["x-token"], SECRET);
  assert.ok(!JSON.stringify(descendants(w.engine.pid)).includes(SECRET));
  w.model.release("look");
  await w.untilAgent(id, ({ live }) => !live);
  await untilLogged(w, "gateway", /my token is ••••/);
  const plugin = await w.json("plugin", "show", "gateway");
  assert.ok(!JSON.stringify(plugin).includes(SECRET));
  return plugin.settings[0].secret;
}

test("a secret goes to the keyring", async (t) => {
  const w = await world(t);
  await startBuses(w);
  // libsecret 0.20 leaks a reply of the keyring and arrays of its own, which only a whole stack names.
  // What it gives to ratchet is still checked here, and ratchet's own arrays in the next test.
  w.env.ASAN_OPTIONS += ":fast_unwind_on_malloc=0";
  w.env.LSAN_OPTIONS += `:suppressions=${writeFiles(w.top, { "lsan.supp": "leak:g_dbus_message_new_from_blob\nleak:g_ptr_array_new_with_free_func\n" })}/lsan.supp`;
  w.spawn("gnome-keyring-daemon", ["--foreground", "--unlock", "--components=secrets"], { input: "password" });
  await gdbus(w, "wait", "--session", "org.freedesktop.secrets");
  const service = (method, ...args) => gdbus(w, "call", "--session", "-d", "org.freedesktop.secrets", "-o", "/org/freedesktop/secrets", "-m", `org.freedesktop.Secret.Service.${method}`, ...args);
  const isStored = async () => (await service("SearchItems", "{'name': 'gateway/token'}")).includes("/collection/");
  assert.equal(await useSecret(w), "set");
  assert.deepEqual(await filesWithSecret(w), []);
  assert.ok(await isStored());
  await w.ok("plugin", "remove", "gateway", "--yes");
  await until(async () => !(await isStored()));

  await install(w, gateway);
  await w.ok("plugin", "set", "gateway", "token", SECRET);
  await w.killEngine("SIGTERM");
  await service("Lock", "['/org/freedesktop/secrets/collection/login']");
  assert.match(notesOf(await w.wait(await w.run(say("Hi."))))[0], /^gateway skipped: cannot read API token: unlock the keyring/);
  await w.fails(1, /Unlock it/, "plugin", "set", "gateway", "token", SECRET);
  assert.deepEqual(await filesWithSecret(w), []);
});

test("with no keyring, a secret goes to a private file, and its field says so", async (t) => {
  const w = await world(t);
  assert.match(await useSecret(w), /^set · .*no keyring/);
  const file = `${w.ratchetHome}/plugin-secrets.json`;
  assert.deepEqual(await filesWithSecret(w), [file]);
  assert.equal(fs.statSync(file).mode & 0o777, 0o600);
  assert.equal((await w.json("plugin", "set", "gateway", "token", "")).status, "Problem: needs setting: API token");
  assert.deepEqual(await filesWithSecret(w), []);

  await t.test("a secret whose place cannot be recorded is deleted again", async () => {
    const settings = `${w.ratchetHome}/settings.json`;
    fs.rmSync(settings);
    fs.mkdirSync(settings);
    await w.fails(1, /Cannot save/, "plugin", "set", "gateway", "token", SECRET);
    await until(async () => (await filesWithSecret(w)).length === 0);
    fs.rmdirSync(settings);
  });
});

test("stay-awake blocks suspend, and not the screen lock, while an agent works", async (t) => {
  const w = await world(t);
  await startBuses(w);
  const manager = ["-d", "org.gnome.SessionManager", "-o", "/org/gnome/SessionManager"];
  w.spawn("/usr/bin/python3", ["-m", "dbusmock", "--system", "--template", "logind"]);
  w.spawn("/usr/bin/python3", ["-m", "dbusmock", "--session", "org.gnome.SessionManager", "/org/gnome/SessionManager", "org.gnome.SessionManager"]);
  await gdbus(w, "wait", "--system", "org.freedesktop.login1");
  await gdbus(w, "wait", "--session", "org.gnome.SessionManager");
  const mock = (method, ...args) => gdbus(w, "call", "--session", ...manager, "-m", `org.freedesktop.DBus.Mock.${method}`, ...args);
  await mock("AddMethods", "''", "[('Inhibit', 'susu', 'u', 'ret = 42'), ('Uninhibit', 'u', '', '')]");
  const locks = () => gdbus(w, "call", "--system", "-d", "org.freedesktop.login1", "-o", "/org/freedesktop/login1", "-m", "org.freedesktop.login1.Manager.ListInhibitors");
  const untilReleased = () => until(async () => !(await locks()).includes("ratchet"));

  await w.ok("plugin", "add", "stay-awake");
  assert.deepEqual((await w.json("plugin", "allow", "stay-awake", "--yes")).allowLines, ["Keeps the PC awake"]);
  await w.run("@hold first");
  await untilStatus(w, "stay-awake", /^Holding the PC awake · 1 agent working$/);
  await w.run("@hold second");
  await untilStatus(w, "stay-awake", /^Holding the PC awake · 2 agents working$/);
  assert.match(await locks(), /^\(\[\('sleep', 'ratchet', '[^']*', 'block'[^(]*\)\],\)/);
  assert.match(await mock("GetMethodCalls", "Inhibit"), /<uint32 4>\]/);

  await w.ok("plugin", "off", "stay-awake");
  await untilReleased();
  await until(async () => (await mock("GetMethodCalls", "Uninhibit")).includes("42"));
  await w.ok("plugin", "on", "stay-awake");
  await w.ok("quit");
  await untilStatus(w, "stay-awake", /2 agents working$/);
  w.model.release("first");
  w.model.release("second");
  await untilStatus(w, "stay-awake", /^No agent working/);
  await untilReleased();
});

test("many plugins that ask to stay awake at once hold up no agent", async (t) => {
  const w = await world(t);
  await startBuses(w);
  const names = Array.from({ length: 40 }, (_, n) => `awake-${n}`);
  for (const name of names) await install(w, { name, permissions: ["awake"], reactions: [{ while: "agents.working", do: "awake" }] });
  await w.run("@hold first");
  await untilStatus(w, names.at(-1), /^Cannot keep the PC awake/);
  assert.equal((await w.wait(await w.run(say("Second")))).status, "done");
});
