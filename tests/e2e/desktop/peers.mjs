// The real programs that show ratchet's notifications and tray icon, and ways to use them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { createServer } from "node:http";
import { machine } from "node:os";
import { startDisplay } from "../../support/desktop.mjs";
import { closeServer } from "../../support/http.mjs";
import { execute, ratchetProgram, until } from "../../support/process.mjs";
import { writeFiles } from "../../support/world.mjs";

const XFCONFD = ["lib", "lib64", `lib/${machine()}-linux-gnu`].map((lib) => `/usr/${lib}/xfce4/xfconf/xfconfd`).find(fs.existsSync);

// A point on the tray icon, beside its mark.
const ICON = { x: 1266, y: 880 };

export async function run(w, program, ...args) {
  const result = await execute(program, args.map(String), { env: w.env });
  assert.equal(result.code, 0, `${program} ${args.join(" ")}: ${result.stderr}`);
  return result.stdout;
}

export const call = (w, name, path, method, ...args) => run(w, "gdbus", "call", "--session", "--dest", name, "--object-path", path, "--method", method, "--", ...args);

// Starts a program that is not ours, and resolves once it has `name` on the bus.
export async function startPeer(w, name, program, args = [], bus = "--session") {
  const running = w.spawn(program, args, { env: { G_DEBUG: undefined, NO_AT_BRIDGE: "1" } });
  await run(w, "gdbus", "wait", bus, name);
  return { stop: () => (running.kill("SIGKILL"), until(() => running.exited)) };
}

export async function startInBackground(w) {
  await startDisplay(w);
  const running = w.spawn(ratchetProgram, ["--background"]);
  await run(w, "gdbus", "wait", "--session", "app.ratchet.Ratchet");
  return running;
}

// dunst prints each notification that it takes, and asks its "dmenu" which button to press.
export async function startDunst(w, { markup = "full" } = {}) {
  await startDisplay(w);
  writeFiles(w.top, {
    dunstrc: `[global]\nmarkup = ${markup}\nwidth = 400\nformat = "%s\\n%b"\ndmenu = ${w.top}/dmenu\nstack_duplicates = false\n[urgency_normal]\ntimeout = 0\n`,
    dmenu: `#!/bin/sh\ncat >${w.top}/offered\ngrep -F -m1 -f ${w.top}/wanted ${w.top}/offered\nmv ${w.top}/offered ${w.top}/seen\n`,
  });
  const running = w.spawn("stdbuf", ["-oL", "dunst", "-print", "-config", `${w.top}/dunstrc`], { env: { G_DEBUG: undefined } });
  await run(w, "gdbus", "wait", "--session", "org.freedesktop.Notifications");
  const count = async () => Number(await run(w, "dunstctl", "count", "displayed"));
  const taken = () => [...running.stdout.matchAll(/^\{\n[\s\S]*?summary: '(.*)'\n\tbody: '([\s\S]*?)'\n\ticon: [\s\S]*?\n\tid: (\d+)\n([\s\S]*?)^\}/gm)]
    .map(([, title, body, id, rest]) => ({ title, body, id, buttons: [...rest.matchAll(/^\t\t"\w+": "(.*)"/gm)].map((match) => match[1]).sort() }));
  let read = 0;
  return {
    taken,
    stop: () => (running.kill("SIGKILL"), running.done),
    next: async () => (await until(() => taken().length > read, `a notification: ${running.stdout}`), taken()[read++]),
    shows: (wanted) => until(async () => (await count()) === wanted, `${wanted} notifications`),
    clear: () => run(w, "dunstctl", "close-all"),
    click: () => run(w, "dunstctl", "action", "0"),
    async press(label) {
      fs.writeFileSync(`${w.top}/wanted`, `#${label} (`);
      fs.rmSync(`${w.top}/seen`, { force: true });
      await run(w, "dunstctl", "context");
      await until(() => fs.existsSync(`${w.top}/seen`));
    },
  };
}

