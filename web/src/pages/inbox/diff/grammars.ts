import { useQuery } from "@tanstack/react-query";
import type { Syntax } from "refractor/core";

const GRAMMARS = {
  bash: () => import("refractor/bash"),
  c: () => import("refractor/c"),
  cpp: () => import("refractor/cpp"),
  csharp: () => import("refractor/csharp"),
  css: () => import("refractor/css"),
  docker: () => import("refractor/docker"),
  go: () => import("refractor/go"),
  java: () => import("refractor/java"),
  json: () => import("refractor/json"),
  jsx: () => import("refractor/jsx"),
  kotlin: () => import("refractor/kotlin"),
  markdown: () => import("refractor/markdown"),
  markup: () => import("refractor/markup"),
  php: () => import("refractor/php"),
  python: () => import("refractor/python"),
  ruby: () => import("refractor/ruby"),
  rust: () => import("refractor/rust"),
  sql: () => import("refractor/sql"),
  swift: () => import("refractor/swift"),
  toml: () => import("refractor/toml"),
  tsx: () => import("refractor/tsx"),
  typescript: () => import("refractor/typescript"),
  yaml: () => import("refractor/yaml"),
} satisfies Record<string, () => Promise<{ default: Syntax }>>;

type Language = keyof typeof GRAMMARS;

const ENDINGS: Record<Language, string> = {
  bash: "sh bash zsh",
  c: "c h",
  cpp: "cc cpp cxx hpp",
  csharp: "cs",
  css: "css scss",
  docker: "dockerfile",
  go: "go",
  java: "java",
  json: "json",
  jsx: "js jsx mjs cjs",
  kotlin: "kt kts",
  markdown: "md mdx",
  markup: "html xml svg vue",
  php: "php",
  python: "py pyi",
  ruby: "rb",
  rust: "rs",
  sql: "sql",
  swift: "swift",
  toml: "toml",
  tsx: "tsx",
  typescript: "ts mts cts",
  yaml: "yml yaml",
};

async function load(language: Language) {
  const [{ refractor }, grammar] = await Promise.all([
    import("refractor/core"),
    GRAMMARS[language](),
  ]);
  refractor.register(grammar.default);
  return { language, highlight: (text: string) => refractor.highlight(text, language).children };
}

/** Undefined until it is loaded, and for a language that is not known. Code then shows plain. */
export function useGrammar(path: string) {
  const ending = path.toLowerCase().split(/[./]/).at(-1) ?? "";
  const language = (Object.keys(ENDINGS) as Language[]).find((name) =>
    ENDINGS[name].split(" ").includes(ending),
  );
  return useQuery({
    queryKey: ["grammar", language],
    queryFn: () => load(language!),
    enabled: language !== undefined,
    staleTime: Infinity,
  }).data;
}
