// A test's whole environment: a scratch home and repo, the pinned Claude Code, a scripted model.
// Nothing of the machine's own Claude Code, or of its variables, gets in.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { execute, isAlive, keepersOf, PATIENCE_MS, ratchetProgram, root, start, strictEnv, until } from "./process.mjs";
import { startModel } from "./scripted-model.mjs";

export { until };

const libc = process.report.getReport().header.glibcVersionRuntime ? "" : "-musl";
export const claudePackage = `@anthropic-ai/claude-code-linux-${process.arch}${libc}`;

// TEST_CLAUDE names a folder into which npm has installed another version.
const claudeFolder = `${process.env.TEST_CLAUDE ?? `${root}/tests`}/node_modules/${claudePackage}`;
export const claudeProgram = `${claudeFolder}/claude`;
export const claudeVersion = JSON.parse(fs.readFileSync(`${claudeFolder}/package.json`, "utf8")).version;

// Steps of a prompt for the scripted model.
export const say = (text) => `@say ${text.replaceAll("\n", "\\n")}`;
export const tool = (name, input) => `@tool ${name} ${JSON.stringify(input)}`;
export const also = (name, input) => `@also ${name} ${JSON.stringify(input)}`;
export const bash = (command, more) => tool("Bash", { command, ...more });
export const script = (...steps) => steps.join("\n");

// In plan mode, Claude Code shows the plan file, whatever the call's input says.
export const plan = (text) => script(tool("Write", { file_path: "$PLAN", content: text }), tool("ExitPlanMode", {}));

// Writes {relative path: text, Buffer or JSON value}. Text that starts with #! can be run.
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const data = typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2);
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), data, { mode: String(data).startsWith("#!") ? 0o755 : 0o644 });
  }
  return folder;
}

// GLib can leak a GCancellableSource that is cancelled while another thread drops it. The stack has no
// frame to suppress by, so this matches a report of one such block, made by a library, and no more.
const LOST_SOURCE = /Direct leak of 120 byte\(s\) in 1 object.*\n.*calloc.*\n.* g_malloc0 .*\n\n[^]*: 168 byte\(s\) leaked in 2 allocation/;

export class World {
  program = ratchetProgram; // A test of another installation sets its own.
  #started = [];
  #cleanups = [];
  #repo;

  // `ratchetHome` is relative to the scratch folder, `top`, which is an empty one if it is given.
  static async create({ env = {}, ratchetHome = "home/.ratchet", top = fs.mkdtempSync(`${tmpdir()}/ratchet-`) } = {}) {
    const self = new World();
    self.top = fs.realpathSync(top);
    self.home = `${self.top}/home`;
    self.bin = `${self.top}/bin`;
    self.ratchetHome = path.join(self.top, ratchetHome);
    for (const folder of ["home", "bin", "tmp", "run", "reports"]) fs.mkdirSync(`${self.top}/${folder}`, { mode: 0o700 });
    fs.symlinkSync(process.execPath, `${self.bin}/node`);
    fs.symlinkSync(ratchetProgram, `${self.bin}/ratchet`);
    writeFiles(self.home, { ".gitconfig": "[user]\nname = Owner\nemail = owner@example.com\n[init]\ndefaultBranch = main\n" });
    self.model = await startModel();
    self.env = {
      ...strictEnv(`${self.top}/reports/report`),
      PATH: [self.bin, process.env.TEST_GIT, "/usr/bin", "/bin"].filter(Boolean).join(":"),
      HOME: self.home,
      SHELL: "/bin/bash",
      TMPDIR: `${self.top}/tmp`,
      XDG_RUNTIME_DIR: `${self.top}/run`,
      LC_ALL: "C.UTF-8",
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      DBUS_SYSTEM_BUS_ADDRESS: "disabled:",
      GIT_CONFIG_NOSYSTEM: "1",
      RATCHET_HOME: self.ratchetHome,
      RATCHET_CLAUDE: claudeProgram,
      ANTHROPIC_API_KEY: "dummy",
      ANTHROPIC_BASE_URL: self.model.url,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      ...env,
    };

    // On a busy PC Claude Code may run a command in a login shell, and /etc/profile resets PATH.
    writeFiles(self.home, { ".profile": `[ -z "$CLAUDECODE" ] || PATH='${self.env.PATH}'\n` });
    return self;
  }

