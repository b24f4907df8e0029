import { invalidate } from "@/api/client";
import { ProposalBrief } from "@/pages/inbox/ProposalBrief";

import { AnswerText } from "./AnswerText";
import styles from "./Exchange.module.css";
import type { Turn } from "./turns";

interface ApprovalProps {
  proposal: string;
  offer: Turn["offer"];
  /** No later turn shows the proposal anew, or says what became of it. */
  isCurrent: boolean;
}

/** The proposal as it stands, with its decision, or else as it was offered then. */
export function Approval({ proposal, offer, isCurrent }: ApprovalProps) {
  if (isCurrent)
    return (
      <ProposalBrief
        id={proposal}
        onDecided={() => void invalidate("/api/v1/threads", "/api/v1/runs", "/api/v1/bugs")}
      />
    );
  if (!offer) return null;
  return (
    <details className={styles.offer}>
      <summary>Proposed: {offer.title}</summary>
      <AnswerText text={offer.text} />
    </details>
  );
}
