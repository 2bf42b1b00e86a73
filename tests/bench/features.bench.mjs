// Every everyday action through each interface, in a small home and a large one. The window runs
// throughout, so that it reacts to all of them. Each line has an action's time, and the stall that
// it causes, which is what has a target.
import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { largeMarketplace } from "../e2e/catalogs/support.mjs";
import { installCode, untilRecorded } from "../e2e/code/support.mjs";
import { open, pair, send, turnOn } from "../e2e/phone/support.mjs";
import { finishedAgent, growHuge } from "../e2e/transcript/logs.mjs";
import { startDisplay } from "../support/desktop.mjs";
import { build, execute, ratchetProgram, until } from "../support/process.mjs";
import { say, writeFiles } from "../support/world.mjs";
import { interleave, inWorld, longestStall, median, report, time } from "./harness.mjs";
import { addPlugins, multiply } from "./load.mjs";

const homes = {
  small: { agents: 5, plugins: 3, logMiB: 0, files: 40, entries: 20 },
  large: { agents: 2000, plugins: 200, logMiB: 30, files: 4000, entries: 2000 },
};
const ROUNDS = 5;

async function furnish(w, { agents, plugins, logMiB, files, entries }) {
  const sources = (count, text) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`lib/m${n % 97}/f${n}.rs`, `fn f${n}() { ${text} }\n`.repeat(60)]));
  const repo = w.makeRepo("project", sources(files, "one()"));
  await w.ok("-C", repo, "init");
  w.git(repo, "add", "--all");
  w.git(repo, "commit", "--quiet", "--message=Budget");
  const { id, cwd } = await w.json("-C", repo, "run", "--worktree", "task", say("Changed it."));
  await w.untilAgent(id, ({ live, status }) => !live && status === "done");
  writeFiles(cwd, sources(files / 10, "two()"));
  await addPlugins(w, plugins);
  await w.ok("catalog", "add", writeFiles(`${w.top}/catalog`, { "marketplace.json": largeMarketplace(entries) }));
  const talker = await finishedAgent(w);
  multiply(w, talker.id, agents);
  if (logMiB > 0) growHuge(talker, logMiB);
  return { repo, changer: id, talker: talker.id };
}

const commands = ({ repo, talker }) => ({
  agents: ["agents"],
  "agents --json": ["agents", "--json"],
  show: ["show", talker],
  archive: [["archive", talker], ["archive", "--undo", talker]],
  "worktree list": ["-C", repo, "worktree", "list"],
  "worktree diff": ["-C", repo, "worktree", "diff", "task"],
  "worktree comment": ["-C", repo, "worktree", "comment", "task", "lib/m0/f0.rs:1", "Why?"],
  "plugin list": ["plugin", "list"],
  "plugin show": ["plugin", "show", "plugin-1"],
  "plugin off, on": [["plugin", "off", "plugin-1"], ["plugin", "on", "plugin-1"]],
  "plugin move": [["plugin", "move", "plugin-1", "up"], ["plugin", "move", "plugin-1", "down"]],
  "catalog search": ["catalog", "search", "security"],
  "repo list": ["repo", "list"],
  check: ["-C", repo, "check"],
  "away on, off": [["away", "on"], ["away", "off"]],
  asks: ["asks"],
  "config list": ["config", "list"],
});

const phoneCalls = ({ changer, talker }) => ({
  "agents.show": { id: talker },
  "agents.log": { id: talker, limit: 40 },
  "worktrees.diff": { id: changer },
  "plugins.review": { name: "plugin-1" },
  "plugins.log": { name: "plugin-1" },
  "projects.list": {},
  "away.log": {},
});

const windowKeys = {
  "the Worktrees page": ["alt+2"],
  "the Machine page": ["alt+3"],
  "the Plugins page": ["alt+4"],
  Settings: ["alt+5"],
  "back to Agents": ["alt+1"],
  "searching agents": ["ctrl+f", "l", "o", "n", "g"],
  "opening an agent": ["Return"],
  "New Task": ["ctrl+n"],
};

async function timeApi(w, agentId) {
  await installCode(w, "timer", ["events", "card.note", "run", "ask"], `
    const calls = {
      startedAgents: () => api.startedAgents(),
      note: (n) => (api.note("${agentId}", "Note " + n), api.startedAgents()),
      run: () => api.run(["true"]),
      ask: async (n) => api.withdraw(await api.ask({ agentId: "${agentId}", question: "Step " + n })),
    };
    const times = {};
    for (const [name, call] of Object.entries(calls)) {
      for (let n = 0; n < ${ROUNDS}; n++) {
        const began = performance.now();
        await call(n);
        (times[name] ??= []).push(performance.now() - began);
      }
    }
    record(times);`);
  return (await untilRecorded(w, "timer", 1))[0];
}

for (const [size, counts] of Object.entries(homes)) {
  await inWorld(async (w) => {
    const made = await furnish(w, counts);
    const stalled = (name, stall) => report(`${size}, ${name}: stall`, stall, "ms", { limit: 50 });
    const measure = async (name, action) => {
      let figures;
      const stall = await longestStall(w, async () => (figures = await interleave(ROUNDS, { action: () => time(action) })));
      stalled(`${name} (${figures.action.toFixed(1)} ms)`, stall);
    };
    await startDisplay(w);
    const window = w.spawn(`${build}/prefix/libexec/ratchet/ratchet-window`, []);
    const xdotool = (...args) => execute("xdotool", args, { env: w.env });
    await xdotool("search", "--sync", "--onlyvisible", "--pid", String(window.pid), "--all", "--name", "", "windowfocus", "--sync");
    await sleep(2000);

    for (const [name, keys] of Object.entries(windowKeys)) {
      stalled(`window, ${name}`, await longestStall(w, () => xdotool("key", "--delay", "80", ...keys).then(() => sleep(1200))));
    }
    for (const [name, words] of Object.entries(commands(made))) {
      await measure(`ratchet ${name}`, () => {
        for (const args of Array.isArray(words[0]) ? words : [words]) {
          const { status, stderr } = spawnSync(ratchetProgram, args, { env: w.env, stdio: ["ignore", "ignore", "pipe"] });
          if (status !== 0) throw new Error(`${args}: ${stderr}`);
        }
      });
    }

    const url = await turnOn(w);
    const token = await pair(w, url);
    await measure("phone, first screen", async () => {
      const stream = await open(`${url}/api/state.follow`, { token });
      await new Promise((resolve) => stream.on("data", (chunk) => chunk.includes("\n") && resolve()));
      stream.destroy();
    });
    for (const [operation, body] of Object.entries(phoneCalls(made))) {
      await measure(`phone, ${operation}`, async () => {
        const [{ error }] = (await send(`${url}/api/${operation}`, { token, body })).lines;
        if (error) throw new Error(`${operation}: ${error.message}`);
      });
    }

    let times;
    stalled("api, installing and all calls", await longestStall(w, async () => (times = await timeApi(w, made.talker))));
    for (const [name, values] of Object.entries(times)) report(`${size}, api.${name}`, median(values), "ms");
    window.kill();
    await until(() => window.exited);
  });
}
