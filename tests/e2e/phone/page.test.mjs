// The page in Chromium at the size of a phone, against real agents.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { makePlugin } from "../../support/plugins.mjs";
import { bash, plan, say, script, tool, until, world } from "../../support/world.mjs";
import { installCode, untilRecorded } from "../code/support.mjs";
import { openBrowser, pairPage, turnOn } from "./support.mjs";

test("the phone page", async (t) => {
  const w = await world(t);
  await w.serve();
  const url = await turnOn(w);
  const page = await openBrowser(w);
  const press = (name) => page.getByRole("button", { name, exact: true }).last().tap();
  const follow = (name) => page.getByRole("link", { name }).last().tap();
  const see = (text) => page.getByText(text).filter({ visible: true }).first().waitFor();
  const elsewhere = [];
  page.on("request", (request) => request.url().startsWith(url) || elsewhere.push(request.url()));
  let id;

  // With SHOTS set to a folder, it keeps a picture of each screen there.
  async function shot(name) {
    assert.ok(await page.evaluate(() => [...document.querySelectorAll("body, main")].every((node) => node.scrollWidth <= node.clientWidth)), `${name} is too wide`);
    for (const colorScheme of process.env.SHOTS ? ["dark", "light"] : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${process.env.SHOTS}/${name}-${colorScheme}.png`, animations: "disabled" });
    }
  }

  await t.test("pairs by link, and keeps the code out of the address", async () => {
    await pairPage(w, page);
    assert.equal(page.url(), `${url}/`);
    await see("No Agents");
    await shot("empty");
  });

  await t.test("shows a prompt live and whole, answers it, and shows the change", async () => {
    id = await w.run(script(bash("echo '<b>hi</b>' > hello.txt # \u202Eevil", { description: "Greet" }),
      say("## Done\nI wrote `hello.txt`:\n- **one** line\n- <img src=x onerror=alert(1)> ![pic](http://127.0.0.1:9/a.png) [x](javascript:alert(1))\n\n| a | b |\n|---|---|\n| 1 | 2 |")), "--label", "Say <i>hello</i>");
    await page.getByRole("region", { name: "Needs You" }).getByText("Say <i>hello</i>").tap();
    await page.getByRole("region", { name: "Run This Command?" }).getByText("echo '<b>hi</b>' > hello.txt # \\u{202E}evil").waitFor();
    await shot("prompt");
    await press("Allow");
    await page.locator(".reply").getByText("<img src=x onerror=alert(1)>").waitFor();
    assert.equal(fs.readFileSync(`${w.repo}/hello.txt`, "utf8"), "<b>hi</b>\n");
    assert.equal(await page.locator("main img, main i, main a[href^=javascript]").count(), 0);
    await page.getByRole("img", { name: "done" }).tap();
    await shot("transcript");
    await follow("Changes");
    await page.locator(".diff-line.added").getByText("<b>hi</b>").waitFor();
    await shot("diff");
    await press("Back");
  });

  await t.test("follows up, leaves a half-typed word to the input method, and answers a question", async () => {
    const options = [{ label: "Postgres", description: "A server" }, { label: "SQLite", description: "A file" }];
    const text = script(tool("AskUserQuestion", { questions: [{ question: "Which database?", header: "Data", multiSelect: false, options }] }), say("Noted"));
    const field = page.getByLabel("Follow up");
    await field.fill(text);
    await page.reload();
    const taken = (init) => field.evaluate((node, more) => !node.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true, ...more })), init);
    for (const init of [{}, { ctrlKey: true, isComposing: true }, { ctrlKey: true, keyCode: 229 }]) assert.equal(await taken(init), false);
    assert.equal(await field.inputValue(), text);
    await press("Send");
    await page.getByRole("radio", { name: /SQLite/ }).check();
    await shot("question");
    await press("Answer");
    await page.locator(".reply").getByText("Noted").waitFor();
    assert.ok(w.modelSaw('"Which database?"="SQLite"'));
  });

  await t.test("starts a task, approves its plan, denies with a reason, and stops it", async () => {
    await page.goto(`${url}/#/`);
    await follow("New Task");
    await page.getByLabel("What should the agent do?").fill(script(plan("# Steps\n1. Dig\n2. Fill"), bash("touch one"), bash("touch two")));
    await page.getByLabel("Permission Mode").selectOption("plan");
    assert.ok(await page.getByRole("switch").isChecked());
    await shot("new");
    await press("Start");
    await page.getByRole("region", { name: "Go Ahead With This Plan?" }).getByText("Dig").waitFor();
    await shot("plan");
    await press("Approve");
    await press("Deny…");
    await page.getByLabel("Reason, if any").fill("Not that one");
    await press("Deny");
    await until(() => w.modelSaw("Not that one"));
    await press("Stop");
    await press("Stop");
    const agent = await w.untilAgent(page.url().split("/").at(-1), ({ outcome }) => outcome === "stopped");
    assert.notEqual(agent.cwd, w.repo);
  });

  await t.test("tells of a failure once", async () => {
    const failed = await w.wait(await w.run("@fail 400"));
    await page.goto(`${url}/#/agents/${failed.id}`);
    await page.locator(".entry.error").waitFor({ state: "attached" });
    await see(failed.error);
    assert.equal(await page.getByText(failed.error).filter({ visible: true }).count(), 1);
    await shot("failure");
  });

  await t.test("approves a plugin's ask", async () => {
    await installCode(w, "lanes", ["events", "ask"], `
      api.on("agent.finished", ({ agent }) => agent.label === "Wave 3" && api.ask({ agentId: agent.id, question: "Checks green <b>— merge?" }));
      api.on("ask.answered", ({ ask }) => record(ask.answer));`);
    await page.goto(`${url}/#/`);
    await w.run(say("Ready"), "--label", "Wave 3");
    await see("Checks green");
    await shot("agents");
    await follow(/Wave 3/);
    await press("Approve");
    assert.deepEqual(await untilRecorded(w, "lanes", 1), ["approve"]);
  });

  await t.test("allows a plugin, and changes its settings, projects and switch", async () => {
    const settings = { port: { label: "Port", type: "number", default: 80, min: 1, max: 99 }, loud: { label: "Loud", type: "boolean", default: false } };
    const shown = () => w.json("plugin", "show", "flags");
    await w.ok("plugin", "add", makePlugin(w, { name: "flags", description: "Sets a <flag>", permissions: ["launch.env"], launch: { env: { MY_FLAG: "1" } }, settings }));
    await page.goto(`${url}/#/more`);
    await see("1 needs you");
    await shot("more");
    await follow(/Plugins/);
    await shot("plugins");
    await press("Review");
    await page.getByRole("dialog").getByText("Changes settings Claude starts with: MY_FLAG").waitFor();
    await shot("allow");
    await press("Allow");
    await page.getByRole("region", { name: "On", exact: true }).getByText("flags").tap();
    for (const name of ["What It Can Do", "Settings", "Projects", "Activity"]) await page.getByText(name, { exact: true }).tap();
    for (const value of ["100", "42"]) {
      await page.getByLabel("Port").fill(value);
      await page.getByLabel("Port").blur();
      if (value === "100") await page.getByRole("alert").getByText(/99/).tap();
    }
    await page.getByRole("switch", { name: "Loud" }).tap();
    await page.getByRole("checkbox", { name: "shop" }).tap();
    await see(/off in shop/);
    await until(async () => (await shown()).settings.map(({ value }) => value).join() === "42,true");
    await shot("plugin");
    await page.getByRole("switch", { name: "flags" }).tap();
    await until(async () => (await shown()).group === "off");
  });

  await t.test("turns Away mode on, shows it everywhere, and sums it up", async () => {
    await page.goto(`${url}/#/away`);
    await page.getByLabel("Command to allow").fill("touch away");
    await press("Add");
    await page.getByRole("alert").tap();
    await shot("away-off");
    await press("2 Hours");
    await w.wait(await w.run(bash("touch away")));
    await see("1 command allowed");
    await page.getByRole("link", { name: /^Allowed.*touch away/ }).waitFor();
    await shot("away");
    await follow("Agents");
    await page.getByRole("status").getByText(/Away until/).tap();
    await press("Turn Off");
    await until(async () => !(await w.json("away", "status")).on);
  });

  await t.test("opens without the PC, and is right again when it is back", async () => {
    await page.goto(`${url}/#/agents/${id}`);
    await see("Noted");
    await w.killEngine();
    await see("Cannot reach the PC");
    await w.serve();
    await w.ok("say", id, say("Back again"));
    await page.locator(".reply").getByText("Back again").waitFor();
    assert.equal(await page.locator(".reply").getByText("Noted").count(), 1);
    await w.killEngine("SIGTERM");
    await page.reload();
    await see("Cannot reach the PC");
    await w.serve();
    await page.locator(".reply").getByText("Back again").waitFor();
  });

  await t.test("lets no link name another server", async () => {
    await page.goto(`${url}/?server=http://127.0.0.1:9&gatewayUrl=ws://127.0.0.1:9#server=http://127.0.0.1:9`);
    await see("Wave 3");
    assert.deepEqual(elsewhere, []);
  });

  await t.test("pairs by link though it still holds a token that was revoked", async () => {
    await page.goto("about:blank");
    await w.ok("phone", "revoke", (await w.json("phone", "list"))[0].id);
    await pairPage(w, page);
    await see("Wave 3");
  });

  await t.test("is cut off when it is revoked, and pairs again by a typed code", async () => {
    await w.ok("phone", "revoke", (await w.json("phone", "list"))[0].id);
    await see("Pair With ratchet");
    assert.equal(await page.evaluate(() => localStorage.length), 0);
    await shot("pair");
    const { code } = await w.json("phone", "pair");
    await page.getByLabel("Code").fill("UUUU");
    await press("Pair");
    await see("That is not the code");
    await page.getByLabel("Code").fill(code.toLowerCase());
    await press("Pair");
    await w.ok("phone", "confirm", "--yes");
    await follow(/More/);
    await press("Unpair…");
    await press("Unpair");
    await see("Pair With ratchet");
    assert.deepEqual(await w.json("phone", "list"), []);
    assert.deepEqual(page.faults, []);
  });
});
