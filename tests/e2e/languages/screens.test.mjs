// The window and the phone page in German and Chinese.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openWindow } from "../../support/desktop.mjs";
import { bash, world } from "../../support/world.mjs";
import { openBrowser, turnOn } from "../phone/support.mjs";
import { speaking } from "./support.mjs";

const LANGUAGES = {
  de_DE: { wants: /^Möchte touch one ausführen/, allow: "Erlauben", pages: ["Haupt-Checkout", "Dieser PC", "Eigene Abläufe einbringen"] },
  zh_CN: { wants: /^想要运行 touch one/, allow: "允许", pages: ["主工作区", "此电脑", "引入您自己的工作流"] },
};

for (const [locale, words] of Object.entries(LANGUAGES)) {
  test(`the window speaks ${locale}, and fits in 360 pixels`, async (t) => {
    const w = await world(t, { env: await speaking(locale) });
    const ui = await openWindow(w, { width: 360 });
    const id = await w.run(bash("touch one"));
    await ui.click(words.wants);
    await ui.press(words.allow);
    await w.untilAgent(id, ({ outcome }) => outcome === "ok");
    for (const [index, text] of words.pages.entries()) {
      await ui.key(`alt+${index + 2}`);
      await ui.find(text);
      await ui.resize(360, 780);
    }
  });
}

test("the phone page speaks the engine's language", async (t) => {
  const w = await world(t, { env: await speaking("de_DE") });
  await w.serve();
  await turnOn(w);
  const page = await openBrowser(w);
  await page.goto((await w.json("phone", "pair")).link);
  await page.getByText("Bestätigen Sie am PC").waitFor();
  await w.ok("phone", "confirm", "--yes");
  await w.run(bash("touch one"));
  await page.getByRole("region", { name: "Braucht Sie" }).getByText("Möchte touch one ausführen").tap();
  await page.getByRole("button", { name: "Erlauben", exact: true }).waitFor();
  await page.evaluate(() => (location.hash = "#/away"));
  for (const name of ["1 Stunde", "2 Stunden"]) await page.getByRole("button", { name, exact: true }).waitFor();
  assert.equal(await page.locator("html").getAttribute("lang"), "de");
  assert.deepEqual(page.faults, []);
});
