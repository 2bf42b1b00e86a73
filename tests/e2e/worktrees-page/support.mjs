// Finding one's way around the Worktrees page.
import { openWindow } from "../../support/desktop.mjs";
import { until } from "../../support/world.mjs";

export const row = (name) => ({ role: "list item", name });

// GTK 4.8 puts a button's label, with its mnemonic, in front of its name.
export const button = (label) => ({ role: /button/, name: new RegExp(`(^| )${label}$`) });

export async function openPage(w, options) {
  const ui = await openWindow(w, options);
  await ui.click(row("Worktrees"));
  await ui.find(button("Refresh"));
  return ui;
}

export async function openReview(ui, branch) {
  await ui.click({ role: "label", name: branch, within: row(branch) });
  await ui.find(/Changed Files?$/);
}

export const diffShows = (ui, pattern) => until(async () => pattern.test(await ui.text("Diff")), `${pattern} in the diff`);

// Chooses from the menu of a worktree's row.
export async function choose(ui, branch, item) {
  await ui.press({ role: /button/, within: { name: `Actions for ${branch}` } });
  await ui.press({ role: "menu item", name: item });
}

// Waits for the dialog with that heading, presses one of its buttons, and waits for it to close.
export async function answer(ui, heading, label) {
  const dialog = { role: "dialog", name: heading };

  // It has a row and a column of buttons, of which one shows.
  await ui.press(await until(async () => {
    for (const found of await ui.all({ ...button(label), within: dialog })) if ((await ui.box(found)).width > 40) return found;
  }));
  await ui.gone(dialog);
}
