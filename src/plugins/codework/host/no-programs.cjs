// Loaded into npm, which then can start no program. --ignore-scripts is not enough: npm 10 still
// runs the prepare script of a dependency that comes from git.
const { ChildProcess } = require("node:child_process");

Object.assign(ChildProcess.prototype, {
  spawn() {
    throw new Error("A dependency comes from git or must be built, and ratchet runs no program to install one");
  },
});
