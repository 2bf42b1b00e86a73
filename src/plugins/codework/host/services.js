// The sandbox that plugins see: this PC, in the agent's folder.
import { Effect, Semaphore } from "effect";
import { spawn } from "node:child_process";
import { createReadStream, existsSync, realpathSync } from "node:fs";
import fs from "node:fs/promises";
import { constants } from "node:os";
import path from "node:path";
import { SandboxFileSystem, SandboxShell } from "./sdk/sandbox.js";

/** @import { Executed, ExecOptions, LineRange, SandboxIO } from "./sdk/sandbox.js" */

const MAX_OUTPUT = 64 << 20;

/** @param {string} cwd @returns {SandboxIO.Shell} */
export function makeShell(cwd) {
  /** @param {string} command @param {ReadonlyArray<string>} argv @param {ExecOptions} options @returns {Executed} */
  const run = (command, [program, ...args], options = {}) => Effect.callback((resume) => {
    const child = spawn(program, args, { cwd: path.resolve(cwd, options.cwd ?? ""), env: { ...process.env, ...options.env }, stdio: ["ignore", "pipe", "pipe"], detached: true });
    const fail = (/** @type {unknown} */ cause) => resume(Effect.fail(new SandboxShell.ShellError({ command, cause })));
    const endGroup = () => {
      try {
        if (child.pid) process.kill(-child.pid, "SIGKILL");
      } catch {
        // It has ended by itself.
      }
    };
    const output = { stdout: "", stderr: "" };
    for (const name of /** @type {const} */ (["stdout", "stderr"])) {
      child[name].setEncoding("utf8").on("data", (text) => {
        if ((output[name] += text).length <= MAX_OUTPUT) return;
        endGroup();
        fail("it printed more than 64 MiB");
      });
    }
    child.on("error", fail);
    child.on("close", (code, signal) => resume(Effect.succeed({ ...output, exitCode: signal ? 128 + constants.signals[signal] : Number(code) })));
    return Effect.sync(endGroup);
  });
  return {
    exec: (command, options) => run(command, ["bash", "-c", command], options),
    execArgv: (argv, options) => run(SandboxShell.quoteArgv(argv), argv, options),
  };
}

/** Holds no more of the file than it returns. @param {string} file @param {LineRange} range */
async function scanLines(file, { startLine, endLine = Infinity, maxBytes }) {
  const found = { lines: 0, totalLines: 0, totalBytes: 0, firstLineBytes: 0 };

  /** @type {Buffer[]} */
  const pieces = [];
  let [seenBytes, wholeBytes, isOpen] = [0, 0, false];
  const isWanted = () => found.totalLines >= startLine && found.totalLines < endLine;
  const endLineHere = () => {
    if (isWanted() && seenBytes <= maxBytes) [wholeBytes, found.lines] = [seenBytes, found.lines + 1];
    found.totalLines++;
  };
  for await (const chunk of createReadStream(file)) {
    found.totalBytes += chunk.length;
    for (let at = 0; at < chunk.length;) {
      const newline = chunk.indexOf(10, at);
      isOpen = newline < 0;
      const piece = chunk.subarray(at, isOpen ? chunk.length : newline + 1);
      if (found.totalLines === startLine) found.firstLineBytes += piece.length - Number(!isOpen);
      if (isWanted() && (seenBytes += piece.length) <= maxBytes) pieces.push(piece);
      if (!isOpen) endLineHere();
      at += piece.length;
    }
  }
  if (isOpen) endLineHere();
  return { ...found, text: Buffer.concat(pieces, wholeBytes).toString() };
}

/** @param {import("node:fs").Stats} info */
const toStat = (info) => ({ isFile: info.isFile(), isDirectory: info.isDirectory(), isSymbolicLink: info.isSymbolicLink(), size: info.size, mtime: info.mtime });

/** @param {string} cwd @returns {SandboxIO.FileSystem} */
export function makeFileSystem(cwd) {
  /** @type {Record<keyof SandboxIO.FileSystem, (file: string, ...rest: any[]) => Promise<unknown>>} */
  const methods = {
    readFile: (file) => fs.readFile(file, "utf8"),
    readFileBuffer: (file) => fs.readFile(file),
    readBytes: async (file, start, length) => Buffer.concat(length > 0 ? await createReadStream(file, { start, end: start + length - 1 }).toArray() : []),
    writeFile: (file, data) => fs.mkdir(path.dirname(file), { recursive: true }).then(() => fs.writeFile(file, data)),
    stat: (file) => fs.stat(file).then(toStat),
    lstat: (file) => fs.lstat(file).then(toStat),
    readdir: (file) => fs.readdir(file),
    exists: async (file) => existsSync(file),
    mkdir: async (file, options) => void (await fs.mkdir(file, options)),
    rm: (file, options) => fs.rm(file, options),
    realpath: (file) => fs.realpath(file),
    scanLines,
  };
  return /** @type {any} */ (Object.fromEntries(Object.entries(methods).map(([method, call]) => [
    method,
    (/** @type {string} */ file, /** @type {unknown[]} */ ...rest) => Effect.tryPromise({
      try: () => call(path.resolve(cwd, file), ...rest),
      catch: (cause) => new SandboxFileSystem.FileSystemError({ method, path: file, cause }),
    }),
  ])));
}

/** The real path that a file has, or will have once it is written. @param {string} file @returns {string} */
const realPathOf = (file) => (existsSync(file) ? realpathSync(file) : path.join(realPathOf(path.dirname(file)), path.basename(file)));

/** @param {string} cwd @returns {SandboxIO.Mutation} */
export function makeMutation(cwd) {
  /** @type {Map<string, Semaphore.Semaphore>} */
  const queues = new Map();
  return {
    withFile: (file, effect) => Effect.suspend(() => {
      const real = realPathOf(path.resolve(cwd, file));
      const queue = queues.get(real) ?? Semaphore.makeUnsafe(1);
      queues.set(real, queue);
      return queue.withPermits(1)(effect);
    }),
  };
}
