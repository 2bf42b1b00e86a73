// A stored home, with the repos that it speaks of, as one JSON file:
//   {"facts": {what a test cannot look up}, "files": {PATH: [LINE] | {"base64"} | null for a folder}}
import { isUtf8 } from "node:buffer";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { root } from "../../support/process.mjs";
import { World, writeFiles } from "../../support/world.mjs";
import { mount } from "../faults/mounts.mjs";

// Stored files hold absolute paths, and digests of them. So each test mounts a disk of its own here.
const PLACE = "/tmp/ratchet-stored";

export const fixturePath = (number) => `${root}/tests/e2e/stored/home-${number}.json`;

// Starts at 1, and goes up with the version of any stored format. Caches do not count.
export function todaysNumber() {
  const versions = execFileSync("grep", ["-rhoP", "^#define \\w*FORMAT \\K\\d+$", "--include=*.[ch]", "--exclude=cache.c", `${root}/src`], { encoding: "utf8" });
  return versions.trim().split("\n").reduce((sum, version) => sum + Number(version) - 1, 1);
}

// Needs enterNamespaces().
export async function createWorld() {
  mount(PLACE, "--types", "tmpfs", "stored");
  fs.mkdirSync(`${PLACE}/world`);
  return World.create({ top: `${PLACE}/world` });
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