// One xfce4-panel with only a tray, in the bottom right corner of the screen.
export async function startPanel(w) {
  await startDisplay(w);
  const property = (name, type, value) => `<property name="${name}" type="${type}" value="${value}"/>`;
  writeFiles(w.home, {
    ".config/xfce4/xfconf/xfce-perchannel-xml/xfce4-panel.xml": `<?xml version="1.0"?><channel name="xfce4-panel" version="1.0">
      ${property("configver", "int", 2)}
      <property name="panels" type="array"><value type="int" value="1"/><property name="panel-1" type="empty">
        ${property("position", "string", "p=4;x=0;y=0")}${property("size", "uint", 40)}${property("length", "uint", 10)}${property("position-locked", "bool", true)}
        <property name="plugin-ids" type="array"><value type="int" value="1"/></property></property></property>
      <property name="plugins" type="empty">${property("plugin-1", "string", "systray")}</property></channel>`,
  });
  const env = { G_DEBUG: undefined, NO_AT_BRIDGE: "1" };
  w.spawn(XFCONFD, [], { env });
  await run(w, "gdbus", "wait", "--session", "org.xfce.Xfconf");
  const running = w.spawn("xfce4-panel", ["--disable-wm-check", "--sm-client-disable"], { env });
  const WATCHER = "org.kde.StatusNotifierWatcher";
  await run(w, "gdbus", "wait", "--session", WATCHER);
  const owner = () => until(async () => /'(:[\d.]+)\/StatusNotifierItem'/
    .exec(await call(w, WATCHER, "/StatusNotifierWatcher", "org.freedesktop.DBus.Properties.Get", WATCHER, "RegisteredStatusNotifierItems"))?.[1]);
  const countSurfaces = async () => (await run(w, "xdotool", "search", "--onlyvisible", "--name", "")).split("\n").length;
  const click = (button) => run(w, "xdotool", "mousemove", ICON.x, ICON.y, "click", button);
  return {
    click,
    drew: (color) => until(async () => (await run(w, "import", "-window", "root", "-crop", `1x1+${ICON.x}+${ICON.y}`, "-depth", 8, "txt:")).includes(color), color),
    // Opens the menu, and picks an item by keyboard.
    async pick(...keys) {
      const before = await countSurfaces();
      await click(3);
      await until(async () => (await countSurfaces()) > before, "the menu");
      await run(w, "xdotool", "key", ...keys, "Return");
    },
    stop: () => (running.kill("SIGTERM"), running.done),
    get: async (name) => call(w, await owner(), "/StatusNotifierItem", "org.freedesktop.DBus.Properties.Get", "org.kde.StatusNotifierItem", name),
    labels: async () => [...(await call(w, await owner(), "/StatusNotifierItem/Menu", "com.canonical.dbusmenu.GetLayout", 0, -1, "[]"))
      .matchAll(/'label': <'(.*?)'>/g)].map((match) => match[1]),
  };
}

// Signs Claude Code in to a plan, whose limits come with each of the model's replies.
export async function subscribe(w, limits) {
  const headers = Object.fromEntries(Object.entries(limits).map(([name, value]) => [`anthropic-ratelimit-unified-${name}`, value]));
  const server = createServer(async (request, response) => {
    const body = request.method === "POST" ? Buffer.concat(await request.toArray()) : undefined;
    try {
      const reply = await fetch(w.model.url + request.url, { method: request.method, body });
      response.writeHead(reply.status, { "content-type": reply.headers.get("content-type"), ...headers }).end(await reply.text());
    } catch {
      response.destroy();
    }
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  w.onClose(() => closeServer(server));
  Object.assign(w.env, { ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`, ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: "dummy" });
}

export const showPage = (w, page) => call(w, "app.ratchet.Ratchet", "/app/ratchet/Ratchet", "org.freedesktop.Application.ActivateAction", "show-page", `[<'${page}'>]`, "{}");
