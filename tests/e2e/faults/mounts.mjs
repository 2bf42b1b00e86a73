// Small disks of a test's own, which need no privileges and which nothing else on the PC sees.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";

const UNSHARE = ["--user", "--map-root-user", "--mount"];

// Starts this test file again in namespaces of its own. Returns the reason, for `skip`, if the PC forbids those.
export function enterNamespaces() {
  if (process.env.TEST_HAS_OWN_MOUNTS) return false;
  const trial = spawnSync("unshare", [...UNSHARE, "true"], { encoding: "utf8" });
  if (trial.status !== 0) return `this PC allows no user namespace: ${(trial.stderr ?? trial.error.message).trim()}`;
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  return process.exit(spawnSync("unshare", [...UNSHARE, ...again], { stdio: "inherit", env: { ...process.env, TEST_HAS_OWN_MOUNTS: "1" } }).status ?? 1);
}

// Gives the function that undoes it.
export function mount(folder, ...args) {
  fs.mkdirSync(folder, { recursive: true });
  execFileSync("mount", [...args, folder]);
  return () => execFileSync("umount", ["--lazy", folder]);
}

// Mounts a disk at `folder`, until the world closes.
export function smallDisk(w, folder) {
  const filler = `${folder}/filler`;
  w.onClose(mount(folder, "--types", "tmpfs", "--options", "size=8m", "disk"));
  return {
    // Leaves `room` bytes.
    fill(room = 0) {
      try {
        fs.appendFileSync(filler, Buffer.alloc(8 << 20));
      } catch (error) {
        if (error.code !== "ENOSPC") throw error;
      }
      fs.truncateSync(filler, fs.statSync(filler).size - room);
    },
    free: () => fs.rmSync(filler, { force: true }),
  };
}

// Makes `folder` read-only while `action` runs.
export async function whileReadOnly(folder, action) {
  const unmount = mount(folder, "--bind", "--read-only", folder);
  try {
    await action();
  } finally {
    unmount();
  }
}
