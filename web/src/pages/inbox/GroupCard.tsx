import { GitPullRequest } from "lucide-react";
import { Link, useLocation } from "react-router";

import { Time } from "@/kit";

import { SeverityCounts, StateBadge, VerdictBadge } from "./Badges";
import styles from "./Inbox.module.css";
import {
  capitalised,
  type Entry,
  type Group,
  headline,
  kindOf,
  ORIGINS,
  shortName,
} from "./proposals";
import { Visible } from "./Visible";

/** One pull request, or another target, with all that is proposed for it. */
export function GroupCard({ group: { first, entries } }: { group: Group }) {
  const { search } = useLocation();
  const Icon = first.pull ? GitPullRequest : kindOf(first).icon;
  const author = first.pull?.author || (first.origin === "event" ? "" : first.actor);
  const newest = entries.map((entry) => entry.created_at).sort();
  return (
    <li className={styles.card}>
      <Icon className={styles.cardIcon} />
      <div className={styles.cardHead}>
        <h2>
          <Link to={`/inbox/${first.id}${search}`} data-stop>
            <Visible text={headline(first)} />
          </Link>
        </h2>
        <div className={styles.meta}>
          {first.repository && (
            <span title={first.repository}>
              {shortName(first.repository)}
              {first.pull && ` #${first.pull.number}`}
            </span>
          )}
          {author && <span>{author}</span>}
          <Time value={newest.at(-1)} />
        </div>
      </div>
      <ul className={styles.entries}>
        {entries.map((entry) => (
          <li key={entry.id}>
            <EntryLink entry={entry} search={search} />
          </li>
        ))}
      </ul>
    </li>
  );
}

function EntryLink({ entry, search }: { entry: Entry; search: string }) {
  const { icon: Icon, name } = kindOf(entry);
  const title = capitalised(entry.title);
  const origin = ORIGINS[entry.origin];
  const about = title === headline(entry) && origin ? `From ${origin}` : title;
  const counted = Object.keys(entry.severities).length > 0;
  return (
    <Link to={`/inbox/${entry.id}${search}`} className={styles.entry}>
      <span className={styles.entryKind}>
        <Icon />
        {name}
      </span>
      <span className={styles.entryFacts}>
        {counted ? (
          <SeverityCounts counts={entry.severities} />
        ) : (
          <span className="truncate">
            <Visible text={about} />
          </span>
        )}
        {entry.sent_verdict && <VerdictBadge verdict={entry.sent_verdict} />}
        {entry.state !== "pending" && <StateBadge state={entry.state} />}
      </span>
    </Link>
  );
}
