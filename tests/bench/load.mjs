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

// Copies plugins in and allows them, until the home holds `count`.
export async function addPlugins(w, count) {
  const plugin = { permissions: ["launch.env", "events", "card.note"], reactions: [{ on: "agent.finished", do: "note", text: "Checked on {branch}" }] };
  const names = Array.from({ length: count }, (_, n) => `plugin-${n}`).filter((name) => !fs.existsSync(installedPath(w, name)));
  for (const [n, name] of names.entries()) place(w, name, n < 2 ? { ...plugin, launch: { env: { [name.replace("-", "_")]: "1" } } } : keepsAwake);
  for (const name of names) await w.ok("plugin", "allow", name, "--yes");
}
