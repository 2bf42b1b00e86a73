// Gives a World a desktop of its own, and works the real window on it.
//
//   const w = await world(t);
//   const ui = await openWindow(w, { dark: true, width: 360, height: 700 });
//   await ui.press("New Task");                       a button, once it is there and sensitive
//   await ui.setText("Prompt", "Fix it");             an entry or text view; ui.text() reads it
//   await ui.click({ role: "list item", name: /Fix/ });   with the real pointer
//   await ui.key("ctrl+n", "Tab");  await ui.type("words");
//   await ui.find("Done.");  await ui.gone(/Wants to/);  await ui.all({ role: "push button" });
//   await ui.screenshot("/tmp/a.png");  console.log(await ui.dump());
//
// A query is a name (a string or a RegExp), a node that find() gave, or {role, name, within}, where
// `within` is another query. Of several matches the last counts, so a dialog wins over its window.
// ui.process is the running program. startBuses(w) gives the buses alone. Call either before
// starting other programs that need them: they add to w.env.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createInterface } from "node:readline";
import { build, execute, until } from "./process.mjs";

const SCREEN = "1400x900x24";
const REGISTRY = ["/usr/libexec/at-spi2-registryd", "/usr/lib/at-spi2-registryd"].find(fs.existsSync);

// Starts a part of the desktop, which outlives ratchet's programs.
function startService(w, program, args, env, detached) {
  const child = spawn(program, args, { detached, env: { ...w.env, ...env }, stdio: ["pipe", "pipe", "ignore"] });
  const closed = once(child, "close");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  w.onClose(() => (child.kill(), closed));
  return {
    write: (line) => child.stdin.write(`${line}\n`),
    read: async () => (await lines.next()).value ?? assert.fail(`${program} ended`),
  };
}

// A bus that starts no service by itself. Resolves to its address.
function startBus(w, name) {
  fs.writeFileSync(`${w.top}/${name}.conf`, `<busconfig><type>session</type><listen>unix:path=${w.top}/run/${name}</listen>
    <limit name="max_replies_per_connection">100000</limit><policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy></busconfig>`);
  return startService(w, "dbus-daemon", ["--nofork", "--print-address", `--config-file=${w.top}/${name}.conf`]).read();
}

export async function startBuses(w) {
  if (w.env.DBUS_SESSION_BUS_ADDRESS !== "disabled:") return;
  [w.env.DBUS_SESSION_BUS_ADDRESS, w.env.DBUS_SYSTEM_BUS_ADDRESS] = await Promise.all([startBus(w, "session"), startBus(w, "system")]);
}

async function run(w, program, ...args) {
  const result = await execute(program, args.map(String), { env: w.env });
  assert.equal(result.code, 0, `${program} ${args.join(" ")}: ${result.stderr}`);
  return result.stdout;
}

// The buses and an X server, with no window manager.
export async function startDisplay(w, { ownSession = false } = {}) {
  if (w.env.DISPLAY) return;
  const server = startService(w, "Xvfb", ["-displayfd", "1", "-screen", "0", SCREEN, "-nolisten", "tcp", "-noreset"], {}, ownSession);
  await startBuses(w);
  Object.assign(w.env, {
    DISPLAY: `:${await server.read()}`, GDK_BACKEND: "x11", GSK_RENDERER: "cairo", GDK_DEBUG: "gl-disable",
    GSETTINGS_BACKEND: "memory", GIO_USE_VFS: "local", GTK_A11Y: "none",
  });
  fs.mkdirSync(`${w.home}/.config/gtk-4.0`, { recursive: true });
  fs.writeFileSync(`${w.home}/.config/gtk-4.0/settings.ini`, ["[Settings]", "gtk-font-name=Cantarell 11", "gtk-enable-animations=false",
    "gtk-cursor-blink=false", "gtk-decoration-layout=:close", "gtk-hint-font-metrics=true", ""].join("\n"));
}

// Resolves to a function that sends one request to atspi-driver.c.
async function startDriver(w) {
  await startDisplay(w);
  delete w.env.GTK_A11Y;
  w.env.AT_SPI_BUS_ADDRESS = await startBus(w, "a11y");
  startService(w, REGISTRY, []);
  await run(w, "gdbus", "wait", "--address", w.env.AT_SPI_BUS_ADDRESS, "org.a11y.atspi.Registry");
  const driver = startService(w, `${build}/tests/support/atspi-driver`, [], { ASAN_OPTIONS: "detect_leaks=0", G_DEBUG: "" });
  return async (request) => {
    driver.write(JSON.stringify(request));
    return JSON.parse(await driver.read());
  };
}

const toQuery = (query) => (typeof query === "string" || query instanceof RegExp ? { name: query } : query);
const below = (node) => node.children.flatMap((child) => [child, ...below(child)]);

// GTK 4.8 doubles the name of some buttons, as in "_Start Start".
function fits(wanted, text) {
  return wanted === undefined || (wanted instanceof RegExp ? wanted.test(text) : text === wanted || text.replace("_", "") === `${wanted} ${wanted}`);
}

function select(tree, query) {
  const { id, role, name, within } = toQuery(query);
  return (within ? select(tree, within) : [tree]).flatMap(below)
    .filter((node) => (id ? node.id === id : fits(role, node.role) && fits(name, node.name)));
}

class Window {
  #world;
  #ask;

  constructor(w, ask, running) {
    this.#world = w;
    this.#ask = ask;
    this.process = running;
  }

  async #tree() {
    assert.ok(!this.process.exited, `The window has ended: ${this.process.stderr}`);
    return (await this.#ask({ op: "tree", pid: this.process.pid })).value;
  }

