// The Unix socket between the host and Claude Code. Run as a program, this is the stdio server that
// Claude Code starts. The host itself must run first, as its plugins write the system prompt.
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");

/** A socket's address holds about 100 bytes, and its folder's path may be longer. @param {string} file */
const shorten = (file) => `/proc/self/fd/${fs.openSync(path.dirname(file), "r")}/${path.basename(file)}`;

/**
 * Takes one connection and no other, so that no later program can call a tool without a prompt.
 * @param {string} file @returns {Promise<net.Socket>}
 */
exports.acceptOne = (file) => new Promise((resolve) => {
  const server = net.createServer((socket) => {
    server.close();
    resolve(socket);
  }).listen(shorten(file));
});

if (require.main === module) process.stdin.pipe(net.connect(shorten(process.argv[2]))).on("close", () => process.exit()).pipe(process.stdout);
