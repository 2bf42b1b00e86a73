// What any installation of ratchet has to be able to do. `kill` ends its engine without warning.
import assert from "node:assert/strict";
import fs from "node:fs";
import { claudeOf } from "../support/agents.mjs";
import { isAlive } from "../support/process.mjs";
import { bash, say, script, until, writeFiles } from "../support/world.mjs";

export const SECRET = "s3cret-of-the-helper";

export async function runMainJob(w, kill, whileWaiting = () => {}) {
  const repo = w.makeRepo("home/shop");
  const hook = (command) => [{ hooks: [{ type: "command", command }] }];
  const plugin = writeFiles(`${w.home}/all-round`, {
    "ratchet-plugin.json": {
      name: "all-round",
      version: "0.1.0",
      description: "A helper, hooks and a note",
      permissions: ["launch.env", "claude.extras", "helper.run", "events", "card.note"],
      settings: { token: { type: "string", label: "Token", sensitive: true } },
      launch: { env: { FROM_PLUGIN: "yes" } },
      helper: { command: ["sh", "-c", 'echo "$TOKEN $(git --version)" >"$HOME/helper"; exec sleep 7010'], env: { TOKEN: "${settings.token}" } },
      reactions: [{ on: "agent.finished", do: "note", text: "finished on {branch}" }],
    },
    "claude/.claude-plugin/plugin.json": { name: "all-round-extras" },
    "claude/hooks/hooks.json": { hooks: { PreToolUse: hook('git --version >"$HOME/hook"'), SessionStart: hook('ratchet agents --json >"$HOME/called-back"') } },
  });
  await w.ok("plugin", "add", plugin);
  assert.equal((await w.ratchet(["plugin", "set", "all-round", "token", "-"], { input: SECRET })).code, 0);
  await w.ok("plugin", "allow", "all-round", "--yes");
  const read = (name) => (fs.existsSync(`${w.home}/${name}`) ? fs.readFileSync(`${w.home}/${name}`, "utf8") : "");
  assert.match(await until(() => read("helper")), new RegExp(`^${SECRET} git version`));

  const command = 'echo "$FROM_PLUGIN" >made; env -u RATCHET_TOKEN ratchet config set claude.model x 2>>made';
  const id = await w.run(script(bash(command), say("Finished.")), "--repo", repo, "--worktree", "job");
  const waiting = await w.wait(id);
  assert.equal(waiting.status, "waiting", waiting.activity);
  assert.match(read("hook"), /^git version/);
  assert.equal(JSON.parse(read("called-back"))[0].id, id);
  const claude = await claudeOf(w, id);
  await whileWaiting(id);

  await kill();
  assert.ok(isAlive(claude.pid));
  await w.ok("answer", id, "allow");
  const done = await w.untilAgent(id, ({ notes }) => notes.length > 0);
  assert.deepEqual([done.outcome, done.notes], ["ok", [{ plugin: "all-round", text: "finished on job" }]]);
  assert.match(fs.readFileSync(`${done.cwd}/made`, "utf8"), /^yes\n.*Refused/);
  assert.match(await w.ok("worktree", "diff", "job", "--repo", repo), /\+yes/);
  await w.ok("plugin", "add", "stay-awake");
}