  // A git repo with one commit, made on first use.
  get repo() {
    return (this.#repo ??= this.makeRepo("shop"));
  }

  git(folder, ...args) {
    return execFileSync("git", args, { cwd: folder, env: this.env, encoding: "utf8", stdio: "pipe" }).trimEnd();
  }

  makeRepo(name, files = { "README.md": "# Shop\n" }) {
    const folder = writeFiles(path.join(this.top, name), files);
    this.git(folder, "init", "--quiet");
    this.git(folder, "add", "--all");
    this.git(folder, "commit", "--quiet", "--message=Start");
    return folder;
  }

  // Starts a program in this world, which ends with it. A variable set to undefined is left out.
  spawn(program, args, { env, ...options } = {}) {
    const running = start(program, args, { cwd: this.top, ...options, env: { ...this.env, ...env } });
    this.#started.push(running);
    return running;
  }

  // Resolves to {code, stdout, stderr}.
  ratchet(args, { env, ...options } = {}) {
    return execute(this.program, args, { cwd: this.top, ...options, env: { ...this.env, ...env } });
  }

  async ok(...args) {
    const result = await this.ratchet(args);
    assert.equal(result.code, 0, `ratchet ${args.join(" ").slice(0, 200)}: ${result.stderr}`);
    return result.stdout;
  }

  async json(...args) {
    return JSON.parse(await this.ok(...args, "--json"));
  }

  // Asserts the exit code, and that stderr matches.
  async fails(code, pattern, ...args) {
    const result = await this.ratchet(args);
    assert.match(result.stderr, pattern);
    assert.equal(result.code, code, result.stderr);
    return result;
  }

  // Starts an engine, which `engine` then holds. Without one, the first command starts its own.
  async serve(options) {
    const engine = this.spawn(this.program, ["serve"], options);
    await until(() => /^ready/m.test(engine.stdout) || engine.exited);
    assert.ok(!engine.exited, engine.stderr);
    return (this.engine = engine);
  }

  async killEngine(signal = "SIGKILL") {
    this.engine.kill(signal);
    return this.engine.done;
  }

  // Starts an agent and resolves to its id.
  async run(prompt, ...flags) {
    return (await this.ok("run", ...(flags.includes("--repo") ? [] : ["--repo", this.repo]), ...flags, "--", prompt)).trim();
  }

  // Resolves to the agent once it is waiting or done.
  wait(id) {
    return this.json("wait", id, "--timeout", String(PATIENCE_MS / 1000 - 5));
  }

  // Resolves to the agent once `condition` holds for it.
  async untilAgent(id, condition) {
    let agent;
    await until(async () => condition((agent = await this.json("show", id)))).catch(() => {
      assert.fail(`Gave up waiting for ${condition}: ${JSON.stringify(agent)}`);
    });
    return agent;
  }

  // What Claude Code has asked the model for, as {time, url, headers, body}.
  get requests() {
    return this.model.requests.filter(({ url, body }) => /\/v1\/messages(\?|$)/.test(url) && body.tools?.length);
  }

  // Whether `text` stands anywhere in the newest request.
  modelSaw(text) {
    return JSON.stringify(this.requests.at(-1).body).includes(JSON.stringify(text).slice(1, -1));
  }

  // Runs after ratchet's programs have ended, newest first.
  onClose(cleanup) {
    this.#cleanups.unshift(cleanup);
  }

  // Ends all that was started, and fails if a sanitizer reported anything.
  async close() {
    await this.ratchet(["quit"]);
    for (const running of this.#started.reverse()) {
      running.kill("SIGTERM");
      const insist = setTimeout(() => running.kill("SIGKILL"), 20_000);
      await running.done;
      clearTimeout(insist);
    }
    await this.ratchet(["quit"]);
    const keepers = keepersOf(this.ratchetHome);
    for (const { pid } of keepers) {
      try {
        process.kill(pid, "SIGTERM");
      } catch (error) {
        if (error.code !== "ESRCH") throw error;
      }
    }
    await until(() => !keepers.some(({ pid }) => isAlive(pid)));
    for (const cleanup of this.#cleanups) await cleanup();
    this.model.close();
    const reports = fs.readdirSync(`${this.top}/reports`).map((name) => fs.readFileSync(`${this.top}/reports/${name}`, "utf8"));
    fs.rmSync(this.top, { recursive: true, force: true, maxRetries: 5 });
    const findings = reports.filter((report) => /ERROR|runtime error/.test(report) && !LOST_SOURCE.test(report));
    assert.ok(findings.length === 0, [...findings, ...this.#started.map(({ stderr }) => stderr)].join("\n"));
  }
}

// A world that closes with the test `t`.
export async function world(t, options) {
  const created = await World.create(options);
  t.after(() => created.close());
  return created;
}
