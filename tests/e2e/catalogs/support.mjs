// Catalogs, packages and a site to serve them from.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { deflateRawSync, gzipSync } from "node:zlib";
import { closeServer } from "../../support/http.mjs";

export const sha256 = (data) => createHash("sha256").update(data).digest("hex");

function fields(...sized) {
  return Buffer.concat(sized.map(([size, value]) => {
    const field = Buffer.alloc(size);
    field.writeUIntLE(value, 0, size);
    return field;
  }));
}

// A ZIP as Ghast's store makes them: no folder entries, and modes without their file-type bits.
// Each of `files` is [name, content, {mode, size}], where `size` is what the ZIP claims.
export function zip(files) {
  const [bodies, directory] = [[], []];
  let offset = 0;
  for (const [name, content, { mode = 0o644, size } = {}] of files) {
    const data = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
    const [path, packed] = [Buffer.from(name), deflateRawSync(data)];
    const crc = gzipSync(data).subarray(-8).readUInt32LE();
    const shared = fields([2, 20], [2, 0x800], [2, 8], [4, 0x210000], [4, crc], [4, packed.length], [4, size ?? data.length], [2, path.length], [2, 0]);
    directory.push(fields([4, 0x02014b50], [2, 0x314]), shared, fields([6, 0], [4, mode * 0x10000], [4, offset]), path);
    bodies.push(Buffer.concat([fields([4, 0x04034b50]), shared, path, packed]));
    offset += bodies.at(-1).length;
  }
  const listing = Buffer.concat(directory);
  return Buffer.concat([...bodies, listing, fields([4, 0x06054b50], [4, 0], [2, files.length], [2, files.length], [4, listing.length], [4, offset], [2, 0])]);
}

export const manifest = (name, more) => ({ $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name, ...more });
export const skill = (name, text = "Do it.") => `---\nname: ${name}\ndescription: The skill ${name}\n---\n${text}\n`;

export function pluginZip(name, text, more = []) {
  return zip([[`${name}/plugin.json`, manifest(name, { version: "1.0.0" })], [`${name}/skills/work/SKILL.md`, skill("work", text)], ...more]);
}

// A Ghast catalog on loopback. `files` are served by path; a string under `moved` redirects.
export async function startStore(w) {
  const store = { entries: new Map(), files: {}, moved: {}, hits: [] };
  const server = createServer(({ url }, response) => {
    const body = url === "/plugin-catalog.json" ? JSON.stringify({ name: "store", plugins: [...store.entries.values()] }) : store.files[url];
    store.hits.push(url);
    if (store.moved[url]) response.writeHead(302, { location: store.moved[url] }).end();
    else response.writeHead(body === undefined || store.down ? 404 : 200).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  w.onClose(() => closeServer(server));
  store.site = `http://127.0.0.1:${server.address().port}`;
  store.link = `${store.site}/plugin-catalog.json`;
  store.publish = (id, data, more) => {
    store.files[`/packages/${id}.zip`] = data;
    store.entries.set(id, { id, name: id, manifest: manifest(id), package: { url: `./packages/${id}.zip`, sha256: sha256(data) }, ...more });
  };
  return store;
}

// A marketplace of `count` plugins whose words vary.
export function largeMarketplace(count) {
  const words = ["review", "deploy", "database", "design", "security", "testing", "search", "billing", "notes", "metrics", "migrate"];
  const word = (n) => words[n % words.length];
  return {
    name: "large",
    plugins: Array.from({ length: count }, (_, n) => ({
      name: `${word(n)}-${word(n >> 2)}-${n}`, category: word(n >> 4), author: { name: `Team ${n % 40}` }, source: `./plugins/${n}`,
      description: `Helps agents with ${word(n >> 1)} and ${word(n >> 3)} in your projects. `.repeat(1 + (n % 5)),
    })),
  };
}
