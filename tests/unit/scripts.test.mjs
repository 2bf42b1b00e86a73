// What must hold for any input of the parsers that are written in JavaScript.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parsePlan } from "../../plugins/parallel-lanes/plan.mjs";
import { seeded } from "../support/workload.mjs";

function* texts(pieces, separator, most) {
  const random = seeded(2027);
  for (let round = 0; round < 3000; round++) yield Array.from({ length: random(most) }, () => pieces[random(pieces.length)]).join(separator);
}

function planOrRefusal(text) {
  try {
    return parsePlan(text);
  } catch (error) {
    assert.equal(error.name, "Error", text);
    return error.message;
  }
}

test("any plan is refused with a reason, or has each lane in the first wave that it can run in", () => {
  const lines = ["## Lane: a", "## lane : B", "## Lane: c d", "## Lane: constructor", "## Lane: ..", "After: a", "after: b, ,c d", "After:", "Check: `make`", "```", "", "é", " \t"];
  let waiting = 0;
  for (const text of texts(lines, "\n", 9)) {
    const plan = planOrRefusal(text);
    for (const ending of ["\r\n", "\r"]) assert.deepEqual(planOrRefusal(`\uFEFF${text.normalize("NFD").replaceAll("\n", ending)}${ending}`), plan);
    const waves = new Map(plan.steps?.map(({ name, wave }) => [name, wave]));
    assert.equal(waves.size, plan.steps?.length ?? 0);
    for (const { name, after, wave } of plan.steps ?? []) {
      assert.match(name, /^[a-z0-9-]+$/);
      assert.equal(wave, 1 + Math.max(0, ...after.map((other) => waves.get(other))), text);
      waiting += wave > 1;
    }
  }
  assert.ok(waiting > 0);
});

test("no line inside a plan's code block starts a lane", () => {
  for (const text of texts(["## Lane: quoted", "After: nothing", "```", "~~~", "```sh", "text"], "\n", 6))
    assert.deepEqual(planOrRefusal(`\`\`\`\`md\n${text}\n\`\`\`\`\n## Lane: a`).steps?.map(({ name }) => name), ["a"], text);
});

// As much of a browser as dom.js needs to build elements.
class Element {
  children = [];
  constructor(tag) { this.tag = tag; }
  append(child) { this.children.push(child); }
  replaceChildren({ children }) { this.children = children; }
}

const descend = (node) => [node, ...(node.children ?? []).flatMap(descend)];

// Node would take the page's .js files for CommonJS.
function pageModule(name) {
  const source = readFileSync(new URL(`../../src/phone/page/${name}`, import.meta.url), "utf8");
  return `data:text/javascript,${encodeURIComponent(source.replace(/from "\.\/(.*)"/g, (_, other) => `from "${pageModule(other)}"`))}`;
}

test("the phone's Markdown loses no word, hides nothing, and links only to the web", async () => {
  Object.assign(globalThis, { Node: Element, DocumentFragment: Element, document: { createElement: (tag) => new Element(tag) } });
  const { markdown } = await import(pageModule("markdown.js"));
  const pieces = ["Ж", "Ж", " ", "\n", "\n", "\r\n", "\r", "\u2028", "\u202E", "*", "**", "`", "\n```\n", "# ", "- ", "> ", "1. ", "|", "---", "![", "[", "](https://a.example/)", "](http://[)", "](javascript:x)", "<b>"];
  let links = 0;
  for (const text of texts(pieces, "", 16)) {
    const nodes = descend(markdown(text));
    const shown = nodes.filter((node) => typeof node === "string").join("");
    // What follows the marks that open a code block names its language, and is not shown.
    if (!/```[^`\n]*Ж[^`\n]*(\n|$)/.test(text)) assert.equal(shown.split("Ж").length, text.split("Ж").length, JSON.stringify(text));
    assert.doesNotMatch(shown, /[\r\u2028\u202E]/);
    for (const { href } of nodes.filter(({ tag }) => tag === "a")) {
      assert.match(new URL(href).protocol, /^https?:$/);
      links++;
    }
  }
  assert.ok(links > 0);
});
