// The last screen of a 100 MiB transcript with a 12 MB line, beside that of a short one.
import { once } from "node:events";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { finishedAgent, growHuge, HUGE_OUTPUT } from "../e2e/transcript/logs.mjs";
import { openWindow } from "../support/desktop.mjs";
import { connect, interleave, inWorld, longestStall, pssMiB, report, time } from "./harness.mjs";

const SCREEN = 50;
const PASTED = 5_000_000;
const peakMiB = (pid) => Number(/^VmHWM:\s+(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;

await inWorld(async (w) => {
  const [short, huge] = [await finishedAgent(w), await finishedAgent(w)];
  short.append(short.reply("Fine").repeat(SCREEN));
  growHuge(huge, 88);

  await w.serve();
  await w.ok("agents");
  const engine = connect(w);
  const lastScreen = ({ id }) => time(() => (engine.send("agents.log", { id, limit: SCREEN }), once(engine.lines, "line")));
  const before = peakMiB(w.engine.pid);
  const times = await interleave(15, { huge: () => lastScreen(huge), short: () => lastScreen(short) });
  report("100 MiB transcript: last screen", times.huge, "ms", { floor: times.short, limit: 25 });
  report("100 MiB transcript: peak memory", peakMiB(w.engine.pid), "MiB", { floor: before, extra: 10 });
  engine.close();
  await w.ok("quit");

  // The pauses let the window work while only the stall's probe talks to it.
  const ui = await openWindow(w, { width: 1300 });
  const stallOf = (action) => longestStall(w, async () => (await action(), sleep(1500)));
  const within = { name: "Transcript" };
  const [hugeCard, shortCard] = await ui.all({ role: "list item", name: /^A long one/ });
  report("Window: longest stall opening the first agent", await stallOf(() => ui.click(shortCard)), "ms", { limit: 50 });
  await ui.find({ name: "Fine", within });
  const floor = pssMiB(ui.process.pid);
  report("Window: longest stall opening the 100 MiB one", await stallOf(() => ui.click(hugeCard)), "ms", { limit: 50 });
  await ui.click({ name: "The very end", within });
  report("Window: memory with it open (PSS)", pssMiB(ui.process.pid), "MiB", { floor, extra: 10 });
  report("Window: longest stall paging up", await stallOf(() => ui.key(...Array(60).fill("Page_Up"))), "ms", { limit: 50 });
  await ui.press("Go to the End");
  report("Window: longest stall unfolding the 12 MB line", await stallOf(() => ui.press({ name: /^Bash cat huge/, within })), "ms", { limit: 50 });
  report("Window: longest stall showing all of it", await stallOf(() => ui.press({ name: /More Lines/, within })), "ms", { limit: 50 });

  for (const [name, input] of [["lines", HUGE_OUTPUT.slice(0, PASTED)], ["one line", "word ".repeat(PASTED / 5)]]) {
    await ui.click({ role: "text", name: "Message" });
    w.spawn("xclip", ["-quiet", "-selection", "clipboard"], { input });
    await sleep(500);
    report(`Window: longest stall pasting 5 MB, ${name}`, await stallOf(() => ui.key("ctrl+v")), "ms", { limit: 50 });
    report("  typing on", await stallOf(() => ui.type("and more")), "ms", { limit: 50 });
    await ui.key("ctrl+a", "BackSpace");
  }
});
