import type { ReactNode } from "react";
import { Link } from "react-router";

import { bugAddress } from "@/charts/addresses";
import { Badge } from "@/kit";

import styles from "./bugs.module.css";

interface Stated {
  status: string | null;
  open: boolean | null;
}

export function Status({ bug: { status, open } }: { bug: Stated }) {
  if (open === null) return <Badge>{status ?? "Unknown"}</Badge>;
  return <Badge tone={open ? "accent" : "success"}>{status ?? (open ? "Open" : "Resolved")}</Badge>;
}

interface BugLinesProps<Bug> {
  label: string;
  bugs: Bug[];
  /** Why the bug is listed. */
  remark: (bug: Bug) => ReactNode;
}

/** A few bugs in a flush card. One with no title is not in the store, and has no page. */
export function BugLines<Bug extends Stated & { key: string; title: string | null }>({
  label,
  bugs,
  remark,
}: BugLinesProps<Bug>) {
  return (
    <ul className={styles.lines} aria-label={label}>
      {bugs.map((bug, at) => (
        <li key={at}>
          <div>
            {bug.title === null ? (
              <span className="muted">Not among the loaded bugs</span>
            ) : (
              <Link to={bugAddress(bug.key)}>{bug.title || bug.key}</Link>
            )}
            <p className={styles.small}>
              {bug.key} · {remark(bug)}
            </p>
          </div>
          <Status bug={bug} />
        </li>
      ))}
    </ul>
  );
}
