// What is committed installs, and works with its source gone.
import fs from "node:fs";
import { test } from "node:test";
import { openWindow } from "../support/desktop.mjs";
import { root } from "../support/process.mjs";
import { world } from "../support/world.mjs";
import { runMainJob } from "./main-job.mjs";
import { tool } from "./tools.mjs";

const sources = {
  "a clone": async (here) => {
    await tool(here, "git", "clone", "--quiet", `file://${root}`, "source");
  },
  "a meson dist tarball": async (here) => {
    await tool(here, "git", "clone", "--quiet", `file://${root}`, "clone");
    await tool(here, "meson", "setup", "clone/dist", "clone");
    await tool(here, "meson", "dist", "-C", "clone/dist", "--no-tests", "--formats=gztar");
    await tool(here, "sh", "-c", "mkdir source && tar -xf clone/dist/meson-dist/*.tar.gz --strip-components=1 -C source");
  },
};

for (const [name, fetch] of Object.entries(sources)) {
  test(`installed from ${name}, ratchet runs the main job`, async (t) => {
    const w = await world(t);
    const here = { cwd: `${w.top}/work`, env: process.env };
    fs.mkdirSync(here.cwd);
    await fetch(here);
    await tool(here, "meson", "setup", "--buildtype=plain", `--prefix=${w.top}/prefix`, "build", "source");
    await tool(here, "meson", "install", "-C", "build");
    fs.rmSync(here.cwd, { recursive: true });
    fs.rmSync(`${w.bin}/ratchet`);
    w.program = `${w.top}/prefix/bin/ratchet`;

    const ui = await openWindow(w);
    await ui.find("New Task");
    await runMainJob(w, () => (ui.process.kill("SIGKILL"), ui.process.done), () => ui.find(/^Wants to run echo/));
  });
}
