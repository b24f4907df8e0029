import clsx from "clsx";
import {
  Activity,
  Ban,
  ChevronDown,
  ChevronRight,
  CircleHelp,
  Gavel,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import { lazy, Suspense, useState } from "react";

import { Button, ButtonLink, CopyButton, Loading, Row, sentenceCase, Time } from "@/kit";

import { AnswerText } from "./AnswerText";
import { Approval } from "./Approval";
import styles from "./Exchange.module.css";
import { EvidenceLinks } from "./EvidenceLinks";
import { hasChart, repeatsTheList } from "./figures";
import { StepsOfRun } from "./Steps";
import type { Turn } from "./turns";

const Charts = lazy(() => import("./Charts"));

const LOOKS: Record<string, [LucideIcon, string]> = {
  needs_input: [CircleHelp, "Needs your answer"],
  refused: [Ban, "Refused"],
  incomplete: [TriangleAlert, "Incomplete"],
  decided: [Gavel, "Outcome"],
};

interface ExchangeProps {
  turn: Turn;
  later: Turn[];
  isLast: boolean;
  /** Missing while another question is under way. */
  ask: ((question: string) => void) | undefined;
}

export function Exchange({ turn, later, isLast, ask }: ExchangeProps) {
  const { status, proposal, remarks, offer } = turn;
  const look = proposal && status === "answered" ? "decided" : status;
  const [Icon, label] = LOOKS[look] ?? [];
  const charted = status === "needs_input" ? [] : turn.data.filter(hasChart);
  const isCurrent = !later.some((one) => one.proposal === proposal);
  const bugs = turn.evidence.filter((one) => one.kind === "bug").map((one) => one.source);
  return (
    <article className={styles.exchange}>
      {turn.question && <p className={styles.question}>{turn.question}</p>}
      {remarks && (
        <div className={clsx(styles.answer, Icon && styles.marked, styles[look])}>
          {Icon && (
            <strong className={styles.mark}>
              <Icon />
              {status === "needs_input" && !isLast ? "Asked back" : label}
            </strong>
          )}
          <AnswerText text={remarks} bugs={bugs} folded={charted.some(repeatsTheList)} />
          {isLast && <Choices choices={turn.choices} ask={ask} />}
        </div>
      )}
      {/* An incomplete one may be a send that failed, which can be tried again from here. */}
      {proposal && (status === "awaiting_approval" || status === "incomplete") && (
        <Approval proposal={proposal} offer={offer} isCurrent={isCurrent} />
      )}
      {charted.length > 0 && (
        <Suspense fallback={<Loading label="Drawing" />}>
          <Charts facts={charted} />
        </Suspense>
      )}
      {status !== "needs_input" && <EvidenceLinks turn={turn} ask={ask} />}
      <Foot turn={turn} />
    </article>
  );
}

function Choices({ choices, ask }: Pick<Turn, "choices"> & Pick<ExchangeProps, "ask">) {
  if (!choices.length) return null;
  return (
    <Row role="group" aria-label="Choices">
      {choices.map(({ reply, about }) => (
        <Button
          key={reply}
          className={styles.choice}
          title={about ?? undefined}
          disabled={!ask}
          onClick={() => ask?.(reply)}
        >
          <span className="truncate">{reply}</span>
        </Button>
      ))}
    </Row>
  );
}

function Foot({ turn }: { turn: Turn }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Row gap={1} className={styles.foot}>
        <Button
          variant="ghost"
          size="small"
          icon={open ? ChevronDown : ChevronRight}
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          Steps
        </Button>
        <ButtonLink variant="ghost" size="small" icon={Activity} to={`/runs/${turn.run}`}>
          Run
        </ButtonLink>
        <CopyButton text={turn.offer ? turn.answer : turn.remarks} label="Copy the answer" />
        <span className={styles.by}>
          {sentenceCase(turn.agent)} · <Time value={turn.at} />
        </span>
      </Row>
      {open && <StepsOfRun run={turn.run} />}
    </>
  );
}
