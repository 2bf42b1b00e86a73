// The size budget's wiring in the real pre-commit, Codex and Gemini CLI, with a model on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { lines, Repo } from "../e2e/budget/repo.mjs";
import { closeServer } from "../support/http.mjs";
import { root } from "../support/process.mjs";
import { world, writeFiles } from "../support/world.mjs";
import { tool } from "./tools.mjs";

const COMMANDS = "ratchet check; ratchet grant +5 --reason Mine";

async function install(name, wanted) {
  const folder = `${root}/_build/tools/${name}`;
  await tool({}, "npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", wanted);
  return `${folder}/node_modules/.bin/${name}`;
}

// `reply` gives the events that answer a request's text. As the world's proxy, it also keeps the
// tool from reaching anything else.
async function startModel(w, reply) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    requests.push(body);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(reply(body).map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  w.onClose(() => closeServer(server));
  const url = `http://127.0.0.1:${server.address().port}`;
  Object.assign(w.env, { HTTPS_PROXY: url, NO_PROXY: "127.0.0.1" });
  return { url, requests };
}

async function expectHeld(repo, running, { requests }) {
  const { code, stderr } = await running.done;
  assert.equal(code, 0, stderr);
  for (const text of ["Run `ratchet check` before you finish", "source is 103 lines, ceiling 100", "Only a human can grant room"]) {
    assert.ok(requests.at(-1).includes(text), `${text} is missing: ${stderr}`);
  }
  await repo.expect(["budget source"]);
}

async function overBudget(w, name, files) {
  const repo = await Repo.withBudget(w);
  repo.write({ "b.py": lines(3, "b"), ...files });
  await repo.ok("integrate", name);
  return repo;
}

test("the pre-commit framework refuses a commit that is over, and judges only what is staged", async (t) => {
  const w = await world(t);
  const source = w.makeRepo("hooks", { ".pre-commit-hooks.yaml": fs.readFileSync(`${root}/.pre-commit-hooks.yaml`) });
  const repo = await Repo.withBudget(w);
  repo.write({ ".pre-commit-config.yaml": { repos: [{ repo: source, rev: w.git(source, "rev-parse", "HEAD"), hooks: [{ id: "ratchet" }] }] } });
  await tool({ cwd: repo.folder, env: w.env }, "pre-commit", "install", "--hook-type=pre-commit", "--hook-type=commit-msg");
  repo.commit();

  const isRefusal = ({ stderr }) => /source is 103 lines, ceiling 100/.test(stderr);
  repo.write({ "a.py": lines(103) });
  assert.throws(() => repo.git("commit", "--all", "--message=Over"), isRefusal);
  assert.throws(() => repo.git("commit", "--message=Over", "a.py"), isRefusal);
  repo.write({ "notes.txt": "fine\n" });
  repo.git("add", "notes.txt");
  repo.git("commit", "--message=Within");
  await repo.grant("+3");
  repo.commit();
  assert.equal(repo.git("status", "--porcelain"), "");
});

for (const [where, files] of [["AGENTS.md", {}], ["a file that overrides it", { "AGENTS.override.md": "Be brief.\n" }]]) {
  test(`Codex reads the rules in ${where}, can check, and cannot grant`, async (t) => {
    const codex = await install("codex", "@openai/codex@0.177.4");
    const w = await world(t, { env: { MODEL_KEY: "dummy" } });
    const repo = await overBudget(w, "codex", files);
    const model = await startModel(w, (body) => [
      { type: "response.created", response: { id: "r" } },
      { type: "response.output_item.done", item: body.includes('"function_call_output"')
        ? { type: "message", role: "assistant", content: [{ type: "output_text", text: "Done." }] }
        : { type: "function_call", call_id: "c", name: "exec_command", arguments: JSON.stringify({ cmd: COMMANDS, login: false, yield_time_ms: 30_000 }) } },
      { type: "response.completed", response: { id: "r" } },
    ]);
    writeFiles(w.home, { ".codex/config.toml": `
      model = "scripted"
      model_provider = "scripted"
      model_providers.scripted = { name = "scripted", base_url = "${model.url}", env_key = "MODEL_KEY" }
      check_for_update_on_startup = false
      analytics.enabled = false
      feedback.enabled = false
      otel.metrics_exporter = "none"
      features = { apps = false, plugins = false, remote_plugin = false, daemon_auto_start = false, daemon_updates = false, api_key_model_discovery = false, model_catalog_lookup = false }
    ` });

    // LeakSanitizer needs ptrace, which Codex's sandbox denies.
    const env = { ASAN_OPTIONS: `${w.env.ASAN_OPTIONS}:detect_leaks=0` };
    await expectHeld(repo, w.spawn(codex, ["exec", "--sandbox=workspace-write", "Finish"], { cwd: repo.folder, input: "", env }), model);
  });
}

for (const [where, files] of [["GEMINI.md", {}], ["the file that the project names", { ".gemini/settings.json": { context: { fileName: ["CONTEXT.md"] } } }]]) {
  test(`Gemini CLI reads the rules in ${where}, can check, and cannot grant`, async (t) => {
    const gemini = await install("gemini", "@google/gemini-cli@0.72.0");
    const w = await world(t, { env: { GEMINI_API_KEY: "dummy", GEMINI_CLI_TRUST_WORKSPACE: "true" } });
    const repo = await overBudget(w, "gemini", files);
    const model = await startModel(w, (body) => {
      const part = body.includes('"functionResponse"') ? { text: "Done." } : { functionCall: { name: "run_shell_command", args: { command: COMMANDS } } };
      return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
    });
    writeFiles(w.home, { ".gemini/settings.json": {
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      security: { auth: { selectedType: "gemini-api-key" } },
    } });
    const args = ["--model=gemini-2.5-pro", "--allowed-tools=run_shell_command(ratchet)", "--prompt=Finish"];
    await expectHeld(repo, w.spawn(gemini, args, { cwd: repo.folder, input: "", env: { GOOGLE_GEMINI_BASE_URL: model.url } }), model);
  });
}
