// CodeWork plugins: what they add to a launch, and to a tool call.
import assert from "node:assert/strict";
import fs from "node:fs";
import net from "node:net";
import { createInterface } from "node:readline";
import { installFile, source } from "../e2e/codework/support.mjs";
import { keepersOf } from "../support/process.mjs";
import { say, until, writeFiles } from "../support/world.mjs";
import { interleave, inWorld, median, now, percentile, report, time } from "./harness.mjs";

const names = ["one", "two", "three"];

async function installAll(w) {
  await w.serve();
  for (const name of names) await installFile(w, `${name}.ts`, source(`bench.tool.${name}`, `tools.add(simple("${name}", () => Effect.succeed("" as string), { promptSnippet: "Does nothing" }));`));
}

await inWorld(async (w) => {
  await installAll(w);
  const without = w.makeRepo("without");
  await w.ok("repo", "add", without);
  for (const name of names) await w.ok("plugin", "off", name, "--project", without);
  const untilAsked = (folder) => async () => {
    const [count, began] = [w.requests.length, now()];
    await w.run(say("Hi."), "--repo", folder);
    await until(() => w.requests.length > count && keepersOf(w.ratchetHome).length === 0);
    return w.requests[count].time - began;
  };
  const figures = await interleave(7, { with: untilAsked(w.repo), without: untilAsked(without) });
  report("New task to first model request, 3 CodeWork plugins", figures.with, "ms", { floor: figures.without, extra: 400 });
});

// In Claude Code's place stands a program that only waits, so that the host's connection is free.
await inWorld(async (w) => {
  w.env.RATCHET_CLAUDE = `${writeFiles(w.bin, { waits: "#!/bin/sh\nexec sleep 600\n" })}/waits`;
  await installAll(w);
  const folder = `${w.ratchetHome}/agents/${await w.run(say("Hi."))}`;
  const file = await until(() => fs.existsSync(`${folder}/launch-settings.json`) && fs.readdirSync(folder).find((name) => /^codework.*socket$/.test(name)));
  const socket = net.connect(`${folder}/${file}`);
  const replies = createInterface({ input: socket })[Symbol.asyncIterator]();
  const delays = [];
  for (let id = 0; id < 300; id++) {
    delays.push(await time(async () => {
      socket.write(`${JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name: "one", arguments: {} } })}\n`);
      assert.equal(JSON.parse((await replies.next()).value).result.isError, false);
    }));
  }
  socket.destroy();
  report("A call of a CodeWork tool that does nothing, median", median(delays), "ms", { limit: 5 });
  report("A call of a CodeWork tool that does nothing, p95", percentile(delays, 0.95), "ms");
});
