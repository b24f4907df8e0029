import { useQuery } from "@tanstack/react-query";
import { ChevronDown, ChevronRight, UnfoldVertical } from "lucide-react";
import { Fragment, memo, type ReactNode, useMemo, useState } from "react";

import { Badge, formatNumber, Loaded, plural, sentenceCase } from "@/kit";

import type { Proposal } from "../proposals";
import { Visible } from "../Visible";
import styles from "./Diff.module.css";
import {
  type Anchor,
  type Chunk,
  chunksOf,
  diffQuery,
  type File,
  type Line,
  lineAt,
} from "./files";
import { Lines } from "./Lines";
import { WhenNear } from "./WhenNear";

const LINE_HEIGHT = 20;
/** A fold that hides fewer lines saves nothing. */
const LEAST_FOLDED = 8;
const NO_NOTES: Note[] = [];

export interface Note {
  anchor: Anchor;
  card: ReactNode;
}

interface Props {
  proposal: Proposal;
  file: File;
  notes?: Note[];
  /** Otherwise only the lines around comments show at first. */
  whole: boolean;
}

export function FileDiff({ proposal, file, notes = NO_NOTES, whole }: Props) {
  const [chosen, setChosen] = useState<{ open: boolean; whole: boolean }>();
  const usual = notes.length > 0 || (whole && file.hunks !== null);
  const open = chosen?.whole === whole ? chosen.open : usual;
  const moved = file.kind === "renamed" ? `${file.old_path} → ` : "";
  return (
    <div className={styles.file}>
      <h3 className={styles.fileHead}>
        <button
          type="button"
          aria-expanded={open}
          onClick={() => setChosen({ open: !open, whole })}
        >
          {open ? <ChevronDown /> : <ChevronRight />}
          <span className={styles.path}>
            <Visible text={moved + file.path} />
          </span>
          {file.kind !== "modified" && <Badge>{sentenceCase(file.kind)}</Badge>}
          {!open && notes.length > 0 && <Badge tone="accent">{plural(notes.length, "item")}</Badge>}
          <span className={styles.counts}>
            <ins>+{formatNumber(file.added)}</ins> <del>−{formatNumber(file.removed)}</del>
          </span>
        </button>
      </h3>
      {open &&
        (file.hunks ? (
          <Hunks file={file} notes={notes} whole={whole || !notes.length} />
        ) : (
          <LeftOut proposal={proposal} path={file.path} />
        ))}
    </div>
  );
}

/** A file for which the diff had no room. */
function LeftOut({ proposal, path }: { proposal: Proposal; path: string }) {
  return (
    <Loaded query={useQuery(diffQuery(proposal, path))}>
      {({ files: [file] }) => file && <Hunks file={file} notes={NO_NOTES} whole />}
    </Loaded>
  );
}

function Hunks({ file, notes, whole }: { file: File; notes: Note[]; whole: boolean }) {
  const [unfolded, setUnfolded] = useState<string[]>([]);
  // As text, so that new cards at the same places keep the chunks and their highlighting.
  const places = JSON.stringify(notes.map(({ anchor }) => [anchor.side, anchor.end]));
  const runs = useMemo(() => {
    const ends = (JSON.parse(places) as [Anchor["side"], number][]).flatMap(
      ([side, end]) => lineAt(file, side, end) ?? [],
    );
    return runsOf(chunksOf(file, new Set(ends)));
  }, [file, places]);

  if (!runs.length) {
    const why = file.binary ? "This file is binary." : "No lines changed.";
    return <p className={styles.blank}>{why}</p>;
  }

  function under(line: Line) {
    const here = notes.filter(({ anchor }) => line[anchor.side] === anchor.end);
    return here.length ? <div className={styles.notes}>{here.map((note) => note.card)}</div> : null;
  }
  const isMarked = (line: Line) =>
    notes.some(({ anchor: { side, start, end } }) => {
      const number = line[side] ?? 0;
      return number >= start && number <= end;
    });

  return runs.map((run) => {
    const { key, near } = run[0]!;
    const size = run.reduce((count, chunk) => count + chunk.lines.length, 0);
    // Cards stay drawn wherever they are, for the keyboard and for what is typed in them.
    if (near) {
      return run.map((chunk) => (
        <Fragment key={chunk.key}>
          <Header chunk={chunk} />
          <Lines path={file.path} lines={chunk.lines} under={under} isMarked={isMarked} />
        </Fragment>
      ));
    }
    if (whole || size < LEAST_FOLDED || unfolded.includes(key))
      return <Plain key={key} path={file.path} run={run} />;
    return (
      <button
        key={key}
        type="button"
        className={styles.fold}
        onClick={() => setUnfolded([...unfolded, key])}
      >
        <UnfoldVertical />
        Show {plural(size, "more line")}
      </button>
    );
  });
}

/** Neighbours that are all near a comment, or all far from one. */
function runsOf(chunks: Chunk[]): Chunk[][] {
  const runs: Chunk[][] = [];
  for (const chunk of chunks) {
    const last = runs.at(-1);
    if (last?.[0]?.near === chunk.near) last.push(chunk);
    else runs.push([chunk]);
  }
  return runs;
}

const Plain = memo(function Plain({ path, run }: { path: string; run: Chunk[] }) {
  return run.map((chunk) => (
    <WhenNear key={chunk.key} height={(chunk.lines.length + (chunk.header ? 1 : 0)) * LINE_HEIGHT}>
      <Header chunk={chunk} />
      <Lines path={path} lines={chunk.lines} />
    </WhenNear>
  ));
});

function Header({ chunk }: { chunk: Chunk }) {
  if (!chunk.header) return null;
  return (
    <div className={styles.hunkHead}>
      <Visible text={chunk.header} />
    </div>
  );
}
