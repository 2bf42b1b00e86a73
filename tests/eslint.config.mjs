import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["src/phone/page/*.js", "tests/e2e/phone/*.mjs", "tests/e2e/languages/screens.test.mjs", "tests/bench/phone.bench.mjs"], languageOptions: { globals: globals.browser } },
];
