import assert from "node:assert/strict";
import { test } from "node:test";
import { build, execute, root } from "../../support/process.mjs";

test("with no display, the demo plays the whole story on the command line", async () => {
  const env = { PATH: "/usr/bin:/bin", RATCHET_BUILD: build };
  const { code, stdout, stderr } = await execute(process.execPath, [`${root}/tests/demo/demo.mjs`], { env, timeout: 240_000 });
  assert.equal(code, 0, stderr);
  const story = [
    "its model is scripted",
    "needs you +Fix the cart total",
    "working +Write the setup guide",
    "Start the dev server.*1 in the background",
    "Waiting for Allow",
    "Changes settings Claude starts with: SHOP_ENV",
    "command: node --test",
    "ready for review on fix-cart-total",
    "done: Fixed",
    "The demo is over",
  ];
  assert.match(stdout, new RegExp(story.join("[^]*")));
});
