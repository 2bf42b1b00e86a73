// A repo with a budget, and short ways to work in it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { writeFiles } from "../../support/world.mjs";

export const CONFIG = ".ratchet.json";
export const LOG = ".ratchet-grants.jsonl";

export const lines = (count, name = "x") => Array.from({ length: count }, (_, i) => `${name}${i} = 1\n`).join("");

export class Repo {
  static #made = 0;

  constructor(w, folder) {
    this.w = w;
    this.folder = folder;
  }

  static make(w, files) {
    return new Repo(w, w.makeRepo(`repo${Repo.#made++}`, files));
  }

  // By default: source 100/100 and tests 10/10, committed.
  static async withBudget(w, files = { "a.py": lines(100), "tests/t.py": lines(10) }, ...flags) {
    const repo = Repo.make(w, files);
    await repo.ok("init", ...flags);
    repo.commit();
    return repo;
  }

  at = (path) => new Repo(this.w, `${this.folder}/${path}`);
  write = (files) => writeFiles(this.folder, files);
  read = (path) => fs.readFileSync(`${this.folder}/${path}`, "utf8");
  remove = (path) => fs.rmSync(`${this.folder}/${path}`, { recursive: true });
  git = (...args) => this.w.git(this.folder, ...args);
  run = (args, options) => this.w.ratchet(["-C", this.folder, ...args], options);
  ok = (...args) => this.w.ok("-C", this.folder, ...args);
  fails = (code, pattern, ...args) => this.w.fails(code, pattern, "-C", this.folder, ...args);
  grant = (...args) => this.ok("grant", ...args, "--reason", "needed");

  get config() {
    return JSON.parse(this.read(CONFIG));
  }

  edit(change) {
    const { config } = this;
    change(config);
    this.write({ [CONFIG]: config });
  }

  commit() {
    this.git("add", "--all");
    this.git("commit", "--quiet", "--allow-empty", "--message=Work");
    return this.git("rev-parse", "HEAD");
  }

  async check(...flags) {
    const { code, stdout, stderr } = await this.run(["check", "--json", ...flags]);
    assert.ok(code < 2, stderr);
    const report = JSON.parse(stdout);
    assert.equal(code, report.ok ? 0 : 1);
    return report;
  }

  // Asserts the problems, each as "KIND TARGET".
  async expect(problems, ...flags) {
    const report = await this.check(...flags);
    assert.deepEqual(report.violations.map(({ kind, target }) => `${kind} ${target}`), problems);
    return report;
  }

  // The exit codes of the Stop hook and the meter.
  async hooks(options) {
    return [(await this.run(["check", "--hook"], options)).code, (await this.run(["budget", "--hook"], options)).code];
  }
}
