import clsx from "clsx";
import { Check, RotateCw } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";

import { Button, ButtonLink, Card, Loaded, Row, sentenceCase, Stack } from "@/kit";

import { StateBadge } from "./Badges";
import { ChangedNotice, Failure, Outcome, useFailure, whyNot } from "./Outcome";
import { Preview } from "./Preview";
import styles from "./Preview.module.css";
import { canReject, canRetry, capitalised, goes, isOpen, kindOf, type Proposal } from "./proposals";
import { type Request, useDecisions, useProposal } from "./useProposal";
import { Prose, Visible } from "./Visible";

interface Props {
  id: string;
  /** Also called when someone else decides it. */
  onDecided?: () => void;
}

/** One proposal in little room, with all that it sends and its decision. */
export function ProposalBrief(props: Props) {
  const query = useProposal(props.id);
  return (
    <Loaded query={query} quiet>
      {(latest) => <Brief key={latest.id} {...props} latest={latest} />}
    </Loaded>
  );
}

/** The preview has only a bug's new values. */
function replaced(proposal: Proposal): string[] {
  if (kindOf(proposal).holds !== "fields") return [];
  const changed = proposal.items.filter((item) => goes(item) && item.evidence);
  return changed.map((item) => `${sentenceCase(item.label)} ${item.evidence}`);
}

function Brief({ id, latest, onDecided }: Props & { latest: Proposal }) {
  const decisions = useDecisions(id, latest);
  const { proposal, newer, mayAct, busy } = decisions;
  const [error, setError] = useFailure(proposal);
  const obstacle = whyNot(decisions);

  // The server finishes what waits for the decision before it answers, so a request is waited for.
  const settled = busy || proposal.state === "sending" ? undefined : proposal.state;
  const told = useRef(proposal.state);
  const tell = useEffectEvent(() => onDecided?.());
  useEffect(() => {
    if (!settled || settled === told.current) return;
    told.current = settled;
    tell();
  }, [settled]);

  function ask(request: Request) {
    setError(undefined);
    decisions.act(request).catch(setError);
  }

  return (
    <Card
      aria-label="Proposal"
      title={<Visible text={capitalised(proposal.title)} />}
      description={<Visible text={`${kindOf(proposal).name} for ${proposal.target}`} />}
      actions={<StateBadge state={proposal.state} />}
    >
      <Stack gap={3}>
        {isOpen(proposal) && (
          <>
            <div
              className={clsx(styles.scroller, styles.short)}
              role="group"
              aria-label="What will be sent"
              tabIndex={0}
            >
              <Preview proposal={proposal} formatted />
            </div>
            {[...replaced(proposal), ...proposal.notes, ...(obstacle ? [obstacle] : [])].map(
              (note, index) => (
                <p key={index} className="muted">
                  <Prose text={note} />
                </p>
              ),
            )}
          </>
        )}
        <Outcome proposal={proposal} />
        <ChangedNotice decisions={decisions} />
        {!newer && isOpen(proposal) && <Failure error={error} />}
        <Row>
          {!obstacle && proposal.state === "pending" && (
            <Button
              variant="primary"
              icon={Check}
              busy={busy?.to === "approve"}
              disabled={!!newer || !proposal.writes.length}
              onClick={() => ask({ to: "approve" })}
            >
              Approve
            </Button>
          )}
          {!obstacle && canRetry(proposal) && (
            <Button icon={RotateCw} busy={!!busy} onClick={() => ask({ to: "retry" })}>
              Retry
            </Button>
          )}
          {mayAct && canReject(proposal) && (
            <Button
              busy={busy?.to === "reject"}
              disabled={!!newer}
              onClick={() => ask({ to: "reject", reason: "" })}
            >
              Reject
            </Button>
          )}
          <ButtonLink variant="ghost" to={`/inbox/${proposal.id}`}>
            Open in the inbox
          </ButtonLink>
        </Row>
      </Stack>
    </Card>
  );
}
