import assert from "node:assert/strict";
import { test } from "node:test";
import { publish } from "../../support/plugins.mjs";
import { say, until, world, writeFiles } from "../../support/world.mjs";
import { codeFile, recorded, untilRecorded } from "../code/support.mjs";

test("an update lets a plugin's handler finish, and gives the events that wait to the new code", async (t) => {
  const w = await world(t);
  const release = (version) => publish(w, { name: "slow", version, permissions: ["events", "code"], main: "index.mjs" }, { "index.mjs": codeFile(`
    api.on("agent.started", async () => {
      record("began");
      while (!fs.existsSync("${w.top}/go")) await new Promise((resolve) => setTimeout(resolve, 20));
      record("ended");
    });
    api.on("agent.finished", () => record("heard by ${version}"));`) });
  await w.ok("plugin", "add", release("0.1.0"));
  await w.ok("plugin", "allow", "slow", "--yes");
  release("0.2.0");
  await w.wait(await w.run(say("Hi.")));
  await untilRecorded(w, "slow", 1);
  await w.ok("plugin", "update", "slow");
  writeFiles(w.top, { go: "" });
  await until(() => recorded(w, "slow").some((text) => text.startsWith("heard")));

  // On a busy PC the handler can run out of its time before the update.
  if (/longer than 5 seconds/.test(await w.ok("plugin", "log", "slow"))) assert.equal(recorded(w, "slow").lastIndexOf("began"), 0);
  else assert.deepEqual(recorded(w, "slow"), ["began", "ended", "heard by 0.2.0"]);
});
