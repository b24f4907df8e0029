import { ArrowRight, Check, Eye, Lock, RotateCw } from "lucide-react";
import { useState } from "react";
import { useNavigate } from "react-router";

import { useHotkeys } from "@/hooks";
import { Button, ButtonLink, plural } from "@/kit";

import { RejectDialog, ReviseDialog } from "./AskDialogs";
import { StateBadge, VERDICTS } from "./Badges";
import { ChangedNotice, Failure, useFailure, whyNot } from "./Outcome";
import styles from "./Proposal.module.css";
import { canReject, canRetry, goes, isOpen, type Proposal, type Verdict } from "./proposals";
import { Segments } from "./Segments";
import { SendDialog } from "./SendDialog";
import type { Decisions, Request } from "./useProposal";
import { Prose } from "./Visible";

const VERDICT_OPTIONS = Object.entries(VERDICTS).map(
  ([verdict, { name }]) => [verdict, name] as [Verdict, string],
);

interface Props {
  decisions: Decisions;
  /** The address of the next proposal that waits. */
  next?: string;
}

export function DecisionBar({ decisions, next }: Props) {
  const { proposal, newer, mayAct, mayEdit, busy } = decisions;
  const navigate = useNavigate();
  const [error, setError] = useFailure(proposal);
  // A dialog belongs to the state that it was opened in, so another's decision closes it.
  const [opened, setOpened] = useState<{ name: string; state: Proposal["state"] }>();
  const dialog = opened && (busy || opened.state === proposal.state) ? opened.name : undefined;
  const open = (name: string) => () => setOpened({ name, state: proposal.state });
  const close = () => setOpened(undefined);

  function ask(request: Request) {
    setError(undefined);
    decisions.act(request).catch(setError);
  }

  const obstacle = whyNot(decisions);
  const when = <Action,>(allowed: unknown, action: Action) => (allowed ? action : undefined);
  const approve = when(mayEdit && !obstacle, open("send"));
  const reject = when(mayAct && canReject(proposal), open("reject"));
  const retry = when(!obstacle && canRetry(proposal), () => ask({ to: "retry" }));
  const revise = when(approve && proposal.kind === "pull_open", open("revise"));
  const choose = when(mayEdit && proposal.sent_verdict, (verdict: Verdict) =>
    ask({ to: "edit", verdict }),
  );

  useHotkeys({
    a: approve,
    p: open("send"),
    r: reject,
    t: retry,
    c: revise ?? (() => choose?.("request_changes")),
    1: () => choose?.("comment"),
    2: () => choose?.("request_changes"),
    3: () => choose?.("approve"),
    l: newer && decisions.lookAgain,
    n: () => next && void navigate(next),
  });

  return (
    <section className={styles.bar} aria-label="Decision">
      {!dialog && <ChangedNotice decisions={decisions} />}
      {!newer && isOpen(proposal) && <Failure error={error} />}
      <div className={styles.controls}>
        {choose && proposal.sent_verdict && (
          <Segments
            label="Verdict"
            value={proposal.sent_verdict}
            options={VERDICT_OPTIONS}
            onChange={choose}
          />
        )}
        <div className={styles.standing}>
          {proposal.state !== "pending" && <StateBadge state={proposal.state} />}
          {obstacle && isOpen(proposal) ? (
            <>
              <Lock />
              <span>
                <Prose text={obstacle} />
              </span>
            </>
          ) : (
            proposal.state === "pending" && <span>{tally(proposal)}</span>
          )}
        </div>
        <div className={styles.buttons}>
          {!approve && (
            <Button icon={Eye} onClick={open("send")}>
              {proposal.state === "published" ? "What was sent" : "Preview"}
            </Button>
          )}
          {revise && <Button onClick={revise}>Ask for changes</Button>}
          {reject && <Button onClick={reject}>Reject</Button>}
          {approve && (
            <Button variant="primary" icon={Check} onClick={approve}>
              Preview and approve
            </Button>
          )}
          {retry && (
            <Button variant="primary" icon={RotateCw} busy={!!busy} onClick={retry}>
              Retry
            </Button>
          )}
          {!isOpen(proposal) && (
            <ButtonLink variant="primary" icon={ArrowRight} to={next ?? "/"}>
              {next ? "Next proposal" : "Back to the inbox"}
            </ButtonLink>
          )}
        </div>
      </div>
      {dialog === "send" && <SendDialog decisions={decisions} onClose={close} />}
      {dialog === "reject" && <RejectDialog decisions={decisions} onClose={close} />}
      {dialog === "revise" && <ReviseDialog decisions={decisions} onClose={close} />}
    </section>
  );
}

function tally({ items, writes }: Proposal): string {
  if (!writes.length) return "Nothing is left to send";
  const kept = items.filter(goes).length;
  return kept < items.length ? `${kept} of ${items.length} kept` : plural(kept, "item");
}
