import { invalidate } from "@/api/client";
import { ProposalBrief } from "@/pages/inbox/ProposalBrief";

import { AnswerText } from "./AnswerText";
import styles from "./Exchange.module.css";
import { aroundProposal } from "./turns";

interface ApprovalProps {
  text: string;
  proposal: string;
  /** No later turn shows the proposal anew, or says what became of it. */
  isCurrent: boolean;
}

export function Approval({ text, proposal, isCurrent }: ApprovalProps) {
  const { before, offer, after } = aroundProposal(text, proposal);
  return (
    <div className={styles.answer}>
      {before && <AnswerText text={before} />}
      {isCurrent ? (
        <ProposalBrief
          id={proposal}
          onDecided={() => void invalidate("/api/v1/threads", "/api/v1/runs", "/api/v1/bugs")}
        />
      ) : (
        offer && (
          <details className={styles.offer}>
            <summary>Proposed: {/\((.*)\), for /.exec(offer)?.[1] ?? proposal}</summary>
            <AnswerText text={offer} />
          </details>
        )
      )}
      {after && <AnswerText text={after} />}
    </div>
  );
}
