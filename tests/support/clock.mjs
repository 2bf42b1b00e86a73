// The clocks of jumping-clock.c.
import fs from "node:fs";
import { build } from "./process.mjs";

// Programs that get `env` have the clock `variable`. `advance` returns how far ahead it then is.
export function makeClock(w, variable) {
  const link = `${w.top}/${variable}`;
  let lead = 0;
  return {
    env: { [variable]: link, LD_PRELOAD: `${build}/tests/support/libjumping-clock.so`, ASAN_OPTIONS: `${w.env.ASAN_OPTIONS}:verify_asan_link_order=0` },
    advance(seconds) {
      fs.symlinkSync(String((lead += seconds)), `${link}.new`);
      fs.renameSync(`${link}.new`, link);
      return lead;
    },
  };
}
