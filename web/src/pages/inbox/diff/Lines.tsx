import { type ReactNode, useMemo } from "react";
import {
  type ChangeData,
  Diff,
  getChangeKey,
  type GutterOptions,
  type HunkData,
  markEdits,
  tokenize,
  type TokenizeOptions,
  type TokenNode,
} from "react-diff-view";

import { Visible } from "../Visible";
import styles from "./Diff.module.css";
import type { Line } from "./files";
import { useGrammar } from "./grammars";

/** Minified code would keep the highlighter busy for seconds. */
const MOST_HIGHLIGHTED = 12_000;

type Change = ChangeData & { line: Line };

/** Numbered from 1, since the tokenizer works through every line before a hunk's first. */
function hunkOf(lines: Line[]): HunkData & { changes: Change[] } {
  let [oldLines, newLines] = [0, 0];
  const changes = lines.map((line): Change => {
    const shared = { line, content: line.text.replace(/\r$/, "") };
    if (line.mark === "+")
      return { ...shared, type: "insert", isInsert: true, lineNumber: ++newLines };
    if (line.mark === "-")
      return { ...shared, type: "delete", isDelete: true, lineNumber: ++oldLines };
    const numbers = { oldLineNumber: ++oldLines, newLineNumber: ++newLines };
    return { ...shared, type: "normal", isNormal: true, ...numbers };
  });
  return { content: "", oldStart: 1, newStart: 1, oldLines, newLines, changes };
}

function renderGutter({ change, side }: GutterOptions) {
  return (change as Change).line[side];
}

function renderToken(token: TokenNode, _: unknown, index: number): ReactNode {
  const content =
    typeof token.value === "string" ? (
      <Visible key={index} text={token.value} />
    ) : (
      token.children?.map((child, at) => renderToken(child, _, at))
    );
  if (token.type === "text") return content;
  const names = (token.properties as { className?: string[] } | undefined)?.className;
  return (
    <span key={index} className={token.type === "edit" ? styles.edit : names?.join(" ")}>
      {content}
    </span>
  );
}

interface Props {
  path: string;
  lines: Line[];
  numbered?: boolean;
  /** What goes under a line. */
  under?: (line: Line) => ReactNode;
  isMarked?: (line: Line) => boolean;
}

/** A few dozen lines of a diff, highlighted. */
export function Lines({ path, lines, numbered = true, under, isMarked }: Props) {
  const grammar = useGrammar(path);
  const hunks = useMemo(() => [hunkOf(lines)], [lines]);
  // There are always tokens, as only their renderer shows invisible characters.
  const tokens = useMemo(() => {
    if (lines.reduce((size, line) => size + line.text.length, 0) > MOST_HIGHLIGHTED)
      return tokenize(hunks);
    const colours = grammar && { highlight: true, language: grammar.language, refractor: grammar };
    return tokenize(hunks, { ...colours, enhancers: [markEdits(hunks)] } as TokenizeOptions);
  }, [hunks, lines, grammar]);

  const changes: Change[] = hunks[0]!.changes;
  const widgets = changes.map((change) => [getChangeKey(change), under?.(change.line)] as const);
  return (
    <Diff
      className={styles.lines}
      viewType="unified"
      diffType="modify"
      gutterType={numbered ? "default" : "none"}
      hunks={hunks}
      tokens={tokens}
      widgets={Object.fromEntries(widgets)}
      selectedChanges={changes.filter((change) => isMarked?.(change.line)).map(getChangeKey)}
      renderGutter={renderGutter}
      renderToken={renderToken}
    />
  );
}
