// A repo of 25,000 files, and a change to 1,000 of them.
export const FILES = 25_000;
export const CHANGED = 1000;

const nameOf = (i) => `src/part${i % 250}/file${i}.js`;
const textOf = (i, factor) => Array.from({ length: 100 }, (_, line) => `export const value${line} = ${i * (line % 10 ? 1 : factor)};\n`).join("");
const files = (count, factor) => Object.fromEntries(Array.from({ length: count }, (_, i) => [nameOf(i), textOf(i + 1, factor)]));

export const changedFiles = () => files(CHANGED, 2);

export function makeLargeRepo(w) {
  w.git(w.top, "config", "--global", "gc.auto", "0");
  const repo = w.makeRepo("large", files(FILES, 1));
  w.git(repo, "repack", "-adq");
  return repo;
}
