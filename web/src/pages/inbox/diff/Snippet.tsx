import { useMemo } from "react";

import styles from "./Diff.module.css";
import type { Line } from "./files";
import { Lines } from "./Lines";

interface Props {
  /** Tells the language. */
  path: string;
  kept?: string;
  removed?: string;
  added?: string;
}

function linesOf(text: string, mark: string): Line[] {
  const parts = text ? text.replace(/\n$/, "").split("\n") : [];
  return parts.map((part) => ({ mark, text: part, old: null, new: null }));
}

/** Code outside the diff, with no line numbers. */
export function Snippet({ path, kept = "", removed = "", added = "" }: Props) {
  const lines = useMemo(
    () => [...linesOf(kept, " "), ...linesOf(removed, "-"), ...linesOf(added, "+")],
    [kept, removed, added],
  );
  if (!lines.length) return null;
  return (
    <div className={styles.snippet}>
      <Lines path={path} lines={lines} numbered={false} />
    </div>
  );
}
