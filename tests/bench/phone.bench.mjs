// The phone page: what it weighs, and how soon it shows a change.
import http from "node:http";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { openBrowser, pairPage, turnOn } from "../e2e/phone/support.mjs";
import { connect, inWorld, median, now, percentile, report } from "./harness.mjs";
import { closeServer } from "../support/http.mjs";

const ROUNDS = 100;

// Milliseconds from `cause` until the page's body changes, for each round.
async function delays(page, cause) {
  const samples = [];
  for (let round = 0; round < ROUNDS; round++) {
    await sleep(50);
    await page.evaluate(() => {
      window.changed = new Promise((resolve) => {
        new MutationObserver((_, observer) => (observer.disconnect(), resolve(Date.now()))).observe(document.body, { childList: true, subtree: true });
      });
    });
    const began = now();
    cause(round);
    samples.push((await page.evaluate(() => window.changed)) + 0.5 - began);
  }
  return samples;
}

// The floor is a page that shows whatever a bare server streams to it.
async function floorDelays(page) {
  let stream;
  const server = http.createServer((request, response) => {
    if (request.url === "/stream") return (stream = response).write("\n");
    response.setHeader("Content-Type", "text/html").end(`<body><script>
      fetch("/stream").then(async ({ body }) => { for await (const chunk of body) document.body.append("ready"); });</script>`);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://127.0.0.1:${server.address().port}`);
  await page.getByText("ready").waitFor();
  const samples = await delays(page, () => stream.write("\n"));
  closeServer(server);
  return samples;
}

await inWorld(async (w) => {
  await w.serve();
  const url = await turnOn(w);
  const page = await openBrowser(w);
  const files = new Set([`${url}/worker.js`, `${url}/app.webmanifest`]);
  page.on("request", (request) => request.method() === "GET" && files.add(request.url().split("#")[0]));
  await pairPage(w, page);
  const bodies = await Promise.all([...files].map(async (file) => Buffer.from(await (await fetch(file)).arrayBuffer())));
  const kilobytes = (encode) => bodies.reduce((sum, body) => sum + encode(body).length, 0) / 1000;
  report("Phone page, compressed", kilobytes(gzipSync), "KB", { limit: 100 });
  report("Phone page, as it is sent", kilobytes((body) => body), "KB");

  // This includes the engine's writing of the change to disk.
  const engine = connect(w);
  const ours = await delays(page, (round) => engine.send(round % 2 ? "away.off" : "away.on"));
  engine.close();
  const floor = await floorDelays(page);
  report("A change on the PC to the phone page, median", median(ours), "ms", { floor: median(floor), limit: 50 });
  report("A change on the PC to the phone page, p95", percentile(ours, 0.95), "ms", { floor: percentile(floor, 0.95), limit: 50 });
});
