import type { Schemas } from "@/api/client";
import { ButtonLink, Notice } from "@/kit";

export function SyncedNotice({ tracker }: { tracker: Schemas["TrackerStatus"] | undefined }) {
  if (!tracker?.synced) return null;
  return <Notice>{tracker.name} is synced, so this becomes a proposal in the inbox.</Notice>;
}

export function Proposed({ outcome }: { outcome: Schemas["BugChanged"] | undefined }) {
  if (!outcome?.proposal) return null;
  const action = (
    <ButtonLink size="small" to={`/inbox/${outcome.proposal}`}>
      Open in the inbox
    </ButtonLink>
  );
  return (
    <Notice title="Your change is a proposal" action={action}>
      {outcome.state === "pending"
        ? "Nothing is sent to the tracker until someone approves it. It shows here after the next sync."
        : `It is ${outcome.state}. Once the tracker has it, it shows here after the next sync.`}
    </Notice>
  );
}
