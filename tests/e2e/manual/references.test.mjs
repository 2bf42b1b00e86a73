// What the manual names is there.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { root } from "../../support/process.mjs";
import { world } from "../../support/world.mjs";
import { pages } from "./pages.mjs";

const anchors = (text) => [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) => title.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));

test("each link leads to a file and a heading", () => {
  const broken = [];
  for (const [page, text] of Object.entries(pages)) {
    for (const [link, file, anchor] of text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = file ? path.join(path.dirname(page), file) : page;
      if (!fs.existsSync(`${root}/${target}`) || (anchor && !anchors(pages[target]).includes(anchor))) broken.push(`${page}: ${link}`);
    }
  }
  assert.deepEqual(broken, []);
});

test("the README lists each page of docs", () => {
  assert.deepEqual(Object.keys(pages).filter((page) => page.startsWith("docs/") && !pages["README.md"].includes(`](${page})`)), []);
});

test("each command and option in the text is one that ratchet has", async (t) => {
  const w = await world(t);
  const commands = [...(await w.ok("--help")).matchAll(/^ {2}([a-z][a-z-]*(?: [a-z][a-z-]*\b(?!\|))?)/gm)].map(([, name]) => name).sort((a, b) => b.length - a.length);
  const groups = new Set(commands.filter((name) => name.includes(" ")).map((name) => name.split(" ")[0]));
  const helps = new Map();
  const unknown = [];
  for (const [page, text] of Object.entries(pages)) {
    for (const [, shown] of text.matchAll(new RegExp(`\`(?:ratchet |(?=(?:${[...groups].join("|")}) ))([a-z][^\`]*)\``, "g"))) {
      const command = commands.find((name) => `${shown} `.replace(/\s/g, " ").startsWith(`${name} `));
      if (!command) {
        if (!groups.has(shown.replace(/ …$/, ""))) unknown.push(`${page}: ${shown}`);
        continue;
      }
      for (const [option] of shown.matchAll(/--[a-z][a-z-]*/g)) {
        if (!helps.has(command)) helps.set(command, await w.ok(...command.split(" "), "--help"));
        if (!helps.get(command).includes(option)) unknown.push(`${page}: ${shown}`);
      }
    }
  }
  assert.ok(helps.size > 10);
  assert.deepEqual(unknown, []);
});
