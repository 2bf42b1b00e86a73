import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { makeSparse, MiB, serveCapped, tryEdges } from "../../e2e/limits/support.mjs";
import { keeperOf, logPath } from "../../support/agents.mjs";
import { readLines } from "../../support/plugins.mjs";
import { execute } from "../../support/process.mjs";
import { claudeProgram, say, until, world, writeFiles } from "../../support/world.mjs";

const PNG = Buffer.from("\x89PNG\r\n\x1a\n", "latin1");

test("the limits of a new agent", async (t) => {
  const w = await world(t);
  await serveCapped(w, { mebibytes: 1200 });
  const run = (...words) => ["run", "--repo", w.repo, ...words];
  const image = (size) => `--image=${makeSparse(w.top, `${size}.png`, size, PNG)}/${size}.png`;
  t.afterEach(async () => {
    for (const { id } of await w.json("agents")) await w.ok("archive", id);
  });

  await tryEdges(t, w, [
    ["a prompt", 8 * MiB, /8\.0\sMiB/, (n) => run("-", { input: "a".repeat(n) })],
    ["images", 20, /at most 20 images/, (n) => run(...Array(n).fill(image(100)), "Hello")],
    ["an image", 10 * MiB, /limit of 10\.0\sMiB/, (n) => run(image(n), "Hello")],
    ["all images, with the prompt that is longest as JSON", 40 * MiB, /40 MiB in all/, (n) => run(...Array(4).fill(image(9 * MiB)), image(n - 36 * MiB), "-", { input: `a${"\x01".repeat(8 * MiB - 1)}` })],
    ["folders outside git", 20_000, /more than 20,000 folders/, (n) => {
      for (let i = 0; i < n; i++) fs.mkdirSync(`${w.top}/plain-${n}/${i}`, { recursive: true });
      return ["run", "--repo", `${w.top}/plain-${n}`, "Hello"];
    }],
  ]);
});

// A world whose Claude Code first runs `lines` in a shell, whose output is then its own.
async function worldWithPrelude(t, lines) {
  const w = await world(t);
  writeFiles(w.bin, { claude: `#!/bin/sh\ncase "$*" in *stream-json*) cd ${w.top}; ${lines}; cd "$OLDPWD";; esac\nexec ${claudeProgram} "$@"\n` });
  w.env.RATCHET_CLAUDE = `${w.bin}/claude`;
  await serveCapped(w, { mebibytes: 2500, seconds: 200 });
  return w;
}

test("a line of Claude Code's output is read up to 256 MiB, and a longer one is skipped", async (t) => {
  const w = await worldWithPrelude(t, "cat line");
  const reply = (text) => JSON.stringify({ type: "assistant", message: { content: [{ type: "text", text }] } });
  for (const [size, isRead] of [[256 * MiB, true], [257 * MiB, false]]) {
    writeFiles(w.top, { line: `${reply("The long one".padEnd(size - reply("").length, "!"))}\n` });
    const { id, outcome, activity } = await w.wait(await w.run(say("The next one")));
    assert.deepEqual([outcome, activity], ["ok", "The next one"]);
    assert.equal((await w.ok("log", id)).includes("The long one"), isRead);
  }
});

test("on a full disk, 256 MiB of output are held, and then the agent waits", async (t) => {
  const w = await worldWithPrelude(t, "until test -e go; do sleep 0.1; done; for n in $(seq 300); do cat line; echo >> printed; done");
  writeFiles(w.top, { line: `${'{"type":"filler"}'.padEnd(MiB - 1)}\n` });
  const id = await w.run(say("After all"));
  const { pid } = await until(() => keeperOf(w, id));
  const printed = () => readLines(`${w.top}/printed`).length;
  await execute("prlimit", [`--pid=${pid}`, "--fsize=1:"]);
  writeFiles(w.top, { go: "" });
  await until(() => printed() >= 256);
  for (let look = 0; look < 20; look++) assert.match((await w.json("show", id)).activity, /held until it can be saved/);
  assert.ok(printed() <= 257, String(printed()));
  await execute("prlimit", [`--pid=${pid}`, "--fsize=unlimited:"]);
  assert.equal((await w.wait(id)).activity, "After all");
  assert.ok(fs.statSync(logPath(w, id)).size > 300 * MiB);
});

test("agents start without the variables of a login shell that takes more than 5 seconds", async (t) => {
  const w = await worldWithPrelude(t, 'echo "${FROM_PROFILE-none}" >> seen');
  for (const last of ["true", "sleep 600"]) {
    writeFiles(w.home, { ".profile": `export FROM_PROFILE=profile\n${last}\n` });
    await w.killEngine("SIGTERM");
    await w.serve({ env: { INVOCATION_ID: "a service" } });
    assert.equal((await w.wait(await w.run("Hello"))).outcome, "ok");
  }
  assert.deepEqual(readLines(`${w.top}/seen`), ["profile", "none"]);
});
