// Filling a home with agents.
import fs from "node:fs";

// Copies a finished agent until the home holds `count`.
export function multiply(w, id, count) {
  for (let n = fs.readdirSync(`${w.ratchetHome}/agents`).length; n < count; n++) {
    fs.cpSync(`${w.ratchetHome}/agents/${id}`, `${w.ratchetHome}/agents/${n.toString(16).padStart(10, "0")}`, { recursive: true });
  }
}
