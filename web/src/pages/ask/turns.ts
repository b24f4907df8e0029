import type { Schemas } from "@/api/client";

export type Evidence = Schemas["Evidence"];
export type Fact = Schemas["Fact"];

/** One question with its answer, as a thread keeps it. */
export interface Turn extends Omit<Schemas["Said"], "evidence" | "data"> {
  evidence: Evidence[];
  data: Fact[];
}

export function turnsOf(thread: Schemas["Conversation"] | undefined): Turn[] {
  return (thread?.turns ?? []) as unknown as Turn[];
}

/** For a terminal's sake an answer first repeats the decisions that were made elsewhere. */
export function withoutNews(turn: Turn, earlier: Turn[]): string {
  const news = earlier.slice(earlier.findLastIndex((one) => one.question) + 1);
  return news.reduce(
    (text, { answer }) => (text.startsWith(`${answer}\n\n`) ? text.slice(answer.length + 2) : text),
    turn.answer,
  );
}

/** Parts the proposal's own text, which the page shows better, from what is said around it. */
export function aroundProposal(text: string, proposal: string) {
  const start = text.search(new RegExp(`^Proposal ${proposal} \\(`, "m"));
  const last = [...text.matchAll(/^Say `approve`.*$/gm)].at(-1);
  if (start < 0 || !last || last.index < start) return { before: text, offer: "", after: "" };
  return {
    before: text.slice(0, start).trim(),
    offer: text.slice(start, last.index).trim(),
    after: text.slice(last.index + last[0].length).trim(),
  };
}
