// Search in a 2,000-entry catalog. A fast typist leaves 80 ms between keys.
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { largeMarketplace } from "../e2e/catalogs/support.mjs";
import { openPage } from "../e2e/plugins-page/page.mjs";
import { writeFiles } from "../support/world.mjs";
import { interleave, inWorld, longestStall, median, report, time } from "./harness.mjs";

const COUNT = 2000;
const WORDS = "security migrate 19";

await inWorld(async (w) => {
  const ui = await openPage(w);
  await w.ok("catalog", "add", writeFiles(`${w.top}/large`, { "marketplace.json": largeMarketplace(COUNT) }));
  const { floor, search } = await interleave(30, {
    floor: () => time(() => w.ok("catalog", "list")),
    search: () => time(() => w.ok("catalog", "search", "--limit", "16", "e")),
  });
  report(`ratchet catalog search, ${COUNT} entries`, search, "ms", { floor, extra: 5 });

  await ui.press("Browse");
  await ui.find(`${COUNT} plugins`);
  await ui.key("End");

  // Asking the accessibility tree whether the work is over would itself hold up the window.
  const keys = (...args) => async () => {
    await promisify(execFile)("xdotool", args, { env: w.env });
    await sleep(300);
  };
  const stalls = { typing: [], deleting: [] };
  for (let round = 0; round < 5; round++) {
    stalls.typing.push(await longestStall(w, keys("type", "--delay", "160", WORDS)));
    await ui.gone(`${COUNT} plugins`);
    stalls.deleting.push(await longestStall(w, keys("key", "--delay", "160", ...Array(WORDS.length).fill("BackSpace"))));
  }
  for (const [name, values] of Object.entries(stalls)) report(`Browse, ${COUNT} entries: stall, ${name}`, median(values), "ms", { limit: 50 });
});
