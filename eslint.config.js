import js from "@eslint/js";

export default [
  { ignores: ["**/.venv*/", ".cache/", "build/", "site/"] },
  {
    files: ["balda_vision/web/static/**/*.js", "browser/**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
      "no-undef": "off", // tsc knows the browser's names, and a worker's.
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Text enters the page as text nodes: see base/dom.js.",
        })),
      ],
    },
  },
];
