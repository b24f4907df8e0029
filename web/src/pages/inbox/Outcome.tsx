import { ArrowRight, ExternalLink } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";

import { messageOf, problemOf, statusOf } from "@/api/errors";
import { bugAddress } from "@/charts/addresses";
import { useSession } from "@/hooks";
import { Button, ButtonLink, CodeBlock, Notice, SafeLink, Time } from "@/kit";

import styles from "./Proposal.module.css";
import type { Proposal } from "./proposals";
import type { Decisions } from "./useProposal";
import { Prose } from "./Visible";

function By({ act }: { act: Proposal["decision"] }) {
  const { user } = useSession();
  if (!act) return null;
  return (
    <>
      {" "}
      by {act.actor === user.email ? "you" : act.actor}, <Time value={act.at} />
    </>
  );
}

function NextTry({ at }: { at: string | null }) {
  if (!at) return <p>byleave will not try again by itself.</p>;
  return (
    <p>
      byleave will try again by itself at about <Time value={at} as="moment" />.
    </p>
  );
}

/** What became of a proposal, who decided it, and where the result is. */
export function Outcome({ proposal }: { proposal: Proposal }) {
  const { state, leave, decision, successor } = proposal;
  const reason = proposal.reason && (
    <p>
      <Prose text={proposal.reason} />
    </p>
  );
  const approved = leave && (
    <p>
      {leave.how === "standing" ? "Covered by a standing approval, given" : "Approved"}
      <By act={leave} />.
    </p>
  );
  const receipts = <Receipts proposal={proposal} />;
  switch (state) {
    case "pending":
      return null;
    case "approved":
    case "sending":
      return (
        <Notice title={state === "sending" ? "Being sent" : "Approved, and not sent yet"}>
          {approved}
          {reason}
        </Notice>
      );
    case "published": {
      const differs = proposal.receipts.some((receipt) => receipt.warning);
      return (
        <Notice tone={differs ? "warning" : "success"} title="Published">
          {approved}
          {receipts}
        </Notice>
      );
    }
    case "failed":
      return (
        <Notice tone="danger" title="This could not be sent">
          {reason}
          {approved}
          <NextTry at={proposal.next_try} />
          <p>A retry sends only what has not arrived.</p>
          {receipts}
        </Notice>
      );
    case "unconfirmed":
      return (
        <Notice tone="warning" title="It is not known whether this arrived">
          {reason}
          {approved}
          <NextTry at={proposal.next_try} />
          <p>A retry looks for it first, and sends it again only if it has not appeared.</p>
          {receipts}
        </Notice>
      );
    case "rejected":
      return (
        <Notice tone="neutral" title="Rejected">
          <p>
            Turned down
            <By act={decision} />.
          </p>
          {reason}
          {receipts}
        </Notice>
      );
    case "superseded": {
      const onward = successor && (
        <ButtonLink size="small" icon={ArrowRight} to={`/inbox/${successor}`}>
          Open the newer one
        </ButtonLink>
      );
      return (
        <div className={styles.wrapping}>
          <Notice tone="warning" title="Superseded" action={onward}>
            {reason}
            {decision && (
              <p>
                Withdrawn <Time value={decision.at} />; it can no longer be approved.
              </p>
            )}
            {receipts}
          </Notice>
        </div>
      );
    }
  }
}

const RESULTS: Record<string, string> = {
  review: "the review",
  summary: "the summary",
  push: "the commit",
  open: "the pull request",
  answer: "the comment",
  reply: "the comment",
  finding: "the comment",
  withdrawal: "the withdrawal",
  resolve: "the thread",
  status: "the commit",
  comment: "the comment",
};

function Receipts({ proposal: { receipts, writes, kind } }: { proposal: Proposal }) {
  function place(url: string, index: number): ReactNode {
    if (/^https?:\/\//i.test(url)) {
      return (
        <SafeLink href={url} className={styles.external}>
          See {RESULTS[writes[index]?.action ?? ""] ?? "the result"} <ExternalLink />
        </SafeLink>
      );
    }
    if (kind === "local_bug") return <Link to={bugAddress(url)}>See {url}</Link>;
    return <span className="mono">{url}</span>;
  }
  return receipts.map(({ url, warning, result }, index) => (
    <div key={index} className={styles.receipt}>
      <p>{place(url, index)}</p>
      {warning && <p>{warning}</p>}
      {result && <CodeBlock label="the tool's answer" text={result} wrap />}
    </div>
  ));
}

export function ChangedNotice({ decisions: { newer, lookAgain } }: { decisions: Decisions }) {
  if (!newer) return null;
  const action = (
    <Button size="small" onClick={lookAgain}>
      Show the new version
    </Button>
  );
  return (
    <div className={styles.wrapping}>
      <Notice tone="warning" title="This changed while you were reading" action={action}>
        <p>
          It was edited
          <By act={newer.last_edit} />. You still see the old version, which cannot be approved.
        </p>
      </Notice>
    </div>
  );
}

/** The error of a request, for as long as the version that it was about is on the page. */
export function useFailure({ digest }: Proposal) {
  const [failed, setFailed] = useState<{ digest: string; error: unknown }>();
  const error = failed?.digest === digest ? failed.error : undefined;
  return [error, (error: unknown) => setFailed({ digest, error })] as const;
}

/** A request that failed. A refusal is a rule at work, and does not look like a fault. */
export function Failure({ error }: { error: unknown }) {
  if (!error) return null;
  const message = messageOf(error);
  const refused = statusOf(error) === 403;
  const needsAnother = problemOf(error)?.code === "second_person";
  const title = needsAnother ? "This needs a second person" : refused ? "Not allowed" : undefined;
  return (
    <Notice tone={refused ? "warning" : "danger"} title={title}>
      <p>
        <Prose text={message} />
      </p>
      {needsAnother && <p>Nothing was changed. Send this page's address to another engineer.</p>}
    </Notice>
  );
}

/** Why this person has no controls, if they have none. */
export function whyNot({ proposal, mayAct }: Decisions): string | undefined {
  if (!mayAct) return "Viewers can read proposals but not decide them. Ask an engineer.";
  if (!proposal.on_server) return undefined;
  return "This writes to the server's own disk, so only the operator can send it, from there.";
}
