// Inputs for the fuzz targets that grow in one direction, in the ways most likely to cost more than
// their size. Each is [target, what grows, n => input]; at n = LARGE, none is far from 1 MiB.
import { execute, build, strictEnv } from "../support/process.mjs";
import { writeFiles } from "../support/world.mjs";

export const LARGE = 40_000;

const times = (n, make, between = "") => Array.from({ length: n }, (_, i) => make(i)).join(between);
const keyed = (n, value, stem = "k") => Object.fromEntries(Array.from({ length: n }, (_, i) => [stem + i, value]));
const print = (part) => (typeof part === "string" ? part : JSON.stringify(part));
const parts = (...all) => all.map(print).join("\n====\n");
const folder = (files) => parts(...Object.entries(files).map(([name, content]) => `${name}\n${print(content)}`));
const claude = (manifest, files) => folder({ ".claude-plugin/plugin.json": { name: "shop", ...manifest }, "commands/c.md": "", ...files });
const own = (manifest) => folder({ "ratchet-plugin.json": { name: "shop", version: "1", ...manifest } });
const frontMatter = (text) => `---\n${text}\n---\n`;
const budget = (more) => ({ groups: { source: { include: ["**"] } }, ...more });
const lines = (n, make) => times(n, (i) => `${JSON.stringify(make(i))}\n`);
const launched = '{"type":"ratchet","subtype":"launched"}\n';
const long = (n) => "x".repeat(Math.min(n / 2, 16_000));
const table = (rows) => `${"|a".repeat(120)}|\n${"|---".repeat(120)}|\n${"b\n".repeat(rows)}`;

