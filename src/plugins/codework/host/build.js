// Bundles the host and the SDK with their packages: node build.js OUTPUT WORK [--optional].
// With --optional, packages that cannot be had leave OUTPUT empty and are no failure.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const source = path.dirname(fileURLToPath(import.meta.url));
const [output, work] = process.argv.slice(2, 4).map((folder) => path.resolve(folder));
const isOptional = process.argv.includes("--optional");
const common = /** @type {const} */ ({ platform: "node", target: "node18", format: "esm", minifyWhitespace: true, minifySyntax: true, logLevel: "error" });

/** @param {string} file @returns {[string, {version: string, optional?: boolean}][]} */
const readLock = (file) => (fs.existsSync(file) ? Object.entries(JSON.parse(fs.readFileSync(file, "utf8")).packages) : []);

/** @param {string} folder */
function hasPackages(folder) {
  const installed = new Map(readLock(`${folder}/node_modules/.package-lock.json`));
  return readLock(`${source}/package-lock.json`).every(([name, { version, optional }]) => !name || optional || installed.get(name)?.version === version);
}

/** The folder whose node_modules matches the lockfile. */
function findPackages() {
  const found = [source, work].find(hasPackages);
  if (found) return found;
  for (const name of ["package.json", "package-lock.json"]) fs.cpSync(`${source}/${name}`, `${work}/${name}`);
  const impatience = isOptional ? ["--fetch-retries=0", "--fetch-timeout=15000"] : [];
  const { status } = spawnSync("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", ...impatience], {
    cwd: work, stdio: ["ignore", "inherit", "inherit"], timeout: isOptional ? 120_000 : undefined, killSignal: "SIGKILL",
  });
  if (status !== 0) throw new Error("npm could not install the packages");
  return work;
}

/**
 * effect's core becomes one file, which loads several times faster than its parts. Each part stays
 * as a stub that takes from that file, so that every subpath gives the same objects.
 * @param {typeof import("esbuild")} esbuild @param {string} dist
 */
async function bundleEffect(esbuild, dist) {
  const { metafile } = await esbuild.build({ ...common, absWorkingDir: dist, entryPoints: ["index.js"], bundle: true, write: false, metafile: true });
  const core = Object.keys(metafile.inputs);
  const contents = core.map((file, index) => `export * as m${index} from "./${file}";`).join("\n");
  await esbuild.build({ ...common, stdin: { contents, resolveDir: dist }, bundle: true, outfile: `${output}/effect/core.js` });
  const others = /** @type {string[]} */ (fs.readdirSync(dist, { recursive: true })).filter((file) => file.endsWith(".js") && !file.startsWith("ui/") && !core.includes(file));
  await esbuild.build({ ...common, absWorkingDir: dist, entryPoints: others, outbase: dist, outdir: `${output}/effect` });
  for (const [index, file] of core.entries()) {
    const names = Object.keys(await import(pathToFileURL(`${dist}/${file}`).href));
    const stub = `${output}/effect/${file}`;
    fs.mkdirSync(path.dirname(stub), { recursive: true });
    fs.writeFileSync(stub, `import{m${index} as m}from"./${path.relative(path.dirname(file), "core.js")}";`
      + `const{${names.map((name) => `${name}:$${name}`)}}=m;export{${names.map((name) => `$${name} as ${name}`)}};\n`);
  }
}

/** @param {string} modules @param {string[]} bundled The files that went into the bundles. */
function writeLicenses(modules, bundled) {
  const names = new Set(["effect", ...bundled.flatMap((file) => /.*node_modules\/((@[^/]+\/)?[^/]+)/.exec(file)?.[1] ?? [])]);
  const texts = [...names].sort().flatMap((name) => fs.readdirSync(`${modules}/${name}`).filter((file) => /^licen[cs]e/i.test(file))
    .map((file) => `${name}\n\n${fs.readFileSync(`${modules}/${name}/${file}`, "utf8")}`));
  fs.writeFileSync(`${output}/LICENSES`, texts.join("\n\n"));
}

/** @param {string} modules */
async function bundle(modules) {
  /** @type {typeof import("esbuild")} */
  const esbuild = createRequire(`${modules}/`)("esbuild");

  /** @type {import("esbuild").Plugin} */
  const shareEffect = { name: "effect", setup: (build) => build.onResolve({ filter: /^effect$/ }, () => ({ path: "#effect", external: true })) };
  const bundling = { ...common, absWorkingDir: source, nodePaths: [modules], bundle: true, metafile: /** @type {const} */ (true) };
  await bundleEffect(esbuild, `${modules}/effect/dist`);
  const sdk = fs.readdirSync(`${source}/sdk`);
  const results = await Promise.all([
    esbuild.build({ ...bundling, entryPoints: ["main.js", "loader.js", ...sdk.filter((file) => file.endsWith(".js")).map((file) => `sdk/${file}`)], splitting: true, outdir: output, plugins: [shareEffect] }),
    esbuild.build({ ...bundling, stdin: { contents: 'export { transform } from "sucrase";', resolveDir: source }, format: "cjs", outfile: `${output}/sucrase.cjs` }),
  ]);
  for (const file of ["socket.cjs", "no-programs.cjs"]) fs.copyFileSync(`${source}/${file}`, `${output}/${file}`);
  fs.writeFileSync(`${output}/package.json`, JSON.stringify({ type: "module", imports: { "#effect": "./effect/index.js" } }));

  // For authors: the SDK as a package, with its types.
  fs.cpSync(`${source}/sdk`, `${output}/package`, { recursive: true });
  writeLicenses(modules, results.flatMap(({ metafile }) => Object.keys(metafile.inputs)));
}

function emptyOutput() {
  fs.rmSync(output, { recursive: true, force: true });
  fs.mkdirSync(output, { recursive: true });
}

try {
  emptyOutput();
  await bundle(`${findPackages()}/node_modules`);
} catch (error) {
  emptyOutput();
  console.error(`${error}\nCodeWork plugins will not run in this build. To try again, delete ${output}.`);
  process.exitCode = isOptional ? 0 : 1;
}
