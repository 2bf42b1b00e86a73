// Builds the manifest on a stand-in runtime, installs it, and runs the main job in the sandbox.
// With REUSE_FLATPAK=1 it takes the last build, in _build/flatpak.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { keeperOf, processesOf } from "../support/agents.mjs";
import { startDisplay } from "../support/desktop.mjs";
import { keepersOf, PATIENCE_MS, root } from "../support/process.mjs";
import { claudeProgram, until, world, writeFiles } from "../support/world.mjs";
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
