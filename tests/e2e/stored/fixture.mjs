// A stored home, with the repos that it speaks of, as one JSON file:
//   {"facts": {what a test cannot look up}, "files": {PATH: [LINE] | {"base64"} | null for a folder}}
import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createServer } from "node:net";
import { root } from "../../support/process.mjs";
import { until, World, writeFiles } from "../../support/world.mjs";

// Stored files hold absolute paths, and digests of them. So all runs on this PC take turns here.
const PLACE = "/tmp/ratchet-stored";

export const fixturePath = (number) => `${root}/tests/e2e/stored/home-${number}.json`;

// Starts at 1, and goes up with the version of any stored format. Caches do not count.
export function todaysNumber() {
  const versions = execFileSync("grep", ["-rhoP", "^#define \\w*FORMAT \\K\\d+$", "--include=*.[ch]", "--exclude=cache.c", `${root}/src`], { encoding: "utf8" });
  return versions.trim().split("\n").reduce((sum, version) => sum + Number(version) - 1, 1);
}

// An abstract socket is a lock that ends with its holder.
const tryLock = () => new Promise((resolve) => {
  const lock = createServer().on("error", () => resolve()).listen(`\0${PLACE}`, () => resolve(lock.unref()));
});

export async function createWorld() {
  const lock = await until(tryLock, `another run to leave ${PLACE}`);

  // Other users run these tests too.
  fs.mkdirSync(PLACE, { recursive: true });
  assert.ok(fs.lstatSync(PLACE).isDirectory(), `${PLACE} is a link`);
  if (fs.statSync(PLACE).uid === process.getuid()) fs.chmodSync(PLACE, 0o1777);
  fs.rmSync(`${PLACE}/world`, { recursive: true, force: true });
  fs.mkdirSync(`${PLACE}/world`, { mode: 0o700 });
  const w = await World.create({ top: `${PLACE}/world` });
  const close = w.close.bind(w);
  return Object.assign(w, { close: () => close().finally(() => lock.close()) });
}

export function pack(w, path) {
  if (fs.statSync(`${w.top}/${path}`).isDirectory()) {
    const names = fs.readdirSync(`${w.top}/${path}`, { withFileTypes: true }).filter((entry) => !entry.isSocket()).map(({ name }) => name).sort();
    return names.length === 0 ? { [path]: null } : Object.assign({}, ...names.map((name) => pack(w, `${path}/${name}`)));
  }
  const data = fs.readFileSync(`${w.top}/${path}`);
  return { [path]: isUtf8(data) && !data.includes(0) ? data.toString().split("\n") : { base64: data.toString("base64") } };
}

export function unpack(w, files) {
  for (const [path, content] of Object.entries(files)) {
    if (content === null) fs.mkdirSync(`${w.top}/${path}`, { recursive: true });
    else writeFiles(w.top, { [path]: content.base64 ? Buffer.from(content.base64, "base64") : content.join("\n") });
  }
}
