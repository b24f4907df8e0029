import clsx from "clsx";
import { Suspense } from "react";

import { Loading } from "@/kit";

import styles from "./Preview.module.css";
import { capitalised, kindOf, type Proposal } from "./proposals";
import { Formatted, Visible } from "./Visible";

// It ends whatever a forge shows as Markdown. It is hidden, so it may match no line of a patch and no words.
const MARKER = /(^|\n)<!-- byleave:[\w:+/=]+ -->\s*$/;
const MOST_COLOURED = 1000;

/** Every word that approving sends. `formatted` shows Markdown about as a forge would. */
export function Preview({ proposal, formatted }: { proposal: Proposal; formatted: boolean }) {
  if (!proposal.preview.length) return <p className="muted">Nothing is left to send.</p>;
  const edits = kindOf(proposal).holds === "edits";
  return (
    <Suspense fallback={<Loading />}>
      <div className={styles.pieces}>
        {proposal.preview.map(({ heading, text }, index) => (
          <section key={index} className={styles.piece}>
            <h3>
              <Visible text={capitalised(heading)} />
            </h3>
            {formatted && MARKER.test(text) ? (
              <div className={styles.formatted}>
                <Formatted text={text.replace(MARKER, "")} />
              </div>
            ) : (
              text && <Exact text={text} patch={edits && text.startsWith("diff --git ")} />
            )}
          </section>
        ))}
      </div>
    </Suspense>
  );
}

function Exact({ text, patch }: { text: string; patch: boolean }) {
  const lines = text.split("\n");
  return (
    <pre>
      {patch && lines.length <= MOST_COLOURED ? (
        lines.map((line, index) => (
          <div
            key={index}
            className={clsx(line[0] === "+" && styles.added, line[0] === "-" && styles.removed)}
          >
            <Visible text={line} />
          </div>
        ))
      ) : (
        <Visible text={text} />
      )}
    </pre>
  );
}
