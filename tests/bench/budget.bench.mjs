// The size budget beside `git status` and, if it is in PATH, tokei. Figures are CPU time, children
// included. Each repo has the shape of a real one on which ratchet-size was timed beside those two,
// and `original` is how many times as long it took there.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { writeFiles } from "../support/world.mjs";
import { interleave, inWorld, report } from "./harness.mjs";

const shapes = [
  { files: 200, counted: 100, folders: 24, lines: 280, runs: 20, original: { status: 21.7, tokei: 3.7 } },
  { files: 2000, counted: 1600, folders: 257, lines: 480, runs: 8, original: { status: 21.3, tokei: 0.85 } },
  { files: 27_000, counted: 17_600, folders: 13_000, lines: 20, runs: 1, original: { status: 4.7, tokei: 1.46 } },
  { files: 50_000, counted: 47_500, folders: 2100, lines: 45, runs: 1, original: { status: 11.3, tokei: 1.2 } },
];
// tokei skims a file that has no string in it, which real code does not allow.
const sample = `def describe(order, style="short"):
    """Says what an order holds, in the 'style' that is asked for."""
    total = sum(item.price * item.count for item in order.items)  # In cents.

    return format_total(total, style)
`;
const tokei = process.env.PATH.split(":").map((folder) => `${folder}/tokei`).find((path) => fs.existsSync(path));

for (const { files, counted, folders, lines, runs, original } of shapes) {
  await inWorld(async (w) => {
    const text = sample.repeat(lines / 5);
    const folder = (n) => `${n % 3 ? "src" : "tests"}/part${n % 20}/module${n}`;
    const repo = w.makeRepo("repo");
    for (let i = 0; i < files; i++) writeFiles(repo, { [`${folder(i % folders)}/file${i}.${i < counted ? "py" : "txt"}`]: text });
    writeFiles(repo, { "edited.py": "", ".gitignore": "build/\n", "build/made.py": text });
    await w.ok("-C", repo, "init", "--slack=1000");
    w.git(repo, "add", "--all");
    w.git(repo, "commit", "--quiet", "--message=Code");

    const cpu = (command, before = ":") => () => {
      const script = `TIMEFORMAT='%3U %3S'; { time for ((i = 0; i < ${runs}; i++)); do ${before}; ${command} >/dev/null || exit; done; } 2>&1`;
      const [user, system] = execFileSync("bash", ["-c", script], { cwd: repo, env: w.env, encoding: "utf8" }).split(" ");
      return (Number(user) + Number(system)) * 1000 / runs;
    };
    const ms = await interleave(5, {
      status: cpu("git status --porcelain"),
      ...(tokei && { tokei: cpu(tokei) }),
      uncached: cpu("ratchet check --uncached"),
      cold: cpu("ratchet check", "rm -rf .git/ratchet-budget"),
      warm: cpu("ratchet check"),
      edit: cpu("ratchet budget --hook", "echo x >> edited.py"),
    });
    for (const yardstick of ["status", "tokei"].filter((name) => name in ms)) {
      const target = (speedup) => ({ floor: ms[yardstick], ratio: Number((original[yardstick] / speedup).toPrecision(2)) });
      const name = (what) => `Budget, ${files} files, ${what}, to ${yardstick}`;
      report(name("warm check"), ms.warm, "ms", target(10));
      report(name("meter after an edit"), ms.edit, "ms", target(10));
      report(name("uncached check"), ms.uncached, "ms", target(2.5));
      report(name("check that fills the cache"), ms.cold, "ms", { floor: ms[yardstick] });
    }
  });
}
