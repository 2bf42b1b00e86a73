// The Phone sections of the window's Settings.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { openWindow } from "../../support/desktop.mjs";
import { until, world } from "../../support/world.mjs";
import { open, send, startNtfy, turnOn } from "./support.mjs";

test("the phone in Settings", async (t) => {
  const w = await world(t);
  const ntfy = await startNtfy(w);
  await w.serve();
  const url = await turnOn(w);
  const ui = await openWindow(w, { width: 900, height: 880 });
  const shot = (name) => process.env.SHOTS && ui.screenshot(`${process.env.SHOTS}/${name}.png`);
  await ui.key("ctrl+comma");
  await ui.find(`On at ${url}`);

  await t.test("pairs by QR code once the owner confirms, and revokes", async () => {
    await ui.press("Pair a Device…");
    await ui.find("QR code");
    const link = await until(async () => {
      await ui.screenshot(`${w.top}/qr.png`);
      return /^http\S+/.exec(execFileSync("sh", ["-c", `zbarimg --quiet --raw --nodbus ${w.top}/qr.png; true`], { encoding: "utf8" }))?.[0];
    });
    await shot("qr");
    const phone = await open(`${url}/pair`, { body: { code: link.split("#pair=")[1], name: "A & <b>" } });
    await ui.find((await until(() => phone.lines[0])).item.check);
    await shot("confirm");
    await ui.press("Pair");
    await phone.ended;
    const { token } = phone.lines.at(-1).result;
    await ui.find("A & <b>");
    assert.equal((await send(`${url}/api/agents.list`, { token })).statusCode, 200);
    await ui.press("Revoke");
    await ui.gone("A & <b>");
    assert.equal((await send(`${url}/api/agents.list`, { token })).statusCode, 401);
  });

  await t.test("turns a device away on Cancel", async () => {
    await ui.press("Pair a Device…");
    const { name: code } = await ui.find(/^\w{4}-\w{4}$/);
    const phone = await open(`${url}/pair`, { body: { code } });
    await ui.press("Cancel");
    await phone.ended;
    assert.match(phone.lines.at(-1).error.message, /not confirmed/);
  });

  await t.test("sends a test alert, and shows how it went", async () => {
    await w.ok("config", "set", "alerts.ntfy", ntfy.url);
    ntfy.statuses.push(403);
    await ui.press("Test");
    await ui.find(/^Failed on .*403/);
    await ui.press("Test");
    await ui.find(/^The server took the last alert/);
  });

  await t.test("closes the port with the switch", async () => {
    await ui.press({ role: "check box", within: { role: "list item", name: "Phone Page" } });
    await ui.find("Off · no port is open");
    await assert.rejects(send(url, { method: "GET" }), { code: "ECONNREFUSED" });
  });
});
