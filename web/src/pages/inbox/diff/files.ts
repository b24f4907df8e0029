import { queryOptions } from "@tanstack/react-query";

import { client, dataOf, type Schemas } from "@/api/client";

import type { Proposal } from "../proposals";

export type File = Schemas["DiffFile"];
export type Line = Schemas["DiffLine"];
export type Anchor = Proposal["anchors"][number];

/** Its key has no path, so the inbox's stream never loads it again. */
export function diffQuery({ id, kind, digest }: Proposal, path?: string) {
  const params = { path: { proposal: id }, query: { path } };
  return queryOptions({
    // A review's diff is the author's, and no edit changes it.
    queryKey: ["diff", id, kind === "review" ? "" : digest, path],
    queryFn: ({ signal }) =>
      dataOf(client.GET("/api/v1/proposals/{proposal}/diff", { params, signal })),
    staleTime: Infinity,
  });
}

export function lineAt(file: File, side: Anchor["side"], number: number): Line | undefined {
  for (const hunk of file.hunks ?? []) {
    const found = hunk.lines.find((line) => line[side] === number);
    if (found) return found;
  }
  return undefined;
}

/** Lines that are drawn, or left out, together. */
export interface Chunk {
  key: string;
  /** Set on the first of a hunk. */
  header?: string;
  lines: Line[];
  /** It is at or near a comment. */
  near: boolean;
}

const CHUNK = 40;
const ABOVE = 6;
const BELOW = 3;

export function chunksOf(file: File, ends: Set<Line>): Chunk[] {
  const chunks: Chunk[] = [];
  file.hunks?.forEach(({ header, lines }, hunk) => {
    const marked = lines.flatMap((line, index) => (ends.has(line) ? [index] : []));
    let last: Chunk | undefined;
    lines.forEach((line, index) => {
      const near = marked.some((at) => index >= at - ABOVE && index <= at + BELOW);
      if (!last || last.near !== near || last.lines.length >= CHUNK) {
        last = { key: `${hunk}.${index}`, header: index ? undefined : header, lines: [], near };
        chunks.push(last);
      }
      last.lines.push(line);
    });
  });
  return chunks;
}