export const shapes = [
  ["json", "nesting", (n) => `{"a":${"[".repeat(n * 10)}${"]".repeat(n * 10)}}`],
  ["json", "keys", (n) => JSON.stringify(keyed(n, 1))],
  ["json", "repeated keys", (n) => `{${times(n, (i) => `"k${i}":1,`)}${times(n, () => `"k${n - 1}":1`, ",")}}`],
  ["json", "escapes", (n) => `{"a":"${"\\u0000\\u001f\\ud800".repeat(n)}"}`],
  ["jsonc", "open comments", (n) => `[${"/*".repeat(n * 10)}`],
  ["display", "spaces", (n) => `${" ".repeat(n * 20)}a`],
  ["markdown", "a sparse table", (n) => table(n * 3)],
  ["markdown", "uses of a long link", (n) => `[r]: https://a.invalid/${"x".repeat(n)}\n\n${"[r] ".repeat(n)}`],
  ["markdown", "nested quotes and lists", (n) => `${"> - ".repeat(n)}a`],
  ["markdown", "open brackets", (n) => "[a](<".repeat(n)],
  ["markdown", "emphasis", (n) => `${"*a _".repeat(n)}b`],
  ["markdown", "backticks", (n) => times(n / 20, (i) => `${"`".repeat(1 + (i % 90))}a`)],
  ["diff", "changed lines", (n) => parts(times(n, (i) => `a ${i}\n`), times(n, (i) => `${i % 2 ? "a" : "b"} ${i}\n`))],
  ["diff", "shuffled lines", (n) => parts(times(n, (i) => `${i % 997}\n`), times(n, (i) => `${(i * i) % 997}\n`))],
  ["front-matter", "nesting", (n) => frontMatter(`description: ${"[".repeat(n * 10)}${"]".repeat(n * 10)}`)],
  ["front-matter", "aliases", (n) => frontMatter(`a0: &a0 x\n${times(n / 2, (i) => `a${i + 1}: &a${i + 1} [*a${i},*a${i}]\n`)}description: *a${n / 2}`)],
  ["front-matter", "repeated keys", (n) => frontMatter(times(n, (i) => `k${i}: 1\n`) + `k${n - 1}: 1\n`.repeat(n))],
  ["front-matter", "inline commands", (n) => " !`ls`".repeat(n)],
  ["placeholders", "names", (n) => times(n, (i) => `\${v${i}}`)],
  ["placeholders", "open braces", (n) => "${settings.".repeat(n)],
  ["guards", "a near miss", (n) => "CLAUDE_".repeat(n)],
  ["specs", "slashes", (n) => `${"/".repeat(n * 10)}a`],
  ["specs", "imports", (n) => "import 'a';".repeat(n)],
  ["plugin-ratchet", "uses of a long setting", (n) => own({
    permissions: ["launch.args"], settings: { a: { type: "string", label: "A", default: long(n) } }, launch: { args: ["--model", ...Array(n).fill("${settings.a}")] },
  })],
  ["plugin-claude", "faulty hooks", (n) => claude({ hooks: { Stop: [{ hooks: Array(n * 10).fill(0) }] } })],
  ["plugin-claude", "servers", (n) => claude({ mcpServers: keyed(n / 2, { command: "a" }) })],
  ["plugin-claude", "variables in a header", (n) => claude({ mcpServers: { a: { url: `https://a.invalid/${times(n, (i) => `\${v${i}}`)}` } } })],
  ["plugin-claude", "a matcher for many hooks", (n) => claude({ hooks: { Stop: [{ matcher: "x".repeat(n * 20), hooks: Array(n / 200).fill({ type: "command", command: "a" }) }] } })],
  ["plugin-claude", "uses of a long setting", (n) => claude({ userConfig: { a: { default: long(n) } } }, { "commands/c.md": "${user_config.a}".repeat(n) })],
  ["catalog", "entries", (n) => JSON.stringify({ plugins: Array.from({ length: n / 4 }, (_, i) => ({ name: `p${i}`, category: `c${i}`, source: { source: "github", repo: "o/r" } })) })],
  ["catalog", "accents", (n) => JSON.stringify({ plugins: [{ name: "a", tags: ["\u0301\u0316".repeat(n * 2)] }] })],
  ["trust", "front matter", (n) => folder({ ".claude/commands/a.md": frontMatter(`, ${" ".repeat(n * 10)}${"*a".repeat(n * 5)}`) })],
  ["trust", "variables", (n) => folder({ ".claude/settings.json": { env: keyed(n / 2, "a") } })],
  ["budget-config", "frozen files", (n) => JSON.stringify(budget({ file_ceilings: keyed(n, 500) }))],
  ["budget-config", "stars in a glob", (n) => JSON.stringify({ groups: { source: { include: ["**/".repeat(n * 5)] } } })],
  ["budget-merge", "frozen files", (n) => parts(...[500, 499, 498].map((limit) => budget({ file_ceilings: keyed(n / 2, limit) })))],
  ["budget-merge", "files that thaw", (n) => parts(...[n / 2, n / 2, 0].map((count, side) => budget({ slack: side, file_ceilings: keyed(count, 500) })))],
  ["budget-merge", "grants", (n) => parts("", lines(n / 4, (i) => ({ lines: i })), lines(n / 4, (i) => ({ lines: -i })))],
  ["budget-glob", "a path", (n) => `${"*é".repeat(20)}x\nx${"é".repeat(n / 20)}`],
  ["budget-count", "definitions", (n) => `${"a b c d ".repeat(30)}\n`.repeat(n / 10)],
  ["session", "messages", (n) => lines(n / 4, (i) => ({ type: "ratchet", subtype: "said", uuid: `u${i}` }))],
  ["session", "blocks", (n) => launched + lines(1, () => ({ type: "assistant", message: { content: Array(n / 2).fill({ text: "a" }) } }))],
  ["session", "a sparse table", (n) => launched + lines(n / 400, () => ({ type: "assistant", message: { content: [{ text: table(1700) }] } }))],
  ["transcript", "exits", (n) => lines(n / 2, () => ({ type: "ratchet", subtype: "exit" }))],
  ["keeper", "a line", (n) => `feed a\t${"x".repeat(n * 25)}\n`],
  ["processes", "children", (n) => times(n / 2, (i) => `2\t${i + 2}\t2\t5\t6\t7\tsh\n`)],
  ["git-repo", "changes", (n) => folder({
    "git rev-parse": "/r/.git\n/r/.git", "git worktree": "worktree /r|", "git diff-tree": times(n / 2, (i) => `:1 1 1 2 M|f${i}|`) + times(n / 2, (i) => `1\t2\tf${i}|`),
  })],
];

// Runs a target on an input, and ends it if it takes more than 30 seconds of CPU time or 1 GiB.
// Resolves to {code, stderr, seconds}.
export async function replay(scratch, target, input) {
  const env = { ...strictEnv(), PATH: "/usr/bin:/bin", TMPDIR: scratch, TIMEFORMAT: "%3U %3S", LC_ALL: "C.UTF-8" };

  // ASan's own strstr() reads all of its text each time.
  env.ASAN_OPTIONS += ":hard_rss_limit_mb=1024:quarantine_size_mb=16:intercept_strstr=0:detect_leaks=0:malloc_context_size=2";
  writeFiles(scratch, { input });
  const { code, stderr } = await execute("bash", ["--norc", "-c", 'ulimit -t 30; time "$@"', "-", `${build}/tests/fuzz/replay`, target, `${scratch}/input`], { env, timeout: 0 });
  const [user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { code, stderr, seconds: user + system };
}
