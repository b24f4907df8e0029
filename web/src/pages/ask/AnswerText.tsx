import type { ReactNode } from "react";
import { Link } from "react-router";

import { bugAddress } from "@/charts/addresses";
import { plural } from "@/kit";

import styles from "./Exchange.module.css";

type Kind = "list" | "quote" | "code" | "file" | "prose";

const MARKS: [Kind, RegExp][] = [
  ["list", /^- /],
  ["quote", /^> ?/],
  ["code", /^ {2}\| ?/],
];
const FILE_HEAD = /^\S.* has [\d,]+ lines?[.,]/;
const FILE_LINE = /^ *\d+( |$)/;

function blocksOf(text: string) {
  const blocks: { kind: Kind; lines: string[] }[] = [];
  let fenced = false;
  for (const line of text.split("\n")) {
    const last = blocks.at(-1);
    if (line.startsWith("```") && last?.kind !== "file") {
      fenced = !fenced;
      continue;
    }
    const inFile = last?.kind === "file" || FILE_HEAD.test(last?.lines.at(-1) ?? "");
    const [marked = "prose", mark = ""] = fenced
      ? ["code" as const]
      : (MARKS.find(([, form]) => form.test(line)) ?? []);
    const kind = inFile && FILE_LINE.test(line) ? "file" : marked;
    if (kind === last?.kind && (line || fenced)) last.lines.push(line.replace(mark, ""));
    else blocks.push({ kind, lines: line ? [line.replace(mark, "")] : [] });
  }
  return blocks.filter((block) => block.lines.length);
}

/** Only the bugs that a tool returned become links, never an address in the text. */
function inline(line: string, bugs: string[]): ReactNode {
  return line
    .split(/(`[^`]+`|[\w#]+(?:[-:/.#]+\w+)*)/)
    .reduce<ReactNode[]>((parts, word, index) => {
      const last = parts.at(-1);
      if (/^`[^`]+`$/.test(word)) parts.push(<code key={index}>{word.slice(1, -1)}</code>);
      else if (bugs.includes(word))
        parts.push(
          <Link key={index} to={bugAddress(word)}>
            {word}
          </Link>,
        );
      else if (typeof last === "string") parts[parts.length - 1] = last + word;
      else parts.push(word);
      return parts;
    }, []);
}

interface AnswerTextProps {
  /** Plain text, in which backticks mark code. It is not Markdown: `__init__` stays as it is. */
  text: string;
  bugs?: string[];
  /** A chart shows the figures of the first list, which is then folded away. */
  folded?: boolean;
}

export function AnswerText({ text, bugs = [], folded }: AnswerTextProps) {
  const blocks = blocksOf(text);
  const firstList = blocks.findIndex(({ kind }) => kind === "list");
  return (
    <div className={styles.text}>
      {blocks.map(({ kind, lines }, index) => {
        if (kind === "prose") return <p key={index}>{inline(lines.join("\n"), bugs)}</p>;
        if (kind === "quote")
          return <blockquote key={index}>{inline(lines.join(" "), bugs)}</blockquote>;
        if (kind !== "list")
          return (
            <pre key={index} role="group" aria-label="Code" tabIndex={0}>
              {lines.join("\n")}
            </pre>
          );
        const list = (
          <ul key={index}>
            {lines.map((line, place) => (
              <li key={place}>{inline(line, bugs)}</li>
            ))}
          </ul>
        );
        if (!folded || index !== firstList || lines.length < 4) return list;
        return (
          <details key={index}>
            <summary>{plural(lines.length, "line")} of figures</summary>
            {list}
          </details>
        );
      })}
    </div>
  );
}
