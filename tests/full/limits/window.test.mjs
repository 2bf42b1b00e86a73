import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { pluginZip, startStore } from "../../e2e/catalogs/support.mjs";
import { KiB, MiB, numbered } from "../../e2e/limits/support.mjs";
import { openPage } from "../../e2e/plugins-page/page.mjs";
import { finishedAgent } from "../../e2e/transcript/logs.mjs";
import * as worktreesPage from "../../e2e/worktrees-page/support.mjs";
import { worktreesOf } from "../../e2e/worktrees/support.mjs";
import { logPath } from "../../support/agents.mjs";
import { openWindow } from "../../support/desktop.mjs";
import { until, world, writeFiles } from "../../support/world.mjs";

// The window as [red, green, blue] of each pixel.
async function readPixels(w, ui) {
  await ui.screenshot(`${w.top}/window.png`);
  const data = execFileSync("convert", [`${w.top}/window.png`, "-depth", "8", "rgb:-"], { maxBuffer: Infinity });
  return numbered(data.length / 3, (n) => [data[3 * n], data[3 * n + 1], data[3 * n + 2]]);
}

test("a reply that is too much to lay out is plain text", async (t) => {
  const w = await world(t);
  const agent = await finishedAgent(w);
  const ui = await openWindow(w, { width: 1300 });
  await ui.click({ role: "list item", name: /^A long one/ });
  const within = { name: "Transcript" };
  await ui.find({ name: "First reply", within });

  const table = (rows) => `${"|a".repeat(100)}|\n${"|---".repeat(100)}|\n${"b\n".repeat(rows)}`;
  const links = (count) => `[r]: ${"https://a.invalid/".padEnd(8 * KiB, "a")}\n\n${"[r] ".repeat(count)}`;
  const code = (size) => "```\n".padEnd(size - "# Title 0\n\n".length, `${"a".repeat(79)}\n`);
  const replies = [[links(128), true], [links(129), false], [table(501), false], [code(256 * KiB - 1), true], [code(256 * KiB), false]];
  for (const [n, [text, isMarkdown]] of replies.entries()) {
    fs.appendFileSync(logPath(w, agent.id), agent.reply(`# Title ${n}\n\n${text}`));
    await w.ok("say", agent.id, "@say Shown");
    await w.wait(agent.id);
    if (text.length > 16 * KiB) {
      await ui.press({ name: "Load the Whole Text", within });
      await ui.gone({ name: "Load the Whole Text", within });
    }
    const title = { role: "label", name: `Title ${n}`, within };
    const isPlain = async () => (await Promise.all((await ui.all({ role: /text/, name: "Text", within })).map((view) => ui.text(view)))).some((shown) => shown.includes(`# Title ${n}`));
    await (isMarkdown ? ui.find(title) : until(isPlain));
  }
});

test("an icon that is too large gives way to initials", async (t) => {
  const w = await world(t);
  const store = await startStore(w);
  const icons = { fine: [4096, MiB], wide: [4097, KiB], heavy: [8, MiB + 1] };
  for (const [n, [name, [side, size]]] of Object.entries(icons).entries()) {
    store.files[`/${name}.svg`] = `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"><rect fill="rgb(255,${n},255)" width="${side}" height="${side}"/></svg>`.padEnd(size);
    store.publish(name, pluginZip(name), { icon: `./${name}.svg` });
  }
  await w.ok("catalog", "add", store.link);
  const ui = await openPage(w, { width: 1240, height: 880 });
  await ui.press("Browse");
  await until(() => Object.keys(icons).every((name) => store.hits.includes(`/${name}.svg`)));
  const areas = await until(async () => {
    const pixels = await readPixels(w, ui);
    const found = Object.keys(icons).map((_, n) => pixels.filter(([red, green, blue]) => red === 255 && green === n && blue === 255).length);
    return found[0] > 0 && found;
  });
  assert.deepEqual(areas.slice(1), [0, 0]);
});

test("a diff of more than 10,000 lines has no syntax colours", async (t) => {
  const w = await world(t);
  const sizes = { short: 9990, long: 10_001 };
  for (const [branch, lines] of Object.entries(sizes)) writeFiles(worktreesOf(w, w.repo).add(branch), { [`${branch}.py`]: "import this, that as other\n".repeat(lines) });
  await w.ok("repo", "add", w.repo);
  const ui = await worktreesPage.openPage(w, { width: 1300 });
  const countVivid = async () => (await readPixels(w, ui)).filter((pixel) => Math.max(...pixel) - Math.min(...pixel) > 100).length;
  await worktreesPage.openReview(ui, "long");
  await ui.find({ role: /text/, name: "Diff" });
  const plain = await countVivid();
  await ui.key("alt+Left");
  await worktreesPage.openReview(ui, "short");
  await until(async () => (await countVivid()) > plain + 2000);
});
