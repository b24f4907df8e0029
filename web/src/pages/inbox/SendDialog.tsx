import { Send } from "lucide-react";
import { useState } from "react";

import { api } from "@/api/client";
import { useHotkeys } from "@/hooks";
import { Button, CodeBlock, Dialog, DialogActions, Loaded, Notice, Row, Stack } from "@/kit";

import { VerdictBadge } from "./Badges";
import { ChangedNotice, Failure, useFailure, whyNot } from "./Outcome";
import { Preview } from "./Preview";
import previewStyles from "./Preview.module.css";
import styles from "./Proposal.module.css";
import type { Proposal } from "./proposals";
import { Segments } from "./Segments";
import { MOD } from "./Shortcuts";
import type { Decisions } from "./useProposal";
import { spelledOut, Visible } from "./Visible";

type View = "formatted" | "exact" | "requests";

/** The only way to approve from the page, so that nobody approves what was not put before them. */
export function SendDialog({ decisions, onClose }: { decisions: Decisions; onClose: () => void }) {
  const { proposal, newer, busy } = decisions;
  const [view, setView] = useState<View>("formatted");
  const [error, setError] = useFailure(proposal);
  const [unsaved] = useState(() => document.querySelector("article form") !== null);
  const offered = proposal.state === "pending" && !whyNot(decisions);
  const ready = offered && !newer && proposal.writes.length > 0;

  function approve() {
    if (!ready || busy) return;
    setError(undefined);
    decisions.act({ to: "approve" }).then(onClose, setError);
  }
  useHotkeys({ "mod+Enter": approve }, { inDialog: true });

  const views: [View, string][] = [
    ["formatted", "Formatted"],
    ["exact", "Exact text"],
  ];
  if (offered) views.push(["requests", "Requests"]);

  return (
    <Dialog
      open
      wide
      onClose={onClose}
      title={proposal.state === "published" ? "What was sent" : "What this sends"}
      description={
        <span className={styles.target}>
          <Visible text={proposal.target} />
        </span>
      }
    >
      <Row between>
        <Segments label="View" value={view} options={views} onChange={setView} />
        {proposal.sent_verdict && <VerdictBadge verdict={proposal.sent_verdict} />}
      </Row>
      <div className={previewStyles.scroller} role="group" aria-label="Preview" tabIndex={0}>
        {view === "requests" && ready ? (
          <Requests key={proposal.digest} proposal={proposal} />
        ) : (
          <Preview proposal={proposal} formatted={view === "formatted"} />
        )}
      </div>
      {offered && unsaved && (
        <Notice tone="warning">An edit of yours is not saved, so it is not in this.</Notice>
      )}
      <ChangedNotice decisions={decisions} />
      {!newer && <Failure error={error} />}
      <DialogActions>
        <Button onClick={onClose}>{offered ? "Cancel" : "Done"}</Button>
        {(offered || busy?.to === "approve") && (
          <Button
            variant="primary"
            icon={Send}
            busy={!!busy}
            disabled={!ready && !busy}
            onClick={approve}
          >
            Approve and send
            <span className={styles.key} aria-hidden>
              {MOD} ↵
            </span>
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}

function Requests({ proposal }: { proposal: Proposal }) {
  const query = api.useQuery(
    "get",
    "/api/v1/proposals/{proposal}/requests",
    { params: { path: { proposal: proposal.id } } },
    { gcTime: 0 },
  );
  return (
    <Loaded query={query}>
      {({ requests }) => (
        <Stack gap={2}>
          {requests.map((request, index) => (
            <CodeBlock
              key={index}
              label={`request ${index + 1}`}
              text={spelledOut(JSON.stringify(request, null, 2))}
              wrap
            />
          ))}
        </Stack>
      )}
    </Loaded>
  );
}
