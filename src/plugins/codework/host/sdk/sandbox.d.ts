import type { Cause, Context, Effect } from "effect";

export interface Identity {
  id: string;
  driver: string;
  kind: string;
  cwd: string;
}

export interface ShellError extends Cause.YieldableError {
  _tag: "ShellError";
  command: string;
}

export interface FileSystemError extends Cause.YieldableError {
  _tag: "SandboxFileSystemError";
  method: string;
  path: string;
}

export interface ExecOptions {
  env?: Record<string, string>;
  cwd?: string;
}

export interface Stat {
  isFile: boolean;
  isDirectory: boolean;
  isSymbolicLink: boolean;
  size: number;
  mtime: Date;
}

export interface LineRange {
  startLine: number;
  endLine?: number;
  maxBytes: number;
}

export type Executed = Effect.Effect<{ stdout: string; stderr: string; exitCode: number }, ShellError>;
type Io<A> = Effect.Effect<A, FileSystemError>;

export namespace SandboxIO {
  interface Shell {
    exec(command: string, options?: ExecOptions): Executed;
    execArgv(argv: ReadonlyArray<string>, options?: ExecOptions): Executed;
  }
  interface FileSystem {
    readFile(path: string): Io<string>;
    readFileBuffer(path: string): Io<Uint8Array>;
    readBytes(path: string, offset: number, length: number): Io<Uint8Array>;
    writeFile(path: string, data: string | Uint8Array): Io<void>;
    stat(path: string): Io<Stat>;
    lstat(path: string): Io<Stat>;
    readdir(path: string): Io<string[]>;
    exists(path: string): Io<boolean>;
    mkdir(path: string, options?: { recursive?: boolean }): Io<void>;
    rm(path: string, options?: { recursive?: boolean; force?: boolean }): Io<void>;
    realpath(path: string): Io<string>;
    scanLines(path: string, range: LineRange): Io<{ text: string; lines: number; totalLines: number; totalBytes: number; firstLineBytes: number }>;
  }
  interface Current extends Identity {}
  interface Mutation {
    withFile<A, E, R>(path: string, effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R>;
  }
  const Shell: Context.Service<Shell, Shell>;
  const FileSystem: Context.Service<FileSystem, FileSystem>;
  const Current: Context.Service<Current, Current>;
  const Mutation: Context.Service<Mutation, Mutation>;
}

export const SandboxShell: {
  Shell: typeof SandboxIO.Shell;
  ShellError: new (fields: { command: string; cause?: unknown }) => ShellError;
  quote(word: string): string;
  quoteArgv(argv: ReadonlyArray<string>): string;
};

export namespace SandboxFileSystem {
  type Interface = SandboxIO.FileSystem;
  const Service: typeof SandboxIO.FileSystem;
  const FileSystemError: new (fields: { method: string; path: string; cause?: unknown }) => FileSystemError;
}
