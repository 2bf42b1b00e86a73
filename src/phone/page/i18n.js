// The page's text in the engine's language, which its status lines and errors come in too.
// The engine finds the messages in these files, so each is one literal in double quotes.
import messages from "./messages.js";

/** Fills in %s, %d and their numbered forms, such as %2$s. @param {string} text @param {unknown[]} values */
function format(text, values) {
  let next = 0;
  return text.replace(/%(?:(\d)\$)?[sd]/g, (_whole, place) => String(values[place ? place - 1 : next++]));
}

/** @param {string} id @param {unknown[]} values */
export const _ = (id, ...values) => format(messages.singular[id] ?? id, values);

/** @param {string} context @param {string} id */
export const C_ = (context, id) => messages.singular[`${context}\u0004${id}`] ?? id;

/** @param {string} id @param {string} _plural For the translators and the engine. @param {number} count */
export function ngettext(id, _plural, count) {
  const like = count < 200 ? count : 100 + (count % 100);
  return format(messages.plural[id].findLast(({ from }) => from <= like)?.text ?? id, [count]);
}
