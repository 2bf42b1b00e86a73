// A plugin as large as the largest in Ghast's store: installing it, and what it adds to a launch.
import fs from "node:fs";
import { readLines } from "../support/plugins.mjs";
import { execute } from "../support/process.mjs";
import { say, until, writeFiles } from "../support/world.mjs";
import { interleave, inWorld, now, report, time } from "./harness.mjs";

const SKILLS = 20;

function makePlugin(folder, name, filesPerSkill) {
  const files = { "plugin.json": { $schema: "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", name } };
  for (let skill = 0; skill < SKILLS; skill++) {
    files[`skills/s${skill}/SKILL.md`] = `---\nname: s${skill}\ndescription: Skill ${skill}\n---\nRead the references.`;
    for (let n = 0; n < filesPerSkill; n++) files[`skills/s${skill}/references/${n % 10}/${n}.md`] = "Some words. ".repeat(200);
  }
  return writeFiles(folder, files);
}

await inWorld(async (w) => {
  await w.serve();
  const large = makePlugin(`${w.top}/large`, "large", 650);
  const copies = `${w.ratchetHome}/plugin-run/extras`;
  const list = (folder) => (fs.existsSync(folder) ? fs.readdirSync(folder) : []);
  const hasView = (copy) => list(copy).some((view) => view.startsWith("view") && fs.existsSync(`${copy}/${view}/.claude-plugin/plugin.json`));
  const isReady = () => list(copies).some((copy) => copy.startsWith("large@") && hasView(`${copies}/${copy}`));
  const allow = async () => {
    await w.ok("plugin", "allow", "large", "--yes");
    await until(isReady);
  };
  const { floor, add, ready } = await interleave(3, {
    floor: async () => {
      const figure = await time(() => execute("cp", ["-r", large, `${w.top}/copy`], { env: w.env }));
      fs.rmSync(`${w.top}/copy`, { recursive: true });
      return figure;
    },
    add: () => time(() => w.ok("plugin", "add", large)),
    ready: async () => {
      const figure = await time(allow);
      await w.ok("plugin", "remove", "large", "--yes");
      await until(() => list(`${w.ratchetHome}/plugins/.incoming`).length === 0);
      return figure;
    },
  });
  report("Installing a plugin of 13,000 files", add, "ms", { floor, ratio: 2.5 });
  report("From its Allow until agents can load it", ready, "ms", { floor, ratio: 2.5 });

  await w.ok("plugin", "add", large);
  await allow();

  // Until Claude Code is started, which is ratchet's share, and until it asks the model.
  const launch = async (world) => {
    const [folder, began] = [world.repo, now()];
    const { id } = await world.wait(await world.run(say("Hi."), "--repo", folder));
    await world.ok("stop", id);
    const lines = readLines(`${world.ratchetHome}/agents/${id}/stream.jsonl`).map((line) => JSON.parse(line));
    return [lines.find(({ subtype }) => subtype === "launched").time - began, world.requests.at(-1).time - began];
  };
  await inWorld(async (other) => {
    await other.serve();
    const started = await interleave(9, { large: async () => (await launch(w))[0], none: async () => (await launch(other))[0] });
    report("New task to Claude Code's start, beside no plugin", started.large, "ms", { floor: started.none, extra: 10 });
    await other.ok("plugin", "add", makePlugin(`${other.top}/small`, "small", 0));
    await other.ok("plugin", "allow", "small", "--yes");
    const asked = await interleave(9, { large: async () => (await launch(w))[1], small: async () => (await launch(other))[1] });
    report("New task to first request, beside its skills alone", asked.large, "ms", { floor: asked.small });
  });
});
