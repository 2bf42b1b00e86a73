// Takes the pictures in docs/screenshots, from the demo.   usage: node tests/demo/screenshots.mjs
import { execFileSync } from "node:child_process";
import { openWindow } from "../support/desktop.mjs";
import { root } from "../support/process.mjs";
import { until, World, writeFiles } from "../support/world.mjs";
import { stage } from "./story.mjs";

// What GTK draws around a window where no compositor gives it a shadow.
const BORDER = 5;
const ACCENT = "3584E4";

const w = await World.create();
try {
  const agents = await stage(w);

  // GtkSourceView leaks as it colours JavaScript.
  const env = { ASAN_OPTIONS: `${w.env.ASAN_OPTIONS}:detect_leaks=0` };

  // Any taller, and the Plugins page would show where this build is installed.
  const ui = await openWindow(w, { width: 1280 + 2 * BORDER, height: 710 + 2 * BORDER, env });
  async function take(name) {
    const file = `${root}/docs/screenshots/${name}.png`;
    await ui.screenshot(file);
    execFileSync("mogrify", ["-shave", `${BORDER}x${BORDER}`, "+repage", "-strip", "-quality", "90", file]);
    return file;
  }

  await ui.click(/^Wants to run node/);

  // A prompt's buttons are pale for a moment, which only their colour tells.
  await until(async () => {
    const { x, y, width } = await ui.box({ role: "push button", name: "Allow" });
    const pixel = `%[hex:p{${x + (width >> 1) - BORDER},${y + 4 - BORDER}}]`;
    return execFileSync("identify", ["-format", pixel, await take("agents")], { encoding: "utf8" }).startsWith(ACCENT);
  });

  await w.ok("answer", agents.permission, "allow");
  writeFiles((await w.wait(agents.permission)).cwd, {
    "src/cart.js": `const FREE_SHIPPING_FROM = 50;

export function total(items) {
  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);
}

export function shipping(items) {
  return total(items) >= FREE_SHIPPING_FROM ? 0 : 4.9;
}
`,
    "test/empty.test.js": 'import assert from "node:assert";\nimport { total } from "../src/cart.js";\n\nassert.equal(total([]), 0);\n',
  });
  await ui.press("Review Changes");
  await until(async () => /FREE_SHIPPING/.test(await ui.text("Diff")));
  await ui.click({ role: "push button", name: "Comment on Line" });
  await ui.type("Shipping is not part of this fix. Please leave it out.");
  await ui.find("1 Comment");
  await take("review");

  await ui.key("alt+4");
  await ui.click({ role: "label", name: "ready-for-review" });
  await ui.find(/Changes settings Claude starts with/);
  await take("plugins");
} finally {
  await w.close();
}
