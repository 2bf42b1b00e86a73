// Builds the manifest on a stand-in runtime, installs it, and runs the main job in the sandbox.
// With REUSE_FLATPAK=1 it takes the last build, in _build/flatpak.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { keeperOf, processesOf } from "../support/agents.mjs";
import { startBuses, startDisplay } from "../support/desktop.mjs";
import { isAlive, keepersOf, PATIENCE_MS, root } from "../support/process.mjs";
import { claudeProgram, until, world, writeFiles } from "../support/world.mjs";
import { lines, Repo } from "../e2e/budget/repo.mjs";
import { runMainJob, SECRET } from "./main-job.mjs";
import { tool } from "./tools.mjs";

const APP = "app.ratchet.Ratchet";
const FOLDER = `${root}/_build/flatpak`;

// The real manifest, less the modules that would be downloaded: the stand-in has those libraries.
function deriveManifest() {
  const manifest = JSON.parse(fs.readFileSync(`${root}/flatpak/${APP}.json`));
  const modules = manifest.modules.slice(-1);
  for (const { sources } of manifest.modules.slice(0, -1)) assert.match(sources[0].sha256, /^[0-9a-f]{64}$/);
  modules[0].sources[0].path = root;
  return { ...manifest, runtime: "test.standin.Platform", sdk: "test.standin.Sdk", "runtime-version": "1", "sdk-extensions": [], "appstream-compose": false, modules };
}

test("the Flatpak runs the main job on the host, and its agents outlive it and an upgrade", async (t) => {
  const w = await world(t, { env: { RATCHET_CLAUDE: undefined } });
  w.env.FLATPAK_USER_DIR = `${FOLDER}/installation`;
  await startDisplay(w);
  const here = { cwd: FOLDER, env: w.env };
  if (!process.env.REUSE_FLATPAK) {
    fs.rmSync(FOLDER, { recursive: true, force: true });
    writeFiles(FOLDER, { "manifest.json": deriveManifest() });
    await tool(here, `${root}/tests/full/stand-in-runtime.sh`, ".");
    await tool({ cwd: `${root}/src/plugins/codework/host` }, "npm", "ci", "--ignore-scripts");
    await tool(here, "flatpak-builder", "--repo=repo", "--disable-rofiles-fuse", "--disable-cache", "app", "manifest.json");
  }
  const install = async () => {
    writeFiles(FOLDER, { "app/files/share/ratchet/built": String(Date.now()) });
    await tool(here, "flatpak", "build-export", "--disable-fsync", "repo", "app");
    await tool(here, "flatpak", "--user", "install", "--noninteractive", "--or-update", "stand-in", APP);
  };
  await install();

  // Claude Code is where only the owner's login shell finds it, and `ratchet` is not on the host.
  fs.rmSync(`${w.bin}/ratchet`);
  writeFiles(w.home, { ".profile": `PATH="$HOME/tools:${w.bin}:$PATH"\n`, "tools/claude": `#!/bin/sh\nexec ${claudeProgram} "$@"\n` });
  w.program = `${writeFiles(`${w.top}/outside`, { ratchet: `#!/bin/sh\nexec flatpak run ${APP} "$@"\n` })}/ratchet`;
  w.spawn("/usr/libexec/flatpak-session-helper", []);
  await tool(here, "gdbus", "wait", "--session", "--timeout", "60", "org.freedesktop.Flatpak");

  w.spawn(w.program, []);
  await tool({ ...here, timeout: PATIENCE_MS }, "xdotool", "search", "--sync", "--onlyvisible", "--name", "^ratchet$");
  let keeper;
  await runMainJob(w, async () => {
    await tool(here, "flatpak", "kill", APP);
    await until(async () => !(await tool(here, "flatpak", "ps")).includes(APP));
    await install();
    assert.ok(fs.existsSync(keeper.argv[0]));
  }, async (id) => {
    keeper = keeperOf(w, id);
    await tool(here, "import", "-window", "root", "window.png");
    assert.ok(keeper.argv[0].startsWith(w.ratchetHome));
    assert.equal(fs.readlinkSync(`/proc/${keeper.pid}/ns/mnt`), fs.readlinkSync("/proc/self/ns/mnt"));

    // The stand-in has the host's libraries, so a keeper that needed them would run all the same.
    assert.doesNotMatch(await tool(here, "readelf", "--program-headers", "--dynamic", keeper.argv[0]), /INTERP|NEEDED/);
    for (const { argv } of [...keepersOf(w.ratchetHome), ...processesOf(w, id)]) assert.ok(!argv.join(" ").includes(SECRET));
  });
});

// Runs the test build as Flatpak would, with the real flatpak-spawn, and with no runtime to build.
function sandboxed(w, ...command) {
  const info = `${writeFiles(w.top, { "flatpak-info": `[Application]\nname=${APP}\n[Instance]\nbranch=master\n` })}/flatpak-info`;
  const binds = fs.readdirSync("/").filter((name) => name !== "run").flatMap((name) => ["--dev-bind-try", `/${name}`, `/${name}`]);
  const variables = { PATH: `/usr/libexec/flatpak-xdg-utils:${w.env.PATH}`, XDG_CONFIG_HOME: `${w.home}/.var/config`, P11_KIT_SERVER_ADDRESS: "inside" };
  return ["bwrap", [...binds, "--ro-bind", info, "/.flatpak-info", "--symlink", "/", "/run/host", "--die-with-parent",
    ...Object.entries(variables).flatMap((pair) => ["--setenv", ...pair]), ...command]];
}

test("programs on the host", async (t) => {
  const w = await world(t, { env: { RATCHET_CLAUDE: undefined } });
  await startBuses(w);
  w.spawn("/usr/libexec/flatpak-session-helper", []);
  await tool({ env: w.env }, "gdbus", "wait", "--session", "--timeout", "60", "org.freedesktop.Flatpak");
  const repo = await Repo.withBudget(w);
  const check = (before = "") => w.spawn(...sandboxed(w, "sh", "-c", `${before} exec ratchet check`), { cwd: repo.folder }).done;

  await t.test("start in spite of a variable that is not UTF-8", async () => {
    const { code, stderr } = await check("export NAME=\"$(printf 'Ren\\351')\";");
    assert.equal(code, 0, stderr);
  });

  await t.test("the budget follows the ignore file that the host's git reads", async () => {
    writeFiles(w.home, { ".config/git/ignore": "big.py\n" });
    repo.write({ "big.py": lines(500, "b") });
    for (const run of ["cold", "cached"]) assert.equal((await check()).code, 0, run);
    writeFiles(w.home, { ".config/git/ignore": "" });
    assert.equal((await check()).code, 1);
  });

  await t.test("get none of the sandbox's variables, and end with their children", async () => {
    writeFiles(w.bin, { claude: '#!/bin/sh\nsh -c \'echo $$ $P11_KIT_SERVER_ADDRESS >"$HOME/child"; exec sleep 100\'\nexit 1\n' });
    const engine = w.spawn(...sandboxed(w, "ratchet", "serve"));
    await until(() => /^ready/m.test(engine.stdout));
    const doctor = w.spawn(w.program, ["doctor"]);
    const child = await until(() => fs.existsSync(`${w.home}/child`) && fs.readFileSync(`${w.home}/child`, "utf8"));
    assert.match(child, /^\d+\n$/);
    doctor.kill("SIGINT");
    await until(() => !isAlive(Number(child)));
  });
});
