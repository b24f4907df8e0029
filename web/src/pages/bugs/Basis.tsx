import type { Schemas } from "@/api/client";
import { formatDate } from "@/kit";

import styles from "./bugs.module.css";

type Basis = Schemas["Basis"];

const MOST_NAMED = 3;

export function describeBasis({ trackers, covers, as_of }: Basis): string {
  const named = trackers.length > MOST_NAMED ? `${trackers.length} trackers` : trackers.join(", ");
  return `${named}: ${covers}. As of ${formatDate(as_of)}.`;
}

/** Text from the server, which puts commands between backticks. */
export function WithCode({ text }: { text: string }) {
  return text.split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));
}

/** What the answers left out or could not know, each said once. */
export function Notes({ notes }: { notes: string[] }) {
  if (!notes.length) return null;
  return (
    <ul className={styles.notes} aria-label="Notes on the data">
      {[...new Set(notes)].map((note) => (
        <li key={note}>
          <WithCode text={note} />
        </li>
      ))}
    </ul>
  );
}
