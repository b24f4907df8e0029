import { useMutation } from "@tanstack/react-query";
import { Fragment, useState } from "react";
import { Link, useNavigate } from "react-router";

import { client, dataOf, type Schemas } from "@/api/client";
import { bugAddress } from "@/charts/addresses";
import { useHotkeys, useSession } from "@/hooks";
import { Badge, Button, Card, ErrorNotice, formatDate, Kbd, Select, Stack } from "@/kit";
import { step } from "@/pages/inbox/Shortcuts";

import { isForge } from "../bug/Fields";
import { Proposed } from "../bug/Proposed";
import bugStyles from "../bugs.module.css";
import { type Choice, choicesOf, type Edit, merged, type Option } from "./choices";
import styles from "./triage.module.css";

interface ReportCardProps {
  report: Schemas["Triaged"];
  tracker: Schemas["TrackerStatus"] | undefined;
  isCurrent: boolean;
  onFocus: () => void;
}

/** With its tracker, since two may have the same key. */
export const fullKey = ({ key, tracker }: Schemas["Triaged"]) =>
  key.startsWith(`${tracker}:`) ? key : `${tracker}:${key}`;

/** The page may have been open for long, so the bug is read again first. */
async function save(report: Schemas["Triaged"], edits: Edit[]) {
  const params = { path: { key: fullKey(report) } };
  const bug = await dataOf(client.GET("/api/v1/bugs/{key}", { params }));
  const body = { ...merged(bug.labels, edits), version: bug.version };
  for (const field of ["components", "assignee", "priority"] as const) {
    if (field in body && String(bug[field]) !== String(report.current[field])) {
      throw new Error(`Someone has changed its ${field} meanwhile; load the page again.`);
    }
  }
  return dataOf(client.PATCH("/api/v1/bugs/{key}", { params, body }));
}

export function ReportCard({ report, tracker, isCurrent, onFocus }: ReportCardProps) {
  const editor = useSession().can("engineer");
  const navigate = useNavigate();
  const [picked, setPicked] = useState<Record<string, number>>({});
  const edit = useMutation({ mutationFn: (edits: Edit[]) => save(report, edits) });
  const choices = choicesOf(report, isForge(tracker) && !!tracker?.synced);
  const placeOf = (choice: Choice) => picked[choice.name] ?? (choice.preset ? 0 : -1);
  const edits = choices.flatMap((choice) => choice.options[placeOf(choice)]?.edit ?? []);
  const open = editor && !edit.isSuccess && !edit.isPending;

  function accept() {
    if (!open || !edits.length) return;
    edit.mutate(edits);
    step(1);
  }

  function cycle(choice: Choice) {
    const next = placeOf(choice) + 1;
    if (open) setPicked({ ...picked, [choice.name]: next < choice.options.length ? next : -1 });
  }

  useHotkeys(
    {
      ...Object.fromEntries(choices.map((choice) => [choice.hotkey, () => cycle(choice)])),
      a: accept,
      o: () => void navigate(bugAddress(fullKey(report))),
    },
    { enabled: isCurrent },
  );

  const button = editor && choices.length > 0 && (
    <Button variant="primary" disabled={!edits.length} busy={edit.isPending} onClick={accept}>
      {tracker?.synced ? "Propose" : "Accept"}
    </Button>
  );
  return (
    <Card
      className={isCurrent ? styles.current : undefined}
      title={<Link to={bugAddress(fullKey(report))}>{report.title || report.key}</Link>}
      description={[report.key, report.created && formatDate(report.created)]
        .filter(Boolean)
        .join(" · ")}
      actions={
        edit.data ? (
          <Badge tone="success">{edit.data.proposal ? "Proposed" : "Saved"}</Badge>
        ) : (
          button
        )
      }
      aria-label={report.key}
      data-stop={isCurrent ? "current" : ""}
      tabIndex={-1}
      onFocus={onFocus}
    >
      <Stack>
        {!choices.length && <p className="muted">Nothing to suggest.</p>}
        {choices.map((choice) => (
          <div key={choice.name} className={styles.choice}>
            <span>
              <Kbd>{choice.hotkey}</Kbd> {choice.name}
            </span>
            <Select
              aria-label={choice.name}
              value={placeOf(choice)}
              disabled={!open}
              onChange={(event) => setPicked({ ...picked, [choice.name]: +event.target.value })}
            >
              <option value={-1}>{choice.untouched}</option>
              {choice.options.map((option, at) => (
                <option key={at} value={at}>
                  {option.text}
                </option>
              ))}
            </Select>
            <Reason options={choice.options} place={placeOf(choice)} />
          </div>
        ))}
        <ErrorNotice error={edit.error} />
        <Proposed outcome={edit.data} />
      </Stack>
    </Card>
  );
}

/** For the chosen option, or else for the best. */
function Reason({ options, place }: { options: Option[]; place: number }) {
  const option = options[Math.max(place, 0)];
  if (!option) return null;
  const { text, because, note } = option;
  return (
    <p className={bugStyles.small}>
      {!note && `${place < 0 ? `${text}, as` : "As"} in `}
      {because.map((key, at) => (
        <Fragment key={key}>
          {at > 0 && ", "}
          <Link to={bugAddress(key)}>{key}</Link>
        </Fragment>
      ))}{" "}
      {note}
    </p>
  );
}
