import assert from "node:assert/strict";
import { test } from "node:test";
import { world } from "../../support/world.mjs";

test("input that cannot be read, and output that cannot be written, are failures", async (t) => {
  const w = await world(t);
  const shell = async (line) => {
    const running = w.spawn("sh", ["-c", line, w.program]);
    await running.done;
    return running.stderr;
  };
  assert.match(await shell('"$0" --help >/dev/full || echo failed >&2'), /output could be written.*\nfailed/);
  assert.match(await shell('"$0" run - </ || echo failed >&2'), /Cannot read standard input.*\nfailed/);
});
