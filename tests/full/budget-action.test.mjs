// The GitHub Action's two steps, where only GLib and json-glib can be found.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { lines, Repo } from "../e2e/budget/repo.mjs";
import { root } from "../support/process.mjs";
import { world, writeFiles } from "../support/world.mjs";

test("the action builds the command alone, and refuses growth", async (t) => {
  const w = await world(t);
  const repo = await Repo.withBudget(w);
  repo.write({ "b.py": lines(3) });
  writeFiles(w.bin, { "pkg-config": '#!/bin/sh\ncase "$*" in *gtk*|*adwaita*|*soup*|*git2*|*secret*) exit 1;; esac\nexec /usr/bin/pkg-config "$@"\n' });
  const env = { RUNNER_TEMP: w.top, BASE: "HEAD", DIRECTORY: repo.folder, ACCEPT_GRANTS: "true" };
  const install = await w.spawn(`${root}/integrations/github/install.sh`, [], { env }).done;
  assert.equal(install.code, 0, install.stdout + install.stderr);
  const step = fs.readFileSync(`${root}/action.yml`, "utf8").split("run: |")[1];
  const check = await w.spawn("bash", ["-ec", step], { env }).done;
  assert.match(check.stdout, /source is 103 lines/);
  assert.equal(check.code, 1);
});
