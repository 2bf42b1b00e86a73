// The sections of a plugin's detail.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { allowAll } from "../../support/agents.mjs";
import { freePort } from "../../support/plugins.mjs";
import { bash, say, until, world } from "../../support/world.mjs";
import { answer, DIALOG, inDialog, inRow, keepsAwake, labels, openPage, pick, place, placeAllowed, setsEnv, untilUnder } from "./page.mjs";

const tuned = {
  ...setsEnv({ TUNED: "port=${settings.port} token=${settings.token}", FLAG: { if: "stats", then: "on", else: "off" } }),
  settings: {
    port: { type: "number", label: "Port <b>&</b>", default: 8787, min: 1024, max: 65535 },
    token: { type: "string", label: "API token", sensitive: true, required: true },
    stats: { type: "boolean", label: "Send <usage>", default: false },
  },
};
const helper = (fields) => ({ permissions: ["helper.run"], helper: fields });

test("a plugin's detail", async (t) => {
  const w = await world(t);
  const ui = await openPage(w, { width: 1240, height: 900 });
  const stored = () => fs.readFileSync(`${w.ratchetHome}/settings.json`, "utf8");
  const agentSees = async () => {
    await allowAll(w, await w.run(bash('echo "[$TUNED $FLAG]"')));
    return JSON.stringify(w.requests.at(-1).body.messages.findLast(({ role }) => role === "user"));
  };
  const typeInto = async (name, text) => {
    await ui.click({ role: "text", name });
    await ui.key("ctrl+a");
    await ui.type(text);
  };

  await placeAllowed(w, "tuned", tuned);
  await placeAllowed(w, "awake", keepsAwake);

  await t.test("Enter on a row leads into its detail, and a second Enter switches nothing", async () => {
    await pick(ui, "tuned");
    await pick(ui, "awake");
    await ui.key("Return", "Return");
    await until(async () => {
      await ui.key("Tab");
      return (await ui.states({ role: "push button", name: "Show All" })).includes("focused");
    });
    await ui.find({ role: "label", name: "About awake" });
    await untilUnder(ui, "awake", "On");
  });
  await pick(ui, "tuned");

  await t.test("a number outside its limits is refused, and a field saves when it is left", async () => {
    assert.equal(await ui.text("Port <b>&</b>"), "8787");
    await ui.find("1024 to 65535");
    await typeInto("Port <b>&</b>", "80");
    await ui.key("Tab");
    const fault = await ui.find({ role: "label", name: /^Port.*1024.*65535/ });
    assert.equal(await ui.text("Port <b>&</b>"), "80");
    await typeInto("Port <b>&</b>", "4242");
    await ui.key("Tab");
    await ui.gone(fault.name);
    await until(() => stored().includes("4242"));
  });

  await t.test("a secret shows set, and never its value", async () => {
    await ui.find("required");
    await typeInto("API token", "hunter2");
    await ui.key("Return");
    await ui.find({ role: "label", name: /^set\b/ });
    await until(async () => (await ui.text("API token")) === "");
    assert.doesNotMatch((await ui.dump()) + stored(), /hunter2/);
  });

  await t.test("leaving the plugin saves its field, a switch saves at once, and an agent gets all three", async () => {
    await ui.press({ role: "check box", name: "Send <usage>" });
    await typeInto("Port <b>&</b>", "5151");
    await pick(ui, "awake");
    assert.deepEqual(await ui.all("Order at Launch"), []);
    await pick(ui, "tuned");
    assert.equal(await ui.text("API token"), "");
    assert.match(await agentSees(), /\[port=5151 token=hunter2 on\]/);
  });

  await t.test("a tick turns it off in one project", async () => {
    await ui.find("On everywhere except the ones you tick");
    await ui.click({ role: "label", name: "shop" });
    await ui.find(inRow("tuned", /off in shop/));
    assert.match(await agentSees(), /\[ \]/);
    await ui.click({ role: "label", name: "shop" });
    await ui.gone(/off in shop/);
  });

  await t.test("Clear drops a secret", async () => {
    await ui.press("Clear");
    await ui.find("required");
    await w.ok("plugin", "set", "tuned", "token", "again");
    await ui.find({ role: "label", name: /^set\b/ });
  });

  await t.test("Move up and Move down change who wins, which both rows say", async () => {
    await placeAllowed(w, "zed", setsEnv({ FLAG: "mine" }));
    await ui.find("Order at Launch");
    await ui.find("Applies 1st of 2 plugins that change how agents start");
    await ui.find(inRow("tuned", /FLAG is replaced by zed, which comes later/));
    await ui.find(inRow("zed", /FLAG/));
    assert.ok(!(await ui.states({ role: "push button", name: "Move Up" })).includes("sensitive"));
    await ui.press("Move Down");
    await ui.find("Applies 2nd of 2 plugins that change how agents start");
    await ui.find(inRow("zed", /FLAG is replaced by tuned, which comes later/));
    await ui.press("Move Up");
    await ui.find("Applies 1st of 2 plugins that change how agents start");
    for (const name of ["tuned", "zed"]) await w.ok("plugin", "remove", name, "--yes");
  });

  await t.test("the row says when it holds the PC awake", async () => {
    w.spawn("/usr/bin/python3", ["-m", "dbusmock", "--system", "--template", "logind"]);
    assert.equal((await w.spawn("gdbus", ["wait", "--system", "org.freedesktop.login1"]).done).code, 0);
    const id = await w.run("@hold awake");
    await ui.find(inRow("awake", "Holding the PC awake · 1 agent working"));
    w.model.release("awake");
    await w.wait(id);
    await ui.gone(/^Holding/);
  });

  await t.test("Activity follows the last 5 lines of a helper, and Show all has 200", async () => {
    const port = await freePort();
    const program = `http.createServer((_, reply) => { for (let i = 1; i <= 300; i++) console.log("line", i); reply.end(); }).listen(${port})`;
    place(w, "proxy", helper({ command: ["node", "-e", program], ready: { url: `http://127.0.0.1:${port}/` } }));
    await ui.press(inRow("proxy", "Review"));
    await answer(ui, "Allow");
    await ui.find(inRow("proxy", `Helper ready on :${port}`));
    assert.equal((await ui.find({ role: "label", name: /line 300/ })).name.split("\n").length, 5);
    await ui.press("Show All");
    assert.equal((await ui.find({ role: "label", ...inDialog(/line 300/) })).name.split("\n").length, 200);
    await answer(ui, "Close");
  });

  await t.test("a missing helper program shows how to install it", async () => {
    await placeAllowed(w, "lacking", helper({ command: ["no-such-tool"], requires: { command: "no-such-tool", installHint: "get <it> && go" } }));
    await ui.press(inRow("lacking", "See Why"));
    await ui.find({ role: "label", name: "get <it> && go" });
    await ui.find("Copy Command");
  });

  await t.test("a helper that keeps exiting is a problem, and Show log says why", async () => {
    await placeAllowed(w, "crashing", helper({ command: ["sh", "-c", "echo out of $((6 * 7)) luck; exit 3"] }));
    await ui.find(inRow("crashing", /^Problem: the helper is not responding/));
    await ui.press(inRow("crashing", "See Why"));
    await ui.find("About crashing");
    await ui.press("Show Log");
    await ui.find(inDialog(/out of 42 luck/));
    await answer(ui, "Close");
  });

  await t.test("three failures turn it off, and its switch brings it back", async () => {
    const fail = (on) => ({ on, do: "run", command: ["false"] });
    await placeAllowed(w, "failing", { permissions: ["events", "run"], reactions: ["agent.started", "agent.working", "agent.finished"].map(fail) });
    await w.wait(await w.run(say("Hi")));
    await ui.find(inRow("failing", /^Turned off: failed 3 times.*\d\d:\d\d/));
    await ui.press(inRow("failing", "See Why"));
    await ui.press({ role: "check box", name: "failing" });
    await untilUnder(ui, "failing", "On");
    assert.deepEqual(await labels(ui, DIALOG), []);
  });
});

test("Right now lists the running agents that a plugin started", async (t) => {
  const w = await world(t);
  place(w, "lanes", { permissions: ["agent.start", "code"], main: "index.mjs" }, { "index.mjs": "export default () => {};\n" });
  await w.serve();
  const [id] = await Promise.all([w.run("@hold lane"), w.run("@hold other")]);
  await until(() => w.requests.length === 2);
  await w.killEngine("SIGTERM");
  const record = `${w.ratchetHome}/agents/${id}/agent.json`;
  fs.writeFileSync(record, JSON.stringify({ ...JSON.parse(fs.readFileSync(record)), plugin: "lanes", label: "wave 3 · lane <b>" }));

  const ui = await openPage(w);
  await pick(ui, "lanes");
  await ui.find("Right Now");
  await ui.find({ role: "list item", name: "wave 3 · lane <b>" });
  assert.deepEqual(await ui.all(/hold other/), []);
  w.model.release("lane");
  await ui.gone({ role: "list item", name: /wave 3/, within: { role: "panel", name: "lanes" } });
});
