// Builds against conda-forge's GTK and libadwaita, and leaves a picture of each page in
// _build/newest-gtk. It needs micromamba.
import fs from "node:fs";
import { test } from "node:test";
import { stage } from "../demo/story.mjs";
import { openWindow } from "../support/desktop.mjs";
import { root } from "../support/process.mjs";
import { world } from "../support/world.mjs";
import { tool } from "./tools.mjs";

const PACKAGES = ["gtk4", "libadwaita", "gtksourceview", "json-glib", "libsoup", "libsecret", "libgit2", "libarchive", "gnutls", "yaml", "zlib", "expat"];

test("ratchet builds without warnings on the newest GTK, and each page opens", async (t) => {
  const folder = `${root}/_build/newest-gtk`;
  const libraries = `${folder}/libraries`;
  if (!fs.existsSync(libraries)) await tool({}, "micromamba", "create", "--yes", "--prefix", libraries, "--channel", "conda-forge", ...PACKAGES);

  // What conda-forge lacks is found on the system, after it.
  const env = { ...process.env, PKG_CONFIG_PATH: `${libraries}/lib/pkgconfig:${libraries}/share/pkgconfig`, LDFLAGS: `-Wl,-rpath,${libraries}/lib` };
  if (!fs.existsSync(`${folder}/build`)) await tool({ env }, "meson", "setup", "--werror", "--buildtype=debug", "-Dcodework=disabled", `--prefix=${folder}/prefix`, `${folder}/build`, root);
  await tool({ env }, "meson", "install", "-C", `${folder}/build`);

  const w = await world(t, { env: { XDG_DATA_DIRS: `${libraries}/share:/usr/share`, FONTCONFIG_FILE: "/etc/fonts/fonts.conf" } });
  w.program = `${folder}/prefix/bin/ratchet`;
  await stage(w);
  const ui = await openWindow(w);
  await ui.click(/^Wants to run node/);
  await ui.find("Allow");
  for (const [index, [page, sign]] of [["agents", "Allow"], ["worktrees", "shop"], ["machine", "Memory"], ["plugins", "ready-for-review"], ["settings", "Notifications"]].entries()) {
    await ui.key(`alt+${index + 1}`);
    await ui.find(sign);
    await ui.screenshot(`${folder}/${page}.png`);
  }
});
