// Code plugins: how soon a handler runs, and what loading one costs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { installCode, untilRecorded } from "../e2e/code/support.mjs";
import { install } from "../support/plugins.mjs";
import { descendants } from "../support/process.mjs";
import { script, tool, until } from "../support/world.mjs";
import { connect, interleave, inWorld, now, percentile, report } from "./harness.mjs";

const NOW = "performance.timeOrigin + performance.now()";

await inWorld(async (w) => {
  const ROUNDS = 200;
  const names = Array.from({ length: 9 }, (_, n) => `quick-${n}`);
  await w.serve();
  await installCode(w, "stuck", ["events"], `api.on("agent.permission", () => { for (;;); });`);
  for (const name of names) await installCode(w, name, ["events"], `api.on("agent.permission", () => record(${NOW}));`);
  const id = await w.run(script("@hold start", ...Array.from({ length: ROUNDS }, (_, n) => tool("Write", { file_path: `${n}.txt`, content: "x" }))));
  await until(() => w.requests.length);
  const engine = connect(w);
  const delays = [];
  w.model.release("start");
  for (let round = 0; round < ROUNDS; round++) {
    const heard = await Promise.all(names.map(async (name) => (await untilRecorded(w, name, round + 1))[round]));

    // The prompt is the log's last line. A file's time can be up to 4 ms early, which counts against us.
    delays.push(Math.max(...heard) - fs.statSync(`${w.ratchetHome}/agents/${id}/stream.jsonl`).mtimeMs);
    engine.send("agents.answer", { id, verdict: "deny" });
  }
  engine.close();
  report("Agent output to the last of 9 handlers, 1 stuck, median", percentile(delays, 0.5), "ms");
  report("Agent output to the last of 9 handlers, 1 stuck, p99", percentile(delays, 0.99), "ms", { limit: 20 });
});

await inWorld(async (w) => {
  const countNodes = () => descendants(w.engine.pid).filter(({ argv }) => argv[0]?.endsWith("/node")).length;
  await w.serve();
  // It imports nothing before it has read the clock, since that would be the plugin's own time.
  await install(w, { name: "plain", permissions: ["code"], main: "index.mjs" }, { "index.mjs": `export default async function (api) {
    const time = ${NOW};
    (await import("node:fs")).appendFileSync(api.dataDir + "/record", time + "\\n");
  }` });
  await untilRecorded(w, "plain", 1);
  await w.ok("plugin", "off", "plain");
  const engine = connect(w);
  let loads = 1;
  const figures = await interleave(40, {
    hosted: async () => {
      const began = now();
      engine.send("plugins.switch", { name: "plain", on: true });
      const figure = (await untilRecorded(w, "plain", ++loads)).at(-1) - began;
      await w.ok("plugin", "off", "plain");
      await until(() => countNodes() === 0);
      return figure;
    },
    bare: async () => {
      const began = now();
      await once(spawn(process.execPath, ["-e", "0"], { env: w.env, stdio: "ignore" }), "exit");
      return now() - began;
    },
  });
  engine.close();
  report("Switching a code plugin on, until its code runs", figures.hosted, "ms", { floor: figures.bare, ratio: 1.5 });
  report("Node processes with no code plugin on", countNodes(), "", { limit: 0 });
});
