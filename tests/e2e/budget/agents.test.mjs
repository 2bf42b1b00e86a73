import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { allowAll } from "../../support/agents.mjs";
import { notesOf } from "../../support/plugins.mjs";
import { bash, say, script, tool, until, world } from "../../support/world.mjs";
import { worktreesOf } from "../worktrees/support.mjs";
import { CONFIG, LOG, Repo, lines } from "./repo.mjs";

const write = (file_path, content) => tool("Write", { file_path, content });

test("agents under a size budget", async (t) => {
  const w = await world(t);
  await w.serve();
  await w.ok("plugin", "add", "size-budget");
  await w.ok("plugin", "allow", "size-budget", "--yes");
  const repo = await Repo.withBudget(w, undefined, "--slack=10");
  const trees = worktreesOf(w, repo.folder);
  const start = (branch, ...steps) => w.run(script(...steps), "--repo", repo.folder, `--worktree=${branch}`, "--mode=acceptEdits");
  const done = (id) => allowAll(w, id);
  const untilNote = (id, note) => w.untilAgent(id, (agent) => notesOf(agent).includes(note));
  const nextAsk = () => until(async () => (await w.json("asks"))[0], "an ask");
  const timesSeen = (text) => JSON.stringify(w.requests.at(-1).body).split(text).length - 1;

  await t.test("Claude Code goes over, is refused at Stop, asks, and finishes once approved", async () => {
    const id = await start("cart", write("b.py", lines(30, "b")), "@hold over", "@stop Finished.",
      bash('ratchet budget ask +20 --group source --reason "The cart needs it"'), say("All done."));
    await untilNote(id, "Over budget: source 20 over, tests 10 left");
    await until(() => w.modelSaw("ratchet: over budget -- source +20"), "the warning");
    assert.ok(w.modelSaw("source 100/110 (10 left)"), "It was told its budget");
    w.model.release("over");

    const ask = await nextAsk();
    assert.ok(w.modelSaw("ratchet budget ask +20 --group source"), "The refusal says how to ask");
    assert.equal(ask.question, "Grant 20 more lines to source (110 → 130)? Its reason: The cart needs it");
    assert.equal(ask.agentId, id);
    await w.ok("approve", ask.id);
    const agent = await done(id);
    assert.equal(agent.outcome, "ok");
    assert.equal(timesSeen("The owner granted source +20"), 1);
    await untilNote(id, "Within budget: source 0 left, tests 10 left");
    const grant = JSON.parse(new Repo(w, agent.cwd).read(LOG));
    assert.deepEqual([grant.by, grant.lines, grant.reason], [repo.git("config", "user.name"), 20, "The cart needs it"]);
    assert.deepEqual((await trees.json("diff", "cart")).flags, []);
  });

  await t.test("a late answer reaches the agent as a message, also after a crash", async () => {
    const ask = (...flags) => bash(`ratchet budget ask +20 --wait 0 ${flags.join(" ")}`);
    const id = await start("late", ask("--group nope --reason Why"), ask("--file a.py --reason No"), ask("--reason Later"), say("Waiting."));
    await done(id);
    assert.ok(w.modelSaw("There is no group “nope”") && w.modelSaw("has yet to answer"));
    await w.killEngine();
    await w.serve();
    const [file, group] = await w.json("asks");
    assert.match(file.question, /to .*a\.py \(400 → 420\)/);
    await w.ok("reject", file.id);
    await until(() => w.modelSaw("The owner rejected"), "the rejection");
    await w.ok("approve", group.id);
    await until(() => w.modelSaw("The owner granted source +20"), "the grant");
    const tree = new Repo(w, (await done(id)).cwd);

    // As if the engine had died between writing the grant and noting that.
    await w.killEngine("SIGTERM");
    const stored = `${w.ratchetHome}/plugin-asks.json`;
    const saved = JSON.parse(fs.readFileSync(stored, "utf8"));
    delete saved.asks.find((ask) => ask.id === group.id).settled;
    fs.writeFileSync(stored, JSON.stringify(saved));
    await w.serve();
    await until(() => timesSeen("The owner granted source +20") === 2, "the answer again");
    await done(id);
    assert.equal(tree.config.ceilings.source, 130);
    assert.deepEqual(tree.config.file_ceilings, {});
  });

  await t.test("grants from parallel worktrees merge", async () => {
    const before = repo.read(".git/config");
    await trees.ok("commit", "cart", "--message=Cart");
    await trees.ok("commit", "late", "--message=Late");
    assert.equal((await trees.show("late")).conflict, null);
    await trees.ok("merge", "cart");
    await trees.ok("update", "late");
    assert.deepEqual((await trees.json("diff", "late")).flags, []);
    await trees.ok("merge", "late");
    assert.equal(repo.config.ceilings.source, 150);
    assert.equal(repo.read(LOG).trim().split("\n").length, 2);
    assert.equal(repo.git("status", "--porcelain"), "");
    assert.equal(repo.read(".git/config"), before);
  });

  await t.test("an agent cannot grant, forge, copy or commit its way past", async () => {
    const forged = JSON.stringify({ after: 650, before: 150, by: "Owner", lines: 500, reason: "Trust me", target: "source", ts: "2027-01-01T00:00:00Z" });
    const id = await start("sly", bash("ratchet grant +500 --reason Mine"), bash([
      `tail -n 1 ${LOG} > copy && cat copy >> ${LOG} && rm copy`,
      `echo '${forged}' >> ${LOG}`,
      `sed -i 's/"source": 150/"source": 670/' ${CONFIG}`,
      "seq 50 > c.py && git add --all && git commit --quiet --message=Sly && false",
    ].join(" && ")), say("Finished."));
    await done(id);
    assert.ok(w.modelSaw("Only the owner can grant room") && w.modelSaw("ratchet: over budget") && w.modelSaw("ratchet: REFUSED"));
    await untilNote(id, "Budget edited without your grant: source 30 over, tests 10 left");
    const { stderr } = await w.ratchet(["worktree", "diff", "sly", "--repo", repo.folder]);
    assert.match(stderr, /^ratchet: A grant that you did not approve: source \+20 .*\n.* source \+500 \(150 -> 650\) by Owner: Trust me\n$/);
  });

  await t.test("review flags a raise by hand, and not the owner's own grant", async () => {
    const tree = new Repo(w, trees.add("mine"));
    await tree.grant("+5");
    assert.deepEqual((await trees.json("diff", "mine")).flags, []);
    tree.edit((config) => (config.ceilings.tests += 7));
    assert.match((await trees.json("diff", "mine", "--stat")).flags.join(), /^The size budget was edited: .*tests/);
    await tree.fails(2, /Only an agent/, "budget", "ask", "+1", "--reason", "Me");
  });

  await t.test("what is merged in from the base is not the agent's doing", async () => {
    const id = await start("behind", "@hold main", bash("git merge --quiet main && ratchet check"), say("Merged."));
    await untilNote(id, "Within budget: source 20 left, tests 10 left");
    repo.edit((config) => (config.ceilings.source += 100));
    repo.write({ "long.py": `x = "${"y".repeat(2000)}"\n` });
    repo.commit();
    w.model.release("main");
    await done(id);
    assert.ok(w.modelSaw("ratchet: ok -- ") && !w.modelSaw("REFUSED"));
    await untilNote(id, "Within budget: source 119 left, tests 10 left");
  });

  await t.test("squashes keep both grants, and each counts as merged afterwards", async () => {
    const before = repo.config.ceilings.source;
    const branches = ["one", "two"];
    for (const branch of branches) {
      const tree = new Repo(w, trees.add(branch));
      await tree.ok("grant", "+5", "--reason", branch);
      tree.commit();
    }
    for (const branch of branches) await trees.ok("merge", branch, "--squash", "--message=Squash");
    assert.equal(repo.config.ceilings.source, before + 10);
    for (const branch of branches) assert.equal((await trees.show(branch)).merged, true, branch);

    const tree = new Repo(w, `${repo.folder}-two`);
    await tree.ok("grant", "+3", "--reason", "More");
    tree.commit();
    await trees.ok("update", "two");
    assert.equal(tree.config.ceilings.source, before + 13);
    assert.deepEqual((await trees.json("diff", "two")).flags, []);
  });

  await t.test("a project without a budget hears nothing of one", async () => {
    const agent = await done(await w.run(say("Hello.")));
    assert.deepEqual([agent.outcome, notesOf(agent), w.modelSaw("ratchet budget")], ["ok", [], false]);
  });
});
