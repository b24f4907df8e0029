import { Check, CircleAlert, FileDiff, Info, MessageSquare, TriangleAlert } from "lucide-react";

import { Badge, plural, sentenceCase, type Tone } from "@/kit";

import type { Entry, State, Verdict } from "./proposals";

const STATES: Record<State, [string, Tone]> = {
  pending: ["Waiting", "accent"],
  approved: ["Approved", "info"],
  sending: ["Sending", "info"],
  unconfirmed: ["Unconfirmed", "warning"],
  failed: ["Failed", "danger"],
  published: ["Published", "success"],
  rejected: ["Rejected", "neutral"],
  superseded: ["Superseded", "neutral"],
};

const SEVERITIES = {
  error: { tone: "danger", icon: CircleAlert },
  warning: { tone: "warning", icon: TriangleAlert },
  note: { tone: "info", icon: Info },
} as const;

export const VERDICTS = {
  comment: { name: "Comment", does: "Comments only", icon: MessageSquare },
  request_changes: { name: "Request changes", does: "Requests changes", icon: FileDiff },
  approve: { name: "Approve the change", does: "Approves the change", icon: Check },
};

export function StateBadge({ state }: { state: State }) {
  const [name, tone] = STATES[state];
  return <Badge tone={tone}>{name}</Badge>;
}

export function SeverityBadge({ severity }: { severity: keyof typeof SEVERITIES }) {
  return <Badge {...SEVERITIES[severity]}>{sentenceCase(severity)}</Badge>;
}

export function SeverityCounts({ counts }: { counts: Entry["severities"] }) {
  return Object.entries(SEVERITIES).map(([severity, look]) =>
    counts[severity] ? (
      <Badge key={severity} {...look}>
        {plural(counts[severity], severity)}
      </Badge>
    ) : null,
  );
}

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  return <Badge icon={VERDICTS[verdict].icon}>{VERDICTS[verdict].does}</Badge>;
}
