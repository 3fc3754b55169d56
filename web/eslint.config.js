import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "target", "package/engine*"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-unused-expressions": "error", "prefer-const": "error" } },
  { files: ["page/**", "package/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["offline/**"],
    languageOptions: {
      globals: { ...globals.serviceworker, VERSION: "readonly", FILES: "readonly" },
    },
  },
  // A test sends some of its functions to the browser.
  { files: ["test/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
