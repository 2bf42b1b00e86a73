// A phone, as a plain HTTP client or as Chromium, and an ntfy server to alert it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import { PATIENCE_MS } from "../../support/process.mjs";
import { until } from "../../support/world.mjs";

export const turnOn = async (w, ...flags) => (await w.json("phone", "on", "--listen", "127.0.0.1:0", ...flags)).url;

// Resolves to the response as it begins. Its `lines` grow as they come, and `ended` tells when that is over.
export async function open(url, { body = {}, token, headers, ...options } = {}) {
  const request = (url.startsWith("https") ? https : http).request(url, {
    method: "POST", agent: false, headers: { ...(token && { Authorization: `Bearer ${token}` }), ...headers }, ...options,
  });
  request.end(options.method === "GET" ? undefined : typeof body === "string" ? body : JSON.stringify(body));
  const [response] = await once(request, "response");
  Object.assign(response, { text: "", ended: new Promise((resolve) => response.on("close", resolve)) });
  response.setEncoding("utf8").on("data", (chunk) => (response.text += chunk)).on("error", () => {});
  return Object.defineProperty(response, "lines", { get: () => response.text.split("\n").slice(0, -1).filter(Boolean).map((line) => JSON.parse(line)) });
}

export async function send(url, options) {
  const response = await open(url, options);
  await response.ended;
  return response;
}

// Resolves to a new device's token.
export async function pair(w, url, { name = "Test phone", ...options } = {}) {
  const { code } = await w.json("phone", "pair");
  const response = await open(`${url}/pair`, { body: { code, name }, ...options });
  assert.equal(response.statusCode, 200);
  await w.ok("phone", "confirm", "--yes");
  await response.ended;
  return response.lines.at(-1).result.token;
}

// A page in Chromium at the size of a phone. `page.faults` holds its errors and policy violations.
export async function openBrowser(w) {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium || command -v chromium-browser"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    timeout: PATIENCE_MS,
  });
  w.onClose(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 390, height: 800 }, isMobile: true, hasTouch: true });
  const page = Object.assign(await context.newPage(), { faults: [] });
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => page.faults.push(error.stack));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && page.faults.push(message.text()));
  return page;
}

// Pairs by the link in the QR code.
export async function pairPage(w, page) {
  await page.goto((await w.json("phone", "pair")).link);
  const shown = await page.locator(".check").textContent();
  assert.equal((await w.json("phone", "confirm", "--yes")).check, shown);
  await page.getByRole("heading", { name: "Agents", exact: true }).waitFor();
}

// Notes each request in `requests`, and answers with the next of `statuses`, then with 200.
export async function startNtfy(w) {
  const ntfy = { requests: [], statuses: [] };
  const server = http.createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    const status = ntfy.statuses.shift() ?? 200;
    ntfy.requests.push({ method: request.method, url: request.url, headers: request.headers, status, body, ...(body && JSON.parse(body)) });
    response.writeHead(status, { Location: "/elsewhere" }).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  w.onClose(() => (server.close(), server.closeAllConnections()));
  return Object.assign(ntfy, {
    url: `http://127.0.0.1:${server.address().port}/secret-topic`,
    titled: (pattern) => ntfy.requests.filter(({ title }) => pattern.test(title ?? "")),
    untilTitled: (pattern) => until(() => ntfy.titled(pattern).find(({ status }) => status === 200), `an alert like ${pattern}`),
    untilCleared: (alert) => until(() => ntfy.requests.find(({ method, url }) => method === "PUT" && url === `/secret-topic/${alert.sequence_id}/clear`)),
  });
}

// The sockets of a process that are in one of the kernel's TCP tables.
export function tcpSockets(pid) {
  const tables = ["tcp", "tcp6"].map((name) => (fs.existsSync(`/proc/net/${name}`) ? fs.readFileSync(`/proc/net/${name}`, "utf8") : "")).join("");
  return fs.readdirSync(`/proc/${pid}/fd`).filter((fd) => {
    try {
      return tables.includes(` ${/^socket:\[(\d+)/.exec(fs.readlinkSync(`/proc/${pid}/fd/${fd}`))?.[1]} `);
    } catch {
      return false;
    }
  });
}
