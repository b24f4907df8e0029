import {
  BookOpen,
  Copy,
  Hourglass,
  ListChecks,
  type LucideIcon,
  MessageSquare,
  PenLine,
  ShieldAlert,
  TrendingUp,
} from "lucide-react";
import { Link } from "react-router";

import { api } from "@/api/client";
import { useSession } from "@/hooks";
import { Empty } from "@/kit";

import styles from "./Ask.module.css";

type Example = [LucideIcon, string];

const OF_BUGS: Example[] = [
  [TrendingUp, "Is the backlog growing?"],
  [ShieldAlert, "Which component is the riskiest?"],
  [ListChecks, "Which bugs are the riskiest?"],
  [Hourglass, "Which bugs are older than 90 days?"],
];
const OF_POLICY: Example[] = [
  [BookOpen, "When do we request changes over a secret?"],
  [BookOpen, "What is our policy on tests?"],
];

/** Only questions that the organisation's data can answer, and that the role allows. */
export function Examples({ ask }: { ask: ((question: string) => void) | undefined }) {
  const { can } = useSession();
  const bugs = api.useQuery("get", "/api/v1/bugs", { params: { query: { limit: 1 } } });
  const key = bugs.data?.results[0]?.key;
  const ofOne: Example = can("engineer")
    ? [PenLine, `Comment on ${key}`]
    : [Copy, `Is ${key} a duplicate?`];
  const examples = key ? [...OF_BUGS, ...OF_POLICY.slice(0, 1), ofOne] : OF_POLICY;
  return (
    <div className={styles.welcome}>
      <Empty icon={MessageSquare} tone="accent" title="What would you like to know?">
        Answers come from your bugs, repositories and policies, and each names its evidence.
      </Empty>
      <div className={styles.examples} role="group" aria-label="Examples">
        {!bugs.isPending &&
          examples.map(([Icon, question]) => (
            <button key={question} type="button" disabled={!ask} onClick={() => ask?.(question)}>
              <Icon />
              {question}
            </button>
          ))}
      </div>
      {bugs.data && !key && (
        <p className="muted">
          There are no bugs to ask about yet.{" "}
          {can("engineer") ? (
            <Link to="/bugs/import">Import an export</Link>
          ) : (
            "An engineer can import them"
          )}
          .
        </p>
      )}
    </div>
  );
}
