// Reads plan.md.

export const MAX_LANES = 20;

/** @typedef {{name: string, after: string[], text: string, wave: number}} Step */
/** @typedef {{intro: string, check: string | undefined, steps: Step[]}} Plan */

const LANE = /^##\s+lane\s*:(.*)$/i;
const FIELD = /^(after|check)\s*:(.*)$/i;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;

/**
 * A step's wave is one past the last of those that it waits for.
 * @param {Step[]} steps
 */
function assignWaves(steps) {
  const names = steps.map(({ name }) => name);
  for (const [index, { name, after }] of steps.entries()) {
    const unknown = after.find((other) => !names.includes(other));
    if (!/^[a-z0-9][a-z0-9-]{0,39}$/.test(name)) throw new Error(`“${name}” cannot name a lane: use up to 40 letters, digits and dashes`);
    if (names.indexOf(name) < index) throw new Error(`two lanes are named ${name}`);
    if (unknown) throw new Error(`${name} comes after ${unknown}, which is no lane`);
  }
  for (let wave = 1, left = steps; left.length > 0; wave++) {
    const open = left.map(({ name }) => name);
    for (const step of left) if (!step.after.some((other) => open.includes(other))) step.wave = wave;
    left = left.filter((step) => step.wave === 0);
    if (left.length === open.length) throw new Error(`these lanes wait for each other: ${open.join(", ")}`);
  }
}

/** @param {string} text */
const toName = (text) => text.trim().toLowerCase().replace(/\s+/g, "-");

/**
 * A text with no lanes gives no steps. Throws if the lanes make no sense.
 * @param {string} text
 * @returns {Plan}
 */
export function parsePlan(text) {
  /** @type {Plan} */
  const plan = { intro: "", check: undefined, steps: [] };
  let fence = ""; // The marks that opened the code block that a line is in.
  for (const line of text.trim().normalize().split(/\r\n?|\n/)) {
    const step = plan.steps.at(-1);
    const marks = FENCE.exec(line)?.[1] ?? "";
    if (!fence) fence = marks;
    else if (marks.startsWith(fence) && marks === line.trim()) fence = "";
    const heading = fence ? null : LANE.exec(line);
    const [, field = "", value = ""] = (!fence && FIELD.exec(line)) || [];
    if (heading) plan.steps.push({ name: toName(heading[1]), after: [], text: "", wave: 0 });
    else if (step && field.toLowerCase() === "after") step.after.push(...value.split(",").map(toName).filter(Boolean));
    else if (!step && field.toLowerCase() === "check") plan.check = value.trim().replace(/^`(.*)`$/, "$1") || undefined;
    else if (step) step.text += `${line}\n`;
    else plan.intro += `${line}\n`;
  }
  if (plan.steps.length > MAX_LANES) throw new Error(`it has more than ${MAX_LANES} lanes`);
  assignWaves(plan.steps);
  return plan;
}
