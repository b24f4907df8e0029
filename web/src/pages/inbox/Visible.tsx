import { lazy } from "react";

import styles from "./Visible.module.css";

const Markdown = lazy(async () => ({ default: (await import("@/kit/Markdown")).Markdown }));

// Controls, direction marks, joiners, fillers and every space but the plain one. The selector that
// follows most emoji is let through.
const UNSEEN = /((?![\t\n ]|\uFE0F)[\p{Cc}\p{Cf}\p{Z}\p{Default_Ignorable_Code_Point}])/u;

function codeOf(character: string): string {
  return `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Text in which nothing hides or changes the reading order. */
export function Visible({ text }: { text: string }) {
  if (!UNSEEN.test(text)) return text;
  return text.split(UNSEEN).map((part, index) =>
    index % 2 ? (
      <span key={index} className={styles.unseen} title="An invisible character">
        {codeOf(part)}
      </span>
    ) : (
      part
    ),
  );
}

/** The same where only a string will do. The server adds zero-width spaces to disarm mentions. */
export function spelledOut(text: string): string {
  return text.replace(new RegExp(UNSEEN, "gu"), (one) =>
    "\u200B\u2060".includes(one) ? one : `⟨${codeOf(one)}⟩`,
  );
}

/** Markdown, about as a forge would show it. It suspends while its parser loads. */
export function Formatted({ text }: { text: string }) {
  return <Markdown>{spelledOut(text)}</Markdown>;
}

/** Plain text in which backticks mark code. */
export function Prose({ text }: { text: string }) {
  return text.split(/`([^`\n]+)`/).map((part, index) =>
    index % 2 ? (
      <code key={index}>
        <Visible text={part} />
      </code>
    ) : (
      <Visible key={index} text={part} />
    ),
  );
}
