// What the tray, notifications and the Machine page cost while nothing happens.
import { setTimeout as sleep } from "node:timers/promises";
import { showPage, startDunst, startInBackground, startPanel } from "../e2e/desktop/peers.mjs";
import { bash } from "../support/world.mjs";
import { inWorld, pssMiB, report, switches, wakeUpsSince } from "./harness.mjs";

async function countWakeUps(pid) {
  // GLib keeps spare threads for a while.
  await sleep(20_000);
  const before = switches(pid);
  await sleep(10_000);
  return wakeUpsSince(pid, before);
}

await inWorld(async (w) => {
  const dunst = await startDunst(w);
  const panel = await startPanel(w);
  const { pid } = await startInBackground(w);
  await w.run(bash("touch file"));
  await dunst.next();
  await panel.labels();
  report("Background, an agent waiting: wake-ups in 10 seconds", await countWakeUps(pid), "", { floor: 0, limit: 0 });
  report("Background: memory (PSS)", pssMiB(pid), "MiB");
  await showPage(w, "machine");
  await sleep(3000);
  await showPage(w, "settings");
  report("After leaving Machine: wake-ups in 10 seconds", await countWakeUps(pid), "", { floor: 0, limit: 0 });
});
