import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/", "out/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["web/**", "tests/studio/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Names from maps and scenarios must stay text. Use dom.js.",
        })),
      ],
    },
  },
];
