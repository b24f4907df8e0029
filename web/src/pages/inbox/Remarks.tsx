import { EyeOff, Info, ScanSearch } from "lucide-react";

import styles from "./Proposal.module.css";
import type { Proposal } from "./proposals";
import { Prose } from "./Visible";

/** What to know before deciding: above all, what a review did not look at. */
export function Remarks({ proposal }: { proposal: Proposal }) {
  const { coverage, not_checked: gaps, verdict, sent_verdict: sent } = proposal;
  // The decision bar shows the verdict, unless it goes out as another.
  const shownElsewhere = (note: string) =>
    note.startsWith("Not checked: ") || (note.startsWith("Verdict: ") && verdict === sent);
  const notes = proposal.notes.filter((note) => !verdict || !shownElsewhere(note));
  const [read, ...more] = coverage;
  const lines = [...new Set([...more, ...notes])];
  if (!read && !lines.length && !gaps.length) return null;
  return (
    <section className={styles.remarks} aria-label="Summary">
      {read && (
        <div>
          <ScanSearch />
          <p>
            <Prose text={read} />
          </p>
        </div>
      )}
      {gaps.length > 0 && (
        <div className={styles.gaps}>
          <EyeOff />
          <div>
            <strong>Not checked</strong>
            <ul>
              {gaps.map((gap) => (
                <li key={gap}>
                  <Prose text={gap} />
                </li>
              ))}
            </ul>
          </div>
        </div>
      )}
      {lines.map((line) => (
        <div key={line}>
          <Info />
          <p>
            <Prose text={line} />
          </p>
        </div>
      ))}
    </section>
  );
}
