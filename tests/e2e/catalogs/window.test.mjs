// Browse, and the detail of a plugin from a catalog.
import assert from "node:assert/strict";
import test from "node:test";
import { readLines } from "../../support/plugins.mjs";
import { until, world, writeFiles } from "../../support/world.mjs";
import { answer, DIALOG, inDialog, lines, openPage, respond, WAITING } from "../plugins-page/page.mjs";
import { remoteFiles, startAuthServer } from "./auth-server.mjs";
import { largeMarketplace, pluginZip, skill, startStore, zip } from "./support.mjs";

const RESULTS = { role: "list", name: "Plugins in your catalogs" };
const ICON = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" rx="2" fill="#2a7"/></svg>';

// A browser that only notes the addresses that it is given, in the file returned.
function standInForBrowser(w) {
  writeFiles(w.bin, { browser: `#!/bin/sh\necho "$1" >> ${w.top}/opened\n` });
  writeFiles(w.home, {
    ".local/share/applications/browser.desktop": "[Desktop Entry]\nType=Application\nName=Browser\nExec=browser %u\n",
    ".config/mimeapps.list": "[Default Applications]\nx-scheme-handler/http=browser.desktop\nx-scheme-handler/https=browser.desktop\n",
  });
  return `${w.top}/opened`;
}

test("a plugin is found, installed, connected and tried in the window", async (t) => {
  const w = await world(t);
  const [store, { url, provider }] = [await startStore(w), await startAuthServer(w)];
  const opened = standInForBrowser(w);
  store.files["/icon.svg"] = ICON;
  store.publish("notes", zip(Object.entries({
    ...remoteFiles("notes", url, { oauthRequired: true }, { version: "1.0.0", author: { name: "Team <b>" }, license: "MIT" }),
    "details.json": { overview: { en: "Keeps notes & finds them." }, starterPrompts: [{ en: "List my <notes>" }], privacyPolicyUrl: "https://example.com/privacy" },
    "skills/jot/SKILL.md": skill("jot"),
    "skills/recall/SKILL.md": skill("recall"),
  }).map(([name, content]) => [`notes/${name}`, content])), { name: "Notes <i>", description: "Remembers things", category: "writing", icon: "./icon.svg" });
  store.publish("broken", pluginZip("broken"), { package: { url: "./packages/broken.zip", sha256: "0".repeat(64) } });
  const ui = await openPage(w, { width: 1240, height: 880 });
  const untilResults = (...names) => until(async () => String(await lines(ui, RESULTS)) === String(names), `the results ${names}`);

  await t.test("a catalog is added, after a mistake that is explained", async () => {
    await ui.press("Browse");
    await ui.press("Add a Catalog");
    await ui.setText("Link or Folder", `${store.site}/wrong.json`);
    await ui.press("Add");
    await ui.find(/status 404/);
    await ui.setText("Link or Folder", store.link);
    await ui.press("Add");
    await untilResults("Notes <i>", "broken");
    await until(() => store.hits.includes("/icon.svg"));
  });

  await t.test("typing and categories narrow a long list", async () => {
    await w.ok("catalog", "add", writeFiles(`${w.top}/large`, { "marketplace.json": largeMarketplace(100) }));
    await ui.find("102 plugins");
    await ui.press("Show More");
    await until(async () => (await lines(ui, RESULTS)).length >= 32);
    await ui.click({ role: "combo box" });
    await ui.find("Writing");
    await ui.key("End", "Return");
    await untilResults("Notes <i>");
    await ui.setText("Search plugins", "zzz");
    await ui.find("No Results Found");
    await ui.click({ role: "combo box" });
    await ui.find("Deploy");
    await ui.key("Home", "Return");
    await ui.setText("Search plugins", "broken");
    await untilResults("broken");
  });

  await t.test("Install says why it failed, or leads to the plugin", async () => {
    await ui.press("Install");
    await ui.find(/does not match the SHA-256/);
    await ui.key("Escape");
    await ui.gone(/does not match/);
    await ui.setText("Search plugins", "remembers");
    await untilResults("Notes <i>");
    await ui.press("Install");
    await ui.find(inDialog(WAITING));
    await ui.press("Open");
    await ui.gone(DIALOG);
    for (const name of ["Keeps notes & finds them.", "Team <b>", "MIT", "https://example.com/privacy"]) await ui.find({ role: "label", name });
    await w.ok("plugin", "allow", "notes", "--yes");
  });

  await t.test("one skill is switched off", async () => {
    await ui.press({ role: "check box", within: { role: "list item", name: "jot" } });
    await until(async () => String((await w.json("plugin", "show", "notes")).skillsOff) === "jot");
  });

  await t.test("Connect goes through the browser, and can be cancelled", async () => {
    await ui.press("Connect");
    await until(() => readLines(opened).length === 1);
    await answer(ui, "Cancel");
    await ui.press("Connect");
    await fetch(await until(() => readLines(opened)[1]));
    await ui.gone(DIALOG);
    await ui.press("Disconnect");
    await until(() => provider.issued.length === 1 && provider.tokens.size === 0);
  });

  await t.test("a server that takes no registration asks for the owner's client", async () => {
    provider.clientsStore.registerClient = () => Promise.reject(new Error("Closed"));
    await ui.press("Connect");
    await ui.find(inDialog("http://127.0.0.1:17621/callback"));
    await ui.find(inDialog("Client ID"));
    await answer(ui, "Cancel");
  });

  await t.test("Try now drafts a task", async () => {
    await ui.press("Try Now");
    assert.equal(await ui.text("Prompt"), "List my <notes>");
    await respond(ui, "Cancel");
    assert.deepEqual(await w.json("agents"), []);
  });
});
