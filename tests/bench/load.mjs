// Filling a home with agents and plugins.
import fs from "node:fs";
import { keepsAwake, place } from "../e2e/plugins-page/page.mjs";
import { installedPath } from "../support/plugins.mjs";

// Copies a finished agent until the home holds `count`.
export function multiply(w, id, count) {
  for (let n = fs.readdirSync(`${w.ratchetHome}/agents`).length; n < count; n++) {
    fs.cpSync(`${w.ratchetHome}/agents/${id}`, `${w.ratchetHome}/agents/${n.toString(16).padStart(10, "0")}`, { recursive: true });
  }
}

function describePlugin(n) {
  if (n % 10 === 9) return keepsAwake;
  const reaction = n % 100 === 0 ? { on: "agent.finished", do: "note", text: "Checked on {branch}" } : { on: "agent.permission", do: "alert", text: "{agent} waits" };
  return { permissions: ["launch.env", "events", "card.note", "alert"], launch: { env: { [`FLAG_${n}`]: "1" } }, reactions: [reaction] };
}

// Copies plugins in and allows them, until the home holds `count`.
export async function addPlugins(w, count) {
  const missing = Array.from({ length: count }, (_, n) => n).filter((n) => !fs.existsSync(installedPath(w, `plugin-${n}`)));
  for (const n of missing) place(w, `plugin-${n}`, describePlugin(n));
  for (const n of missing) await w.ok("plugin", "allow", `plugin-${n}`, "--yes");
}