  async #until(condition, what, query) {
    try {
      return await until(condition, `${what} ${JSON.stringify(query, (key, value) => (value instanceof RegExp ? String(value) : value))}`);
    } catch (error) {
      if (!this.process.exited) error.message += `\n${await this.dump()}\n${this.process.stderr}`;
      throw error;
    }
  }

  // A message dialog has each button twice, and the one that is not laid out does nothing.
  async #pick(nodes) {
    for (const node of nodes.length > 1 ? [...nodes].reverse() : [])
      if ((await this.#ask({ op: "box", id: node.id })).value?.width > 0) return node;
    return nodes.at(-1);
  }

  // Sends a request to the node once it exists and is sensitive, again if it went meanwhile.
  async #on(query, request) {
    return this.#until(async () => {
      const node = await this.#pick(await this.all(query));
      if (!node || (request.op !== "text" && !(await this.states(node)).includes("sensitive"))) return false;
      const result = await this.#ask({ ...request, id: node.id });
      return !result.error && result;
    }, request.op, query);
  }

  #xdotool(...args) {
    return run(this.#world, "xdotool", ...args);
  }

  // The program's X windows, from the bottom up, as {id, x, y, width, height}.
  async #surfaces() {
    const text = await this.#xdotool("search", "--all", "--onlyvisible", "--pid", this.process.pid, "--name", "", "getwindowgeometry", "--shell", "%@");
    return [...text.matchAll(/WINDOW=(\d+)\nX=(-?\d+)\nY=(-?\d+)\nWIDTH=(\d+)\nHEIGHT=(\d+)/g)]
      .map((match) => match.slice(1).map(Number)).map(([id, x, y, width, height]) => ({ id, x, y, width, height }));
  }

  // Does a window manager's job: the keyboard goes to the newest window.
  async #focus() {
    const count = (await this.#tree()).children[0].children.length;
    const surface = await until(async () => (await this.#surfaces().catch(() => []))[count - 1]);
    await this.#xdotool("windowfocus", "--sync", surface.id);
    return surface;
  }

  async all(query) {
    return select(await this.#tree(), query);
  }

  find(query) {
    return this.#until(async () => (await this.all(query)).at(-1), "to see", query);
  }

  gone(query) {
    return this.#until(async () => (await this.all(query)).length === 0, "the end of", query);
  }

  // Such as "sensitive", "focused", "checked" and "selected".
  async states(query) {
    return (await this.#ask({ op: "states", id: query.id ?? (await this.find(query)).id })).value;
  }

  // {x, y, width, height} in its window.
  async box(query) {
    return (await this.#on(query, { op: "box" })).value;
  }

  // Does the node's own action, which also works behind a dialog.
  async press(query) {
    await this.#on({ role: /button|menu item|check box/, ...toQuery(query) }, { op: "act" });
  }

  async setText(query, text) {
    await this.#on({ role: /text|entry/, ...toQuery(query) }, { op: "set-text", text });
  }

  async text(query) {
    return (await this.#on({ role: /text|entry/, ...toQuery(query) }, { op: "text" })).value;
  }

  // The node must be in the topmost window.
  async click(query, { times = 1, button = 1 } = {}) {
    const box = await until(async () => {
      const found = await this.box(query);
      return found.width > 0 && found;
    });
    const surface = await this.#focus();
    await this.#xdotool("mousemove", surface.x + box.x + (box.width >> 1), surface.y + box.y + (box.height >> 1), "click", "--repeat", times, "--delay", 30, button);
  }

  async key(...keys) {
    await this.#focus();
    await this.#xdotool("key", ...keys);
  }

  async type(text) {
    await this.#focus();
    await this.#xdotool("type", "--", text);
  }

  async hasKeyboard() {
    return Number(await this.#xdotool("getwindowfocus", "getwindowpid")) === this.process.pid;
  }

  async resize(width, height) {
    await this.#focus();
    await this.#xdotool("windowsize", (await this.#surfaces())[0].id, width, height);
    await this.#until(async () => Math.abs((await this.box({ role: "frame" })).width - width) <= 12, "a width of", width);
  }

  // Saves the main window, with what lies over it, once it has stopped changing.
  async screenshot(file) {
    await this.#focus();
    const [{ x, y, width, height }, ...others] = await this.#surfaces();
    for (const other of others.filter((surface) => surface.x === 0 && surface.y === 0))
      await this.#xdotool("windowmove", other.id, Math.max(0, (width - other.width) >> 1), Math.max(0, (height - other.height) >> 1));
    let previous;
    await until(async () => {
      await run(this.#world, "import", "-silent", "-window", "root", "-crop", `${width}x${height}+${x}+${y}`, "+repage", "-strip", file);
      const before = previous;
      previous = fs.readFileSync(file);
      return before?.equals(previous);
    });
  }

  // The tree as text, without the nodes that only hold others.
  async dump() {
    const print = (node, indent) => (!/filler|panel/.test(node.role) || !/^(Gtk|Adw|$)/.test(node.name)
      ? [`${indent}${node.role} ${JSON.stringify(node.name)}`, ...node.children.flatMap((child) => print(child, `${indent}  `))]
      : node.children.flatMap((child) => print(child, indent)));
    return print(await this.#tree(), "").join("\n");
  }
}

const drivers = new WeakMap();

// Resolves once the window, or the dialog that says why there is none, is up.
export async function openWindow(w, { dark = false, width, height = 780, env } = {}) {
  if (!drivers.has(w)) drivers.set(w, await startDriver(w));
  const running = w.spawn(w.program, [], { env: { ADW_DEBUG_COLOR_SCHEME: dark ? "prefer-dark" : "default", ...env } });
  const ui = new Window(w, drivers.get(w), running);
  await ui.find({ role: /frame|dialog/ });
  if (width) await ui.resize(width, height);
  return ui;
}
