// Notifications, under real dunst.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { bash, say, script, tool, until, world } from "../../support/world.mjs";
import { startDunst, startInBackground } from "./peers.mjs";

const hour = (offset) => `${(new Date().getUTCHours() + 24 + offset) % 24}:00`;

test("notifications", async (t) => {
  const w = await world(t, { env: { TZ: "UTC" } });
  let dunst = await startDunst(w);
  let app = await startInBackground(w);

  await t.test("show a command exactly, and Allow runs it", async () => {
    const command = "cat <README.md >out_1 && echo '<b>&amp;' >>out_1";
    const id = await w.run(script(bash(command), say("All copied.")), "--label", "Copy <i>it</i>");
    const asked = await dunst.next();
    assert.equal(asked.title, "Copy <i>it</i> · shop");
    assert.equal(asked.body, "Wants to run a command:\ncat &lt;README.md &gt;out_1 &amp;&amp; echo '&lt;b&gt;&amp;amp;' &gt;&gt;out_1");
    assert.deepEqual(asked.buttons, ["Allow", "Deny", "Open"]);
    await dunst.press("Allow");
    assert.equal((await dunst.next()).body, "Finished: All copied.");
    assert.equal(fs.readFileSync(`${w.repo}/out_1`, "utf8"), "# Shop\n<b>&amp;\n");
    await w.ok("archive", id);
    await dunst.shows(0);
  });

  await t.test("offer no yes for what they cannot show whole, and follow answers from anywhere", async () => {
    const id = await w.run(script(
      bash("touch one\ntouch two"), tool("Write", { file_path: "new.txt", content: "x" }),
      tool("AskUserQuestion", { questions: [{ question: "Which one?", header: "Pick", multiSelect: false, options: [{ label: "A", description: "a" }, { label: "B", description: "b" }] }] }),
      "@fail 400"));
    assert.deepEqual((await dunst.next()).buttons, ["Deny", "Open", "Review"]);
    await dunst.press("Deny");
    const edit = await dunst.next();
    assert.deepEqual([edit.body, edit.buttons], ["Wants to edit new.txt", ["Deny", "Open", "Review"]]);
    assert.ok(!fs.existsSync(`${w.repo}/one`));
    await w.ok("answer", id, "allow");
    const question = await dunst.next();
    assert.deepEqual([question.body, question.buttons], ["Asks: Which one?", ["Open"]]);
    await dunst.shows(1);
    await w.ok("answer", id, "--choice", "A");
    assert.match((await dunst.next()).body, /^Failed: .*400/);
    await dunst.shows(1);
    await w.ok("archive", id);
    await dunst.shows(0);
  });

  await t.test("keep to the switches, and hold a request until quiet hours end", async () => {
    const other = w.makeRepo("other");
    await w.fails(2, /either on or off/, "config", "set", "notify.finished", "maybe");
    await w.fails(2, /22:00-07:00/, "config", "set", "notify.quiet-hours", "25:00-3");
    await w.fails(2, /either on or off/, "repo", "set", other, "notify", "no");
    await w.ok("repo", "set", other, "notify", "off");
    await w.ok("config", "set", "notify.finished", "off");
    await w.ok("config", "set", "notify.quiet-hours", `${hour(-1)}-${hour(2)}`);
    const ids = await Promise.all([w.run(bash("touch held"), "--label", "Held"), w.run(bash("touch muted"), "--repo", other), w.run(say("Hello"))]);
    await Promise.all(ids.map((id) => w.wait(id)));
    const before = dunst.taken().length;
    await w.ok("config", "set", "notify.quiet-hours", "off");
    assert.equal((await dunst.next()).title, "Held · shop");
    assert.equal(dunst.taken().length, before + 1);
  });

  await t.test("come back with a new server, unescaped if it has no markup", async () => {
    await dunst.stop();
    dunst = await startDunst(w, { markup: "no" });
    assert.equal((await dunst.next()).title, "Held · shop");
    await dunst.press("Deny");
    await w.run(bash("cat <README.md >out_2"));
    assert.equal((await dunst.next()).body, "Wants to run a command:\ncat <README.md >out_2");
  });

  await t.test("go when ratchet quits, and return with it", async () => {
    await w.ok("quit");
    assert.equal((await app.done).code, 0, app.stderr);
    await dunst.shows(0);
    app = await startInBackground(w);
    assert.match((await dunst.next()).body, /out_2/);
  });

  await t.test("carry a plugin's question, and Approve answers it", async () => {
    const agents = await w.json("agents");
    for (const { id } of agents.filter(({ status }) => status === "waiting")) await w.ok("stop", id);
    await w.ok("quit");
    await app.done;
    const stored = `${w.ratchetHome}/plugin-asks.json`;
    fs.writeFileSync(stored, JSON.stringify({ format: 1, asks: [{ id: "k1", plugin: "lanes", agentId: agents[0].id, question: "3 lanes done — merge?" }] }));
    await startInBackground(w);
    const asked = await dunst.next();
    assert.deepEqual([asked.body, asked.buttons], ["lanes asks:\n3 lanes done — merge?", ["Approve", "Open", "Reject"]]);
    await dunst.press("Approve");
    await until(() => JSON.parse(fs.readFileSync(stored, "utf8")).asks[0].answer === "approve");
    assert.deepEqual(await w.json("asks"), []);
  });
});
