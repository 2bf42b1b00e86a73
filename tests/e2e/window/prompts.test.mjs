import assert from "node:assert/strict";
import fs from "node:fs";
import { after, before, test } from "node:test";
import { logPath } from "../../support/agents.mjs";
import { openWindow } from "../../support/desktop.mjs";
import { also, bash, plan, say, script, tool, until, World } from "../../support/world.mjs";
import { card, startTask, tabTo, untilState } from "./helpers.mjs";

let w, ui;
before(async () => (ui = await openWindow((w = await World.create()))));
after(() => w.close());

const exists = (name) => fs.existsSync(`${w.repo}/${name}`);

// Starts an agent, and goes to it with the key once it waits.
async function waitingAgent(prompt, ...flags) {
  const id = await w.run(prompt, ...flags);
  await w.wait(id);
  await ui.key("ctrl+j");
  return id;
}

const finished = (id) => w.untilAgent(id, ({ outcome }) => outcome === "ok");

test("a task starts in a repo, asks, is allowed and finishes", async () => {
  await ui.find("Start Your First Agent");
  await startTask(ui, w.repo, script("Add a greeting", tool("Write", { file_path: "hello.txt", content: "hello\n" }), say("Added **it**.")));
  await ui.find(card("Add a greeting, Needs You: Wants to edit hello.txt"));
  await ui.find({ name: "1", within: "Pages" });
  const file = `${(await w.json("agents"))[0].cwd}/hello.txt`;
  await ui.find(file.replace(w.home, "~"));
  await ui.find({ role: "push button", name: /^Write .*Waiting for you$/ });
  assert.ok(!fs.existsSync(file));
  await ui.press("Allow");
  await ui.find({ name: "shop · add-a-greeting", within: card("Add a greeting, Done: Added it.") });
  await ui.find(/^claude-.* · <?\$0\.\d\d · Billed to ANTHROPIC_API_KEY$/);
  await ui.find("1% of context");
  await ui.gone({ name: "1", within: "Pages" });
  assert.equal(fs.readFileSync(file, "utf8"), "hello\n");
});

test("a command shows in full with nothing hidden, and a denial carries its reason", async () => {
  const command = `touch no.txt && echo '<b>a</b> &amp;' ${"x".repeat(300)} \u202e end`;
  const id = await waitingAgent(script("<i>Tom</i> & _Jerry", bash(command, { timeout: 4321 })));
  await ui.find({ role: "label", name: command.replace("\u202e", "\\u{202E}") });
  await ui.find("timeout: 4321");
  await ui.find({ role: "label", name: "<i>Tom</i> & _Jerry", within: card(/Needs You/) });
  await ui.press("Deny…");
  await ui.setText("Reason", "Use docs/ instead");
  await ui.press("Deny");
  await finished(id);
  assert.ok(w.modelSaw("Use docs/ instead") && !exists("no.txt"));
});

test("questions take one choice, several, or the owner's words", async () => {
  const ask = (question, multiSelect, ...labels) => ({ question, header: "H", multiSelect, options: labels.map((label) => ({ label, description: "Why" })) });
  const id = await waitingAgent(tool("AskUserQuestion", { questions: [ask("One?", false, "A", "B"), ask("Many?", true, "C", "D", "E"), ask("Free?", false, "F", "G")] }));
  await ui.find("Questions for You");
  assert.ok(!(await ui.states({ role: "push button", name: "Answer" })).includes("sensitive"));
  await ui.key("Tab", "Down", "Tab", "Tab", "space", "Tab", "Tab", "space", "Tab", "Tab", "space");
  await untilState(ui, { role: /check box|radio/, name: "F" }, "checked");
  await ui.setText("Your own answer to: Free?", "ni l’un ni l’autre");
  await ui.press("Answer");
  await finished(id);
  for (const text of ['"One?"="B"', '"Many?"="C, E"', '"Free?"="ni l’un ni l’autre"']) assert.ok(w.modelSaw(text), text);
});

test("a plan is read and approved", async () => {
  const id = await waitingAgent(script(plan("# Steps\n\nFirst **this**."), say("Built.")), "--mode", "plan");
  await ui.find({ name: /First this\./, within: "Has a plan for you to review" });
  await ui.find({ role: "push button", name: "Plan Steps First this., Waiting for you" });
  await ui.press("Approve");
  assert.equal((await finished(id)).activity, "Built.");
});

test("Always names its rule, which can be listed and dropped", async () => {
  const id = await waitingAgent(bash("npm run lint"));
  const [rule] = (await w.json("show", id)).pending[0].always;
  await ui.find(`Always Allow lets every agent in shop use ${rule}`);
  await ui.press("Always Allow");
  await finished(id);
  await ui.press("Agent Menu");
  await ui.press("Always Rules…");
  await ui.find(`Drop ${rule}`);
  await ui.key("Return");
  await ui.gone("Always Rules");
  await ui.press("Agent Menu");
  await ui.press("Always Rules…");
  await ui.press(`Drop ${rule}`);
  await ui.find("No rules yet");
  await ui.press({ name: "Close", within: "Always Rules" });
  await ui.gone("No rules yet");
  assert.deepEqual((await w.json("repo", "list"))[0].rules, []);
});

test("a transcript with nothing in it says so", async () => {
  const id = await w.run("Emptied");
  await w.untilAgent(id, ({ status, live }) => status === "done" && !live);
  assert.deepEqual(await ui.all("No Messages"), []);
  fs.truncateSync(logPath(w, id));
  await ui.click(card(/^Emptied/));
  await ui.find("No Messages");
});

const twoReads = () => script(tool("Read", { file_path: "/etc/passwd" }), also("Read", { file_path: "/etc/group" }));

async function untilPending(id, count) {
  await w.untilAgent(id, ({ pending }) => pending.length === count);
  await until(async () => (await ui.all({ role: "push button", name: "Allow" })).length === count);
}

test("a second click or Enter does not answer the prompt that moves up", async () => {
  const id = await waitingAgent(twoReads());
  await untilPending(id, 2);

  // The second prompt goes, and the first drops into its place under the pointer.
  await until(async () => {
    await ui.click({ role: "push button", name: "Allow" }, { times: 2 });
    return (await w.json("show", id)).pending.length < 2;
  });
  await untilPending(id, 1);
  await ui.press("Allow");
  await finished(id);

  const next = await waitingAgent(twoReads());
  await untilPending(next, 2);
  await ui.key("Return", "space");
  await tabTo(ui, "Allow");
  await ui.key("Return", "Return", "space", "ctrl+f");
  await untilState(ui, { role: /entry|text/, name: "Search agents" }, "focused");
  await untilPending(next, 1);
  await ui.key("Escape", "ctrl+period");
  await ui.find(card(/Done: Stopped$/));
});

test("a command too long for one row is copied without the breaks between its rows", async () => {
  const command = `touch ${Array.from({ length: 1000 }, (_, n) => `fixture-${n}`).join(" ")}\nls`;
  const id = await waitingAgent(bash(command));
  const request = { role: "text", name: "Request" };
  await until(async () => {
    await ui.key("Tab");
    return (await ui.states(request)).includes("focused");
  });
  await ui.key("ctrl+a", "ctrl+c");
  await ui.click({ role: "text", name: "Message" });
  await ui.type("Copy: ");
  await ui.key("ctrl+v");
  await until(async () => (await ui.text("Message")).endsWith("ls"));
  await w.ok("stop", id);
  await ui.key("Return");
  await until(() => w.modelSaw(`Copy: ${command}`));
});
