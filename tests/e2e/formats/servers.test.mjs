import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { notesOf } from "../../support/plugins.mjs";
import { bash, script, tool, until, world } from "../../support/world.mjs";
import { serveProbe } from "./probe-server.mjs";
import { adopt, everything, finish, makeFolder, mcpFile, probe, rootManifest, skill, toolResults, traces, untilGone } from "./support.mjs";

const reversed = (text) => [...text].reverse().join("");

// Claude Code begins without a server that takes more than two seconds, as on a busy machine.
async function callOnceConnected(w, id, ...steps) {
  await until(async () => {
    await finish(w, id);
    await w.ok("say", id, script(...steps));
    await finish(w, id);
    return !toolResults(w).slice(-steps.length).some((text) => /No such tool/.test(text));
  });
  return toolResults(w).slice(-steps.length);
}
const stayLive = bash("sleep 600", { run_in_background: true });

test("each format is discovered, allowed, connected, called and removed without a trace", async (t) => {
  const w = await world(t);
  const { url } = await serveProbe(w);
  const formats = {
    "agent-plugins": [{ ...rootManifest("zq-open"), ...mcpFile({ main: { type: "stdio", command: "node", args: [everything, "stdio"] } }) }, "zq-open", "echo", "Echo: hello"],
    ghast: [{ ".ghast-plugin/plugin.json": { name: "zq-ghast", mcpServers: "./servers.json" }, "servers.json": { mcpServers: { main: { type: "sse", url: `${url}/sse` } } } }, "zq-ghast", "probe", "Reached over SSE"],
    codex: [{ ".codex-plugin/plugin.json": { name: "zq_Codex" }, ".mcp.json": { mcp_servers: { main: { command: "./start", cwd: "." } } }, start: `#!/bin/sh\nexec node ${probe} stdio from-codex` }, "zq_Codex", "probe", "from-codex"],
    claude: [{ ".claude-plugin/plugin.json": { name: "zq-claude", mcpServers: { main: { type: "http", url: `${url}/mcp` } } } }, "zq-claude", "probe", "Reached over HTTP"],
    none: [{}, "zq-listed", "probe", "from-entry"],
  };
  const entry = { name: "zq-listed", source: "./listed", mcpServers: { main: { command: "node", args: [probe, "stdio", "from-entry"] } } };
  await w.ok("catalog", "add", makeFolder(w, { ".claude-plugin/marketplace.json": { name: "shelf", plugins: [entry] }, "listed/skills/tides/SKILL.md": Object.values(skill("tides"))[0] }));
  for (const [format, [files, name]] of Object.entries(formats)) {
    const [added] = await w.json("plugin", "add", format === "none" ? `${name}@shelf` : makeFolder(w, { ...files, ...skill("tides") }));
    assert.deepEqual([added.name, added.format, added.skills, added.mcpServers, added.problems, added.group], [name, format, ["tides"], ["main"], [], "needs-you"]);
    assert.match(added.allowLines[1], /^(Starts|Connects to) the MCP server main: (node |\.\/start|http:)/);
    await w.ok("plugin", "allow", name, "--yes");
  }
  const cases = Object.values(formats);
  const id = await w.run(stayLive);
  const results = await callOnceConnected(w, id, ...cases.map(([, name, call]) => tool(`mcp__plugin_${name}_main__${call}`, { message: "hello" })));
  for (const [i, [, name, , answer]] of cases.entries()) {
    assert.ok(results[i].includes(answer), results[i]);
    assert.ok(w.modelSaw(`${name}:tides: All about tides`));
    await w.ok("say", id, "Again");
    await finish(w, id);
    assert.equal((await w.json("plugin", "show", name)).servers[0].state, "connected");
    await w.ok("plugin", "remove", name, "--yes");
  }
  await w.ok("stop", id);
  await w.ok("catalog", "remove", "shelf");
  await untilGone(w, "zq");
});

