import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { logPath, readLog } from "../../support/agents.mjs";
import { openWindow } from "../../support/desktop.mjs";
import { build } from "../../support/process.mjs";
import { bash, say, script, tool, until, world } from "../../support/world.mjs";
import { finishedAgent, growHuge } from "./logs.mjs";

const within = { name: "Transcript" };
const inTranscript = (name, role) => ({ name, role, within });
const said = (w, id) => readLog(w, id).filter(({ subtype }) => subtype === "said");

async function openAgent(w, name) {
  const ui = await openWindow(w, { width: 1300 });
  await ui.click({ role: "list item", name });
  await ui.find(within);
  return ui;
}

test("the transcript shows Markdown, folded calls, diffs, subagents and to-dos, live", async (t) => {
  const w = await world(t, { env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" } });
  const id = await w.run(script("Rename", "@hold start", bash("ls"), tool("Read", { file_path: "README.md" }),
    tool("Edit", { file_path: "README.md", old_string: "# Shop", new_string: "# Store\u202e" }), tool("TaskCreate", { subject: "Tell the team", description: "-" }),
    tool("Agent", { description: "Survey", prompt: say("All clear") }),
    say("**Bold** <b>raw</b> &amp; [a](file:///etc/passwd) [b](https://example.com/?a&b)\n\n| Key |\n|---|\n| cell |")), "--mode", "acceptEdits");
  const ui = await openAgent(w, /^Rename/);
  await ui.find(inTranscript(/^Rename/, "label"));
  w.model.release("start");
  await w.wait(id);
  await ui.find(inTranscript("Bold <b>raw</b> & a b"));
  await ui.find(inTranscript("cell"));
  await ui.find(inTranscript("Subagent: Survey"));
  assert.equal(await ui.text(inTranscript("Changes", /text/)), "# Shop\n# Store\\u{202E}");
  assert.deepEqual(await ui.all(inTranscript("Output")), []);
  await ui.press(inTranscript(/^Bash ls/, /button/));
  assert.equal(await ui.text(inTranscript("Output", /text/)), "README.md");
  await ui.press(/^To-dos: 0 of 1 done/);
  await ui.find({ role: "label", name: "Tell the team" });
});

test("a huge transcript opens at its end, and unfolds a 12 MB line", async (t) => {
  const w = await world(t);
  const agent = await finishedAgent(w);
  growHuge(agent, 100);
  const ui = await openAgent(w, /^A long one/);
  await ui.find(inTranscript("The very end"));
  assert.ok((await ui.all(inTranscript(/^Bash/, /button/))).length < 40);
  await ui.press(inTranscript(/^Bash cat huge/, /button/));
  await ui.press(inTranscript(/^Show 299,?986 More Lines/, /button/));
  await ui.press(inTranscript(/^Bash cat huge/, /button/));
  await ui.gone(inTranscript("Output"));
});

test("scrolling up loads older entries, and new ones then leave the view alone", async (t) => {
  const w = await world(t);
  const agent = await finishedAgent(w);
  agent.append(Array.from({ length: 1200 }, (_, n) => agent.reply(`Reply ${n}`)).join(""));
  const ui = await openAgent(w, /^A long one/);
  await ui.click(inTranscript("Reply 1199"));
  await until(async () => (await ui.key(...Array(60).fill("Home")), (await ui.all(inTranscript("First reply"))).length));
  await w.ok("say", agent.id, say("Brand new"));
  await w.wait(agent.id);
  await ui.find(inTranscript("First reply"));
  assert.deepEqual(await ui.all(inTranscript("Brand new")), []);
  await ui.press("Go to the End");
  await ui.find(inTranscript("Brand new"));
});

test("the composer sends on Enter, but not while an input method composes", async (t) => {
  const w = await world(t);
  const id = await w.run(script("Chat", say("Ready")));
  await w.untilAgent(id, ({ status, live }) => status === "done" && !live);
  const ui = await openAgent(w, /^Chat/);
  const holds = (text) => until(async () => (await ui.text("Message")) === text, `the text ${text}`);
  await ui.click({ role: /text/, name: "Message" });
  await ui.key("Return", "a");
  await holds("a");

  // All at once, as on a busy machine, so that composing begins on a line that is not laid out yet.
  ui.process.kill("SIGSTOP");
  await w.spawn("xdotool", ["key", "shift+Return", "ctrl+shift+u", "6"]).done;
  ui.process.kill("SIGCONT");
  await holds("a\n");
  await ui.key("f", "2", "2", "Return");
  await holds("a\n漢");
  assert.equal(said(w, id).length, 1);
  await ui.key("Return");
  await holds("");
  assert.equal(said(w, id).at(-1).text, "a\n漢");

  await ui.type("/compac");
  await ui.find({ role: "label", name: /^\/compact <.+>\n./ });
  await ui.key("Return");
  await holds("/compact ");
  assert.equal(said(w, id).length, 2);
});

test("a long paste is shown by its ends, and is kept and sent whole", async (t) => {
  const w = await world(t);
  const id = await w.run(script("Read", say("Ready")));
  await w.untilAgent(id, ({ status, live }) => status === "done" && !live);
  let ui = await openAgent(w, /^Read/);
  const long = Array.from({ length: 5000 }, (_, n) => `línea ${n}\n`).join("");
  const owner = spawn("xclip", ["-quiet", "-selection", "clipboard"], { env: w.env });
  owner.stdin.end(long);
  w.onClose(() => owner.kill());
  await new Promise((resolve) => owner.stderr.once("data", resolve));
  const shows = (pattern) => until(async () => pattern.test(await ui.text("Message")), `the text ${pattern}`);
  await ui.click({ role: /text/, name: "Message" });
  await ui.key("a", "ctrl+v");
  await shows(/^alínea 0\n[^]{1,200}\[Long text 1: 5\d\.\d\skB\][^]{1,200}4999\n$/);
  await ui.key("z");
  await shows(/z$/);
  ui.process.kill();
  await ui.process.done;

  ui = await openAgent(w, /^Read/);
  await shows(/Long text 1/);
  await ui.press("Send");
  await shows(/^$/);
  assert.equal(said(w, id).at(-1).text, `a${long}z`);
});

test("a slow paste or drop lands in the draft that it was meant for", async (t) => {
  const w = await world(t);
  const [first, second] = [await w.run(script("First", say("One"))), await w.run(script("Second", say("Two")))];
  for (const id of [first, second]) await w.wait(id);
  const ui = await openAgent(w, /^First/);
  const draftOf = (id) => `${w.ratchetHome}/drafts/${id}/draft.json`;
  const untilDraft = (condition) => until(() => fs.existsSync(draftOf(first)) && condition(JSON.parse(fs.readFileSync(draftOf(first)))));
  const show = async (name, answer) => {
    await ui.click({ role: "list item", name });
    await ui.find(inTranscript(answer));
  };
  execFileSync("convert", ["-size", "40x30", "xc:red", `${w.top}/red.png`]);
  fs.writeFileSync(`${w.top}/text`, "x");
  fs.writeFileSync(`${w.top}/link`, `file://${w.top}/red.png\r\n`);

  const field = { role: /text/, name: "Message" };
  for (const [args, paste, count] of [
    [["clipboard", "text"], () => ui.key("ctrl+v"), ({ text }) => text.length],
    [["primary", "text"], () => ui.click(field, { button: 2 }), ({ text }) => text.length - 2],
    [["clipboard", "-target", "image/png", "red.png"], () => ui.key("ctrl+v"), ({ images }) => images.length],
  ]) {
    const owner = w.spawn("xclip", ["-quiet", "-selection", ...args]);
    await until(() => owner.stderr);
    await show(/^First/, "One");
    await ui.click(field);
    await paste();
    await untilDraft((draft) => count(draft) === 1);
    owner.kill("SIGSTOP");
    await paste();
    await show(/^Second/, "Two");
    owner.kill("SIGCONT");
    await untilDraft((draft) => count(draft) === 2);
  }
  for (const [type, file, arrived] of [
    ["image/png", "red.png", ({ images }) => images.length === 2 + 1],
    ["text/uri-list", "link", ({ images }) => images.length === 2 + 2],
    ["text/plain;charset=utf-8", "text", ({ text }) => text.length === 4 + 1],
  ]) {
    await show(/^First/, "One");
    const { x, y } = await ui.box(field);
    const owner = w.spawn(`${build}/tests/support/slow-drag`, [type, file], { env: { GTK_A11Y: "none" } });
    const xdotool = (...args) => w.spawn("xdotool", args.map(String)).done;
    await xdotool("search", "--sync", "--onlyvisible", "--name", "^slow-drag$", "windowmove", "--sync", 1300, 800);
    await xdotool("mousemove", 1310, 810, "mousedown", 1);

    // The two programs agree on a drop only while the pointer moves.
    let step = 0;
    await until(async () => (await xdotool("mousemove", x + 20 + (step++ % 2), y + 20), /accepted/.test(owner.stdout)));
    await xdotool("mouseup", 1);
    await until(() => /dropped/.test(owner.stdout));
    await show(/^Second/, "Two");
    owner.kill("SIGCONT");
    await untilDraft(arrived);
    owner.kill("SIGKILL");
  }
  assert.equal(await ui.text("Message"), "");
  assert.ok(!fs.existsSync(draftOf(second)));
});

test("a draft with an image survives a kill and a failed send", async (t) => {
  const w = await world(t);
  const id = await w.run(script("Draw", say("Ready")));
  await w.untilAgent(id, ({ status, live }) => status === "done" && !live);
  let ui = await openAgent(w, /^Draw/);
  execFileSync("convert", ["-size", "40x30", "xc:red", `${w.top}/red.png`]);
  const owner = spawn("xclip", ["-quiet", "-selection", "clipboard", "-target", "image/png", `${w.top}/red.png`], { env: w.env });
  w.onClose(() => owner.kill());
  await new Promise((resolve) => owner.stderr.once("data", resolve));
  await ui.click({ role: /text/, name: "Message" });
  await ui.type("Like this");
  await ui.key("ctrl+v");
  await ui.find("Attached image");
  await until(() => /Like this[^]*image-/.test(fs.readFileSync(`${w.ratchetHome}/drafts/${id}/draft.json`, "utf8")));
  ui.process.kill("SIGKILL");
  await ui.process.done;

  ui = await openAgent(w, /^Draw/);
  await ui.find("Attached image");
  const log = logPath(w, id);
  fs.renameSync(log, `${log}.away`);
  fs.mkdirSync(log);
  await ui.press("Send");
  await ui.find({ role: "label", name: /stream\.jsonl/ });
  assert.equal(await ui.text("Message"), "Like this");
  fs.rmdirSync(log);
  fs.renameSync(`${log}.away`, log);
  await ui.press("Send");
  await ui.find(inTranscript("Attached image"));
  await w.wait(id);
  assert.ok(w.modelSaw("Like this") && w.modelSaw("image/png"));
  assert.deepEqual(fs.readdirSync(`${w.ratchetHome}/drafts/${id}`).filter((name) => name.startsWith("image")), []);
});
