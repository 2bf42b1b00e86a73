// What plugins import as @codeworksh/plugin/sandbox. Effect finds a service by its key.
import { Context, Data } from "effect";

const service = (key) => Context.Service(`@codeworksh/plugin/sandbox/${key}`);
const quote = (word) => `'${word.replaceAll("'", "'\\''")}'`;

class ShellError extends Data.TaggedError("ShellError") {
  get message() {
    return `Cannot run ${this.command}: ${this.cause}`;
  }
}

class FileSystemError extends Data.TaggedError("SandboxFileSystemError") {
  get message() {
    return `${this.method} failed for ${this.path}: ${this.cause}`;
  }
}

export const SandboxIO = {
  Shell: service("shell"),
  FileSystem: service("filesystem/Service"),
  Current: service("io/Current"),
  Mutation: service("mutation/Service"),
};
export const SandboxShell = { Shell: SandboxIO.Shell, ShellError, quote, quoteArgv: (argv) => argv.map(quote).join(" ") };
export const SandboxFileSystem = { Service: SandboxIO.FileSystem, FileSystemError };
