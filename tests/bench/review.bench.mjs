// Opening a review in the window, from the click to the first frame with a diff, against git alone.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startDisplay } from "../support/desktop.mjs";
import { build, descendants, execute, ratchetProgram, until } from "../support/process.mjs";
import { writeFiles } from "../support/world.mjs";
import { interleave, inWorld, longestStall, report, time } from "./harness.mjs";
import { CHANGED, changedFiles, makeLargeRepo } from "./large-repo.mjs";

const HUGE_LINES = 100_000;
const COLOURED_LINES = 9000;

// Those whose definitions take GtkSourceView the longest to read.
const LANGUAGES = ["tsx", "md", "php", "erb", "jl"];
const FIRST_ROW = ["850", "150"];
const QUIET_MS = 300;

// Processor time of a process and of the children that it has waited for, and its live children.
const activity = (pid) => [fs.readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 15),
  descendants(pid).length];

await inWorld(async (w) => {
  const repo = makeLargeRepo(w);
  const folder = `${w.top}/task`;
  w.git(repo, "worktree", "add", "--quiet", "-b", "task", folder);
  writeFiles(folder, changedFiles());
  await sleep(1100);
  w.git(folder, "commit", "--quiet", "--all", "--message=Change");
  await startDisplay(w);
  const window = w.spawn(ratchetProgram.replace("bin/ratchet", "libexec/ratchet/ratchet-window"), [], { env: { LD_PRELOAD: `${build}/tests/bench/libreview-probe.so` } });
  const run = (program, ...args) => execute(program, args, { cwd: folder, env: w.env });
  await run("xdotool", "search", "--sync", "--onlyvisible", "--pid", String(window.pid), "--all", "--name", "", "windowfocus", "--sync");
  await w.ok("repo", "add", repo);

  const settle = () => until(async () => {
    const [before] = activity(window.pid);
    await sleep(QUIET_MS);
    const [after, children] = activity(window.pid);
    return String(before) === String(after) && children === 0;
  });
  const press = (...keys) => run("xdotool", "key", ...keys).then(settle);
  const open = async () => {
    const seen = window.stdout.length;
    await run("xdotool", "mousemove", ...FIRST_ROW, "click", "1");
    await until(() => window.stdout.length > seen);
    await settle();
    return parseFloat(window.stdout.slice(seen));
  };
  const stall = async (name, action) => report(name, await longestStall(w, action), "ms", { limit: 50 });
  await settle();
  await press("alt+2");

  await stall("Longest stall: the first review", open);
  await stall("  from file to file, and to the last", () => press("--delay", "100", ...Array(10).fill("Down"), "End"));
  await stall("  closing it", () => press("alt+Left"));
  const figures = await interleave(7, {
    git: () => time(() => run("git", "diff", "--stat", "main")),
    ratchet: () => open().finally(() => press("alt+Left")),
  });
  report(`First screen of ${CHANGED} files in the window`, figures.ratchet, "ms", { floor: figures.git, ratio: 1.5 });

  const lines = (length) => Array.from({ length }, (_, i) => `const value${i} = ${i};\n`).join("");
  writeFiles(folder, { "huge.js": lines(HUGE_LINES) });
  writeFiles(folder, Object.fromEntries(LANGUAGES.map((suffix) => [`long.${suffix}`, lines(COLOURED_LINES)])));
  await stall(`Longest stall: a file of ${HUGE_LINES} lines`, open);
  await stall(`  on to ${COLOURED_LINES} lines in each of ${LANGUAGES.length} more languages`, async () => {
    for (let left = LANGUAGES.length; left > 0; left--) await press("Down");
  });
});
