// The plugin host: how soon a reaction follows, what plugins add to a launch, and a long list.
import fs from "node:fs";
import { install, installedPath, makePlugin } from "../support/plugins.mjs";
import { claudeProgram, say, script, tool, until } from "../support/world.mjs";
import { connect, interleave, inWorld, longestStall, now, percentile, report, time } from "./harness.mjs";
import { FILES, makeLargeRepo } from "./large-repo.mjs";

const alerting = { permissions: ["events", "alert"], reactions: [{ on: "agent.permission", do: "alert", text: "{agent} waits" }] };

await inWorld(async (w) => {
  const ROUNDS = 200;
  await w.serve();
  for (let n = 0; n < 10; n++) await install(w, { name: `alert-${n}`, ...alerting });
  const id = await w.run(script("@hold start", ...Array.from({ length: ROUNDS }, (_, n) => tool("Write", { file_path: `${n}.txt`, content: "x" }))));
  await until(() => w.requests.length);
  const log = `${w.ratchetHome}/agents/${id}/stream.jsonl`;
  const [events, answers] = [connect(w), connect(w)];
  const delays = [];
  events.send("engine.events");
  events.lines.on("line", (line) => {
    if (JSON.parse(line).item?.plugin !== "alert-9") return;
    // The prompt is the log's last line. A file's time can be up to 4 ms early, which counts against us.
    delays.push(now() - fs.statSync(log).mtimeMs);
    answers.send("agents.answer", { id, verdict: "deny" });
  });
  w.model.release("start");
  await until(() => delays.length === ROUNDS);
  report("Agent output to the reactions of 10 plugins, median", percentile(delays, 0.5), "ms");
  report("Agent output to the reactions of 10 plugins, p99", percentile(delays, 0.99), "ms", { limit: 20 });
  events.close();
  answers.close();
});

await inWorld(async (w) => {
  await w.serve();
  for (let n = 0; n < 10; n++) {
    const extras = n < 3;
    await install(w, {
      name: `plugin-${n}`, permissions: ["launch.env", "events", "card.note", "claude.extras"], launch: { env: { [`FLAG_${n}`]: "1" } },
      reactions: [{ on: "agent.started", do: "note", text: "on {branch}" }],
    }, extras ? { "claude/skills/s/SKILL.md": "---\ndescription: A skill\n---\nDo it." } : {});
  }
  const engine = connect(w);
  const untilAsked = async (begin) => {
    const [count, began] = [w.requests.length, now()];
    const end = begin();
    await until(() => w.requests.length > count);
    const figure = w.requests[count].time - began;
    await end;
    return figure;
  };
  for (const [files, folder] of [["1 file", w.repo], [`${FILES} files`, makeLargeRepo(w)]]) {
    const figures = await interleave(15, {
      hosted: async () => {
        const figure = await untilAsked(() => engine.send("agents.start", { folder, prompt: say("Hi.") }));
        await until(async () => (await w.json("agents")).every(({ live }) => !live));
        return figure;
      },
      alone: () => untilAsked(() => w.spawn(claudeProgram, ["-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose", "--permission-prompt-tool=stdio"], {
        cwd: folder, input: `${JSON.stringify({ type: "user", message: { role: "user", content: say("Hi.") } })}\n`,
      }).done),
    });
    report(`New task to first model request, 10 plugins, ${files}`, figures.hosted, "ms", { floor: figures.alone, ratio: 1.25 });
  }
  engine.close();
});

await inWorld(async (w) => {
  await w.serve();
  const names = Array.from({ length: 200 }, (_, n) => `plugin-${n}`);
  const stall = await longestStall(w, async () => {
    for (const name of names) await fs.promises.cp(makePlugin(w, { name, ...alerting }), installedPath(w, name), { recursive: true });
    for (let round = 0; round < 10; round++) await w.ok("plugin", "list");
  });
  report("200 plugins copied in and listed: longest stall", stall, "ms", { limit: 50 });
  for (const name of names) await w.ok("plugin", "allow", name, "--yes");
  await w.killEngine("SIGTERM");
  await w.serve();
  report("200 plugins on, started and listed: longest stall", await longestStall(w, () => w.ok("plugin", "list")), "ms", { limit: 50 });
  report("ratchet plugin list, 200 plugins", await time(() => w.ok("plugin", "list")), "ms");
});
