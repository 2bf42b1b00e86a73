// The Plugins page with 200 plugins: how long the window's main loop is ever held up.
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { keepsAwake, LIST, place, setsEnv } from "../e2e/plugins-page/page.mjs";
import { openWindow } from "../support/desktop.mjs";
import { inWorld, longestStall, median, report } from "./harness.mjs";

const COUNT = 200;
const ROUNDS = 3;
const nameOf = (n) => `plugin-${String(n).padStart(3, "0")}`;

await inWorld(async (w) => {
  for (let n = 0; n < COUNT; n++) place(w, nameOf(n), n % 10 === 0 ? setsEnv({ [`FLAG_${n}`]: "1" }) : keepsAwake);
  for (let n = 0; n < COUNT; n += 2) await w.ok("plugin", "allow", nameOf(n), "--yes");

  // Asking the accessibility tree whether the work is over would itself hold up the window.
  const input = (pause, ...args) => async () => {
    await promisify(execFile)("xdotool", args.map(String), { env: w.env });
    await sleep(pause);
  };
  const stalls = {};
  for (let round = 0; round < ROUNDS; round++) {
    const ui = await openWindow(w);
    await ui.key("alt+1");
    const { x, y } = await ui.box({ role: "list item", name: "Plugins" });
    const openPage = input(2500, "mousemove", x + 40, y + 15, "click", 1);
    const steps = {
      "first visit": openPage,
      scrolling: input(500, "mousemove", 380, 400, "click", "--repeat", 40, "--delay", 20, 5),
      "picking a plugin": input(500, "mousemove", 300, 400, "click", 1),
      "switching one off and on": async () => {
        for (const state of ["off", "on"]) await w.ok("plugin", state, nameOf(0));
        await sleep(500);
      },
      "leaving and coming back": async () => {
        await input(500, "key", "alt+1")();
        await openPage();
      },
    };
    for (const [name, step] of Object.entries(steps)) (stalls[name] ??= []).push(await longestStall(w, step));
    if (round === 0) report("Plugins page: rows missing", COUNT - (await ui.all({ role: "list item", within: LIST })).length, "", { limit: 0 });
    ui.process.kill();
    await ui.process.done;
  }
  for (const [name, values] of Object.entries(stalls)) report(`Plugins page, ${COUNT} plugins: stall, ${name}`, median(values), "ms", { limit: 50 });
});