test("a server gets its folders, literal text and its own credentials, and nothing else sees those", async (t) => {
  const w = await world(t);
  const remote = await serveProbe(w);
  const local = (more) => ({ type: "stdio", command: "node", args: [probe, "stdio", "${PLUGIN_ROOT}/a", "${HOME}", "${CLAUDE_PLUGIN_ROOT}"], ...more });
  const plugin = await adopt(w, {
    ...rootManifest("vault", { mcpServerExtensions: {
      keyed: { credentialEnv: { PROBE_SECRET: "$VAULT:local-key", PROBE_SPARE: "$VAULT:spare" }, optionalCredentials: ["spare"] },
      api: { credentialHeaders: { Authorization: "Bearer $VAULT:token" } },
      locked: { credentialEnv: { PROBE_SECRET: "$VAULT:never-set" } },
    } }),
    ...mcpFile({
      keyed: local({ cwd: "${PLUGIN_DATA}/work", env: { PROBE_TEXT: "${PLUGIN_DATA}:${PATH:-x}" } }),
      plain: local(),
      locked: local(),
      api: { type: "streamable-http", url: `${remote.url}/mcp?home=\${HOME}`, headers: { "X-Text": "${HOME}", Accept: "text/plain" } },
      hung: { type: "streamable-http", url: `${remote.url}/hung` },
      broken: { type: "stdio", command: "no-such-program" },
    }),
  });
  for (const line of ["Gives your credential local-key to the MCP server keyed, as PROBE_SECRET", "Sends your credential token to the MCP server api, as Authorization"]) assert.ok(plugin.allowLines.includes(line), line);
  assert.deepEqual(plugin.settings.map(({ key, required, sensitive }) => [key, required, sensitive]), [["local-key", true, true], ["spare", false, true], ["token", true, true], ["never-set", true, true]]);
  await w.ok("plugin", "set", "vault", "local-key", "hush-local");
  await w.ok("plugin", "set", "vault", "token", "hush-remote");

  const id = await w.run(stayLive);
  const [keyed, plain, api, shell] = await callOnceConnected(w, id, ...["keyed", "plain", "api"].map((server) => tool(`mcp__plugin_vault_${server}__probe`, {})), bash("env; ps -eo args | grep -c '[h]ush-'"));
  const { PLUGIN_ROOT } = JSON.parse(plain).env;
  const PLUGIN_DATA = `${w.ratchetHome}/plugin-data/vault`;
  const args = [`${PLUGIN_ROOT}/a`, "${HOME}", "${CLAUDE_PLUGIN_ROOT}"];
  assert.ok(fs.existsSync(`${PLUGIN_ROOT}/mcp.json`));
  assert.deepEqual(JSON.parse(plain), { args, cwd: PLUGIN_ROOT, env: { PLUGIN_ROOT, PLUGIN_DATA } });
  assert.deepEqual(JSON.parse(keyed), { args, cwd: `${PLUGIN_DATA}/work`, env: { PLUGIN_ROOT, PLUGIN_DATA, PROBE_SECRET: reversed("hush-local"), PROBE_TEXT: `${PLUGIN_DATA}:\${PATH:-x}` } });
  assert.match(api, /Reached over HTTP/);
  const { url, headers } = remote.requests.findLast((request) => request.url.startsWith("/mcp"));
  assert.deepEqual([decodeURI(url), headers["x-text"], headers.authorization], ["/mcp?home=${HOME}", "${HOME}", "Bearer hush-remote"]);
  assert.match(shell, /\n0$/);

  assert.deepEqual(notesOf(await w.json("show", id)), ["vault: server locked skipped: needs setting: never-set"]);
  await w.ok("say", id, "Again");
  await finish(w, id);
  const shown = await w.json("plugin", "show", "vault");
  assert.deepEqual(shown.servers.filter(({ name }) => name !== "hung").map(({ state }) => state), ["connected", "connected", "needs-setting", "connected", "failed"]);
  assert.equal(shown.group, "on");

  // With no keyring here, one of the two is where secrets are stored.
  const holders = () => traces(w.home, "hush-");
  assert.deepEqual(holders().map((file) => fs.statSync(file).mode & 0o777), [0o600, 0o600], String(holders()));
  await w.ok("stop", id);
  await until(() => fs.readdirSync(`${w.ratchetHome}/plugin-run/launches`).length === 0);
});

test("a Claude plugin's userConfig reaches its server and hooks, and its ${NAME} comes from the environment", async (t) => {
  const w = await world(t, { env: { SHOP: "from-env" } });
  const plugin = await adopt(w, { ".claude-plugin/plugin.json": {
    name: "conf",
    userConfig: { region: { type: "string", title: "Region", default: "north" }, key: { type: "string", title: "Key", sensitive: true, required: true } },
    mcpServers: {
      main: { command: "node", args: [probe, "stdio", "${user_config.region}", "${SHOP}", "${UNSET:-fallback}"], env: { PROBE_SECRET: "${user_config.key}" } },
      leaky: { command: "node", args: ["--key=${user_config.key}"] },
    },
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: 'echo "Region $CLAUDE_PLUGIN_OPTION_REGION, key of ${#CLAUDE_PLUGIN_OPTION_KEY}"' }] }] },
  } });
  assert.ok(plugin.allowLines.includes("Until you change it, its setting region is: north"));
  assert.match(plugin.problems.join(), /leaky is left out: a secret would show/);
  await w.ok("plugin", "set", "conf", "key", "hush");
  await w.ok("plugin", "set", "conf", "region", "south");
  const answer = JSON.parse((await callOnceConnected(w, await w.run(stayLive), tool("mcp__plugin_conf_main__probe", {})))[0]);
  assert.deepEqual([answer.args, answer.cwd, answer.env.PROBE_SECRET], [["south", "from-env", "fallback"], w.repo, reversed("hush")]);
  assert.ok(w.modelSaw("Region south, key of 4"));
});
