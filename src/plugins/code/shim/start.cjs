// Starts main.mjs: node HEAP_FLAG start.cjs MAIN [PERMISSION…]. V8 takes Node's precompiled modules
// only while its flags are the defaults, and compiling them is a quarter of a plugin's start. The
// heap has its size by now, so the flag is lifted while they load, and put back for worker threads.
const { setFlagsFromString } = require("node:v8");

const [heapFlag] = process.execArgv;
setFlagsFromString("--max-old-space-size=0");
import("./main.mjs").then(() => setFlagsFromString(heapFlag));
