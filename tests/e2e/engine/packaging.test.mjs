import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { build, execute } from "../../support/process.mjs";
import { world } from "../../support/world.mjs";

const share = `${build}/prefix/share`;

async function output(w, program, ...args) {
  const result = await execute(program, args, { env: w.env, cwd: w.top });
  assert.equal(result.code, 0, result.stdout + result.stderr);
  return result.stdout + result.stderr;
}

test("the desktop file, the metainfo, the icons and the systemd unit are valid", async (t) => {
  const w = await world(t);
  assert.equal(await output(w, "desktop-file-validate", `${share}/applications/app.ratchet.Ratchet.desktop`), "");
  const metainfo = `${share}/metainfo/app.ratchet.Ratchet.metainfo.xml`;

  // Screenshots must be on the web, where whoever packages ratchet puts them.
  const text = fs.readFileSync(metainfo, "utf8");
  for (const [, file] of text.matchAll(/file:\/\/([^<]*)/g)) assert.ok(fs.existsSync(file), file);
  fs.writeFileSync(`${w.top}/app.ratchet.Ratchet.metainfo.xml`, text.replaceAll("file://", "https://example.com"));
  await output(w, "appstreamcli", "validate", "--no-net", "app.ratchet.Ratchet.metainfo.xml");
  await output(w, "xmllint", "--noout", `${share}/icons/hicolor/scalable/apps/app.ratchet.Ratchet.svg`, `${share}/icons/hicolor/symbolic/apps/app.ratchet.Ratchet-symbolic.svg`);
  assert.equal(await output(w, "systemd-analyze", "--user", "--man=no", "verify", `${share}/systemd/user/ratchet.service`), "");
  assert.match(fs.readFileSync(`${share}/systemd/user/ratchet.service`, "utf8"), /^KillMode=process$/m);
});

test("the man page is well-formed, and has every command", async (t) => {
  const w = await world(t);
  const page = `${share}/man/man1/ratchet.1`;
  assert.equal(await output(w, "groff", "-man", "-k", "-ww", "-z", "-Tutf8", page), "");
  const text = fs.readFileSync(page, "utf8").replaceAll("\\-", "-");
  const commands = [...(await w.ok("--help")).matchAll(/^ {2}([a-z]+(?: [a-z][a-z-]*)?)\b/gm)].map(([, name]) => name);
  assert.ok(commands.length > 30);
  assert.deepEqual(commands.filter((name) => !text.includes(`\\fB${name}\\fR`)), []);
});

test("bash, zsh and fish complete commands, options, agents and plugins", async (t) => {
  const w = await world(t);
  const id = await w.run("hello");
  await w.ok("plugin", "add", "stay-awake");
  const shells = {
    bash: (line) => ["-c", `. ${share}/bash-completion/completions/ratchet; COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _ratchet; printf '%s\\n' "\${COMPREPLY[@]}"`],
    zsh: (line) => ["-fc", `words=(${line}); CURRENT=$#words; _describe() { print -l -- \${(P)2} }; f() { . ${share}/zsh/site-functions/_ratchet }; f`],
    fish: (line) => ["--no-config", "-c", `source ${share}/fish/vendor_completions.d/ratchet.fish; complete -C '${line}'`],
  };
  const cases = { "ratchet ans": "answer", "ratchet repo tr": "trust", "ratchet run --wo": "--worktree", [`ratchet show ${id[0]}`]: id, "ratchet plugin off st": "stay-awake" };
  for (const [shell, args] of Object.entries(shells)) {
    for (const [line, expected] of Object.entries(cases)) {
      assert.deepEqual((await output(w, shell, ...args(line))).trim().split("\n").map((found) => found.split(/[\t:]/)[0]), [expected], `${shell}: ${line}`);
    }
  }
});
