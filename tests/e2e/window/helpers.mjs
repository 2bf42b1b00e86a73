import { until } from "../../support/world.mjs";

export const card = (name) => ({ role: "list item", name });

// The cards from top to bottom, each as "Title, Group: status line".
export async function cards(ui) {
  return (await ui.all({ role: "list item", within: { role: "list", name: "Agents" } })).map(({ name }) => name);
}

export const untilState = (ui, query, state) => until(async () => (await ui.states(query)).includes(state), `${JSON.stringify(query)} to be ${state}`);

// Presses Tab until the button has the keyboard.
export function tabTo(ui, name) {
  return until(async () => {
    await ui.key("Tab");
    for (const button of await ui.all({ role: "push button", name })) if ((await ui.states(button)).includes("focused")) return true;
  });
}

// Fills in the New Task dialog, and presses Start.
export async function startTask(ui, folder, prompt) {
  const within = { name: "New Task", role: "dialog" };
  if ((await ui.all(within)).length === 0) await ui.key("ctrl+n");
  await ui.setText({ name: "Folder", within }, folder);
  await ui.setText({ name: "Prompt", within }, prompt);
  await ui.press({ name: "Start", within });
}
