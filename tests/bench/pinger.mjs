// The thread of longestStall(): it says when it is ready, and on a message, the longest wait.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import { connect, time } from "./harness.mjs";

const engine = connect(workerData);
const ping = () => (engine.send("engine.none"), once(engine.lines, "line"));
let [longest, over] = [0, false];
parentPort.once("message", () => (over = true));
await ping();
parentPort.postMessage("ready");
while (!over) {
  longest = Math.max(longest, await time(ping));
  await sleep(2);
}
parentPort.postMessage(longest);
