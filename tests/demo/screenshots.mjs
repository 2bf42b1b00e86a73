// Takes the pictures in docs/screenshots, from the demo.   usage: node tests/demo/screenshots.mjs
import { openWindow } from "../support/desktop.mjs";
import { root } from "../support/process.mjs";
import { World, writeFiles } from "../support/world.mjs";
import { stage } from "./story.mjs";

const w = await World.create();
try {
  const agents = await stage(w);
  const ui = await openWindow(w, { width: 1200, height: 760 });
  const take = (name) => ui.screenshot(`${root}/docs/screenshots/${name}.png`);
  await ui.click(/^Wants to run node/);
  await ui.find("Allow");
  await take("agents");

  await w.ok("answer", agents.permission, "allow");
  writeFiles((await w.wait(agents.permission)).cwd, { "CHANGELOG.md": "# Changes\n\n- The cart’s total counts quantities.\n" });
  await ui.press(/^Review/);
  await ui.find(/CHANGELOG/);
  await take("review");
  await ui.key("Escape", "alt+4");
  await ui.press("Review");
  await ui.find(/Changes settings Claude starts with/);
  await take("plugins");
} finally {
  await w.close();
}
