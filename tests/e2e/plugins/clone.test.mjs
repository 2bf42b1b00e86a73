import fs from "node:fs";
import { test } from "node:test";
import { serveHttps } from "../../support/https.mjs";
import { freePort, publish } from "../../support/plugins.mjs";
import { world, writeFiles } from "../../support/world.mjs";

test("a failed clone names its cause and the way out", async (t) => {
  const w = await world(t);
  const site = await serveHttps(w, ({ url }, response) => response.writeHead(Number(url.split("/")[1]), { "WWW-Authenticate": "Basic" }).end());
  const link = publish(w, { name: "ping" });
  const fails = (source, cause) => w.fails(1, new RegExp(`^ratchet: Cannot clone \\S+\\. ${cause}.*\\.\\n$`, "m"), "plugin", "add", source);
  fs.mkdirSync(`${w.top}/empty`);
  w.git(`${w.top}/empty`, "init", "--quiet");

  await fails(`file://${w.top}/nowhere`, "There is no git repo there");
  await fails(`file://${w.top}/empty`, "The repo has no commits");
  await fails(`git+${link}#nameless`, "The repo has no such branch or tag");
  await fails(`${site}/404`, "There is no git repo there");
  await fails(`${site}/401`, "The repo is private or does not exist");
  await fails(`${site}/503`, "The server cannot be reached");
  await fails(`${site}/418`, "git says “.*418.*Try “git clone”");
  await fails(`${site.replace("127.0.0.1", "localhost")}/404`, "The server’s certificate is not trusted");
  await fails(`https://127.0.0.1:${await freePort()}/ping`, "The server cannot be reached");
  await w.fails(1, /Cannot clone .*There is no git repo there/, "catalog", "add", `${site}/404`);

  for (const [said, cause] of [["Host key verification failed.", "ssh does not know"], ["git@shop.invalid: Permission denied (publickey).", "The server did not accept your ssh key"]]) {
    writeFiles(w.bin, { ssh: `#!/bin/sh\necho '${said}' >&2\nexit 255\n` });
    await fails("git@shop.invalid:ping.git", cause);
  }
});
