// Code plugins for a test's world.
import { install, readLines, untilLogged } from "../../support/plugins.mjs";
import { until } from "../../support/world.mjs";

// `body` is the inside of the default export. It has `api`, `fs`, and `record(value)`, which adds to `recorded()`.
export const codeFile = (body) => `import fs from "node:fs";
export default async function (api) {
  const record = (value) => fs.appendFileSync(api.dataDir + "/record", JSON.stringify(value) + "\\n");
${body}
}`;

export function addCode(w, name, permissions, body, more = {}) {
  return install(w, { name, permissions: [...permissions, "code"], main: "index.mjs", ...more }, { "index.mjs": codeFile(body) });
}

export const untilLoaded = (w, name) => untilLogged(w, name, /Its code is loaded/);

export async function installCode(w, name, ...rest) {
  await addCode(w, name, ...rest);
  await untilLoaded(w, name);
}

export const recorded = (w, name) => readLines(`${w.ratchetHome}/plugin-data/${name}/record`).map((line) => JSON.parse(line));

export async function untilRecorded(w, name, count) {
  await until(() => recorded(w, name).length >= count).catch(async () => {
    throw new Error(`${name} recorded only ${JSON.stringify(recorded(w, name))}\n${await w.ok("plugin", "log", name)}`);
  });
  return recorded(w, name);
}

export const untilAsked = (w, pattern) => until(async () => (await w.json("asks")).find(({ question }) => pattern.test(question)), `a question like ${pattern}`);

export const untilNoted = (w, id, pattern) => w.untilAgent(id, ({ notes }) => notes.some(({ text }) => pattern.test(text)));

export async function installShipped(w, name) {
  await w.ok("plugin", "add", name);
  await w.ok("plugin", "allow", name, "--yes");
  await untilLoaded(w, name);
}
