import js from "@eslint/js";
import a11y from "eslint-plugin-jsx-a11y";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const message = "Text from bugs, diffs and models stays text; render it as children.";

export default defineConfig(
  { ignores: ["src/api/schema.ts"] },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [
      js.configs.recommended,
      ts.configs.recommendedTypeChecked,
      hooks.configs.flat.recommended,
      a11y.flatConfigs.recommended,
    ],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-console": "error",
      "no-eval": "error",
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message },
        { selector: "Property[key.name='dangerouslySetInnerHTML']", message },
        {
          selector: "MemberExpression[property.name=/^(inner|outer|insertAdjacent)HTML$/]",
          message,
        },
      ],
      // The React Compiler is not in use.
      "react-hooks/incompatible-library": "off",
      // A keyboard can scroll a region only if the region takes focus.
      "jsx-a11y/no-noninteractive-tabindex": ["error", { roles: ["region", "group", "tabpanel"] }],
    },
  },
);
