import { useState } from "react";
import { Link } from "react-router";

import type { Schemas } from "@/api/client";
import { Badge, CodeBlock, Dialog, Facts, sentenceCase, Time } from "@/kit";

import styles from "./Settings.module.css";

export type Entry = Schemas["Entry"];

export function Outcome({ outcome }: { outcome: string }) {
  if (outcome === "ok") return <span className="muted">OK</span>;
  if (outcome === "begun") return <span className="muted">Begun</span>;
  return <Badge tone="warning">{sentenceCase(outcome)}</Badge>;
}

/** What an entry is about, in words where its subject is only an id. */
export function subjectOf({ action, subject, repository, details }: Entry): string {
  if (!/^(token|standing|mute|proposal|write|job|run)\./.test(action)) return subject;
  const { title, name, selector, rule, target, owner } = details as Record<string, unknown>;
  const what = (title ? [title] : [name ?? selector ?? rule, target ?? repository]).filter(
    (one) => one && typeof one === "string",
  );
  return `${what.join(" on ") || subject}${typeof owner === "string" ? ` (${owner})` : ""}`;
}

function EntryFacts({ entry }: { entry: Entry }) {
  const { at, actor, action, subject, outcome, repository, run } = entry;
  const isProposal = /^(proposal|write)\./.test(action);
  return (
    <Facts
      facts={[
        ["When", <Time value={at} as="moment" />],
        ["Actor", actor],
        ["Subject", isProposal ? <Link to={`/inbox/${subject}`}>{subject}</Link> : subject],
        ["About", subjectOf(entry)],
        ["Outcome", <Outcome outcome={outcome} />],
        ["Repository", repository ?? "None"],
        ["Run", run ? <Link to={`/runs/${run}`}>{run}</Link> : "None"],
      ]}
    />
  );
}

/** The action's name, which opens the whole entry. */
export function EntryOpener({ entry }: { entry: Entry }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" className={styles.opener} onClick={() => setOpen(true)}>
        {entry.action}
      </button>
      {open && (
        <Dialog
          open
          wide
          title={entry.action}
          description={`Entry ${entry.id} of the audit log.`}
          onClose={() => setOpen(false)}
        >
          <EntryFacts entry={entry} />
          {Object.keys(entry.details).length > 0 && (
            <CodeBlock label="details" text={JSON.stringify(entry.details, null, 2)} wrap />
          )}
        </Dialog>
      )}
    </>
  );
}
