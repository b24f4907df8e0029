import { X } from "lucide-react";
import { type ReactNode, useState } from "react";

import { api, type Schemas } from "@/api/client";
import { messageOf } from "@/api/errors";
import { withQuery } from "@/charts/addresses";
import { hasEnded, useJob } from "@/hooks";
import {
  Button,
  ButtonLink,
  Card,
  Field,
  formatNumber,
  formatPercent,
  Grid,
  Input,
  Notice,
  plural,
  Progress,
  Row,
  sentenceCase,
  Stack,
  Stat,
  toastError,
} from "@/kit";

import { WithCode } from "../Basis";
import { reloadBugs } from "../filters";
import styles from "./import.module.css";
import type { ImportOptions } from "./upload";

interface FileProps {
  name: string;
  dismiss: () => void;
  retry?: (answer?: Partial<ImportOptions>) => void;
}

/** The result of an import job. */
interface Counts {
  imported: number;
  updated: number;
  unchanged: number;
  skipped: number;
  clashes: number;
  trackers: string[];
  warnings: string[];
  more_warnings: number;
  read_as?: { tracker: string; field: string; meaning: string; names: string[] }[];
  unused_columns?: string[];
}

function FileCard({
  name,
  dismiss,
  children,
}: {
  name: string;
  dismiss?: () => void;
  children: ReactNode;
}) {
  const close = dismiss && (
    <Button
      variant="ghost"
      size="small"
      icon={X}
      aria-label={`Dismiss ${name}`}
      onClick={dismiss}
    />
  );
  return (
    <Card title={name} aria-label={name} actions={close}>
      <Stack gap={3}>{children}</Stack>
    </Card>
  );
}

function Failure({
  title = "The import failed",
  message,
  ...file
}: FileProps & { title?: string; message: string }) {
  const action = file.retry && (
    <Button size="small" onClick={() => file.retry?.()}>
      Try again
    </Button>
  );
  return (
    <FileCard {...file}>
      <Notice tone="danger" title={title} action={action}>
        <WithCode text={message} />
      </Notice>
    </FileCard>
  );
}

/** For an import that was refused until somebody says which tracker it is from. */
function WhichTracker({ message, ...file }: FileProps & { message: string }) {
  const [name, setName] = useState("");
  const stored = /tracker name (\S+) to update/.exec(message)?.[1];
  return (
    <FileCard {...file}>
      <Notice tone="warning" title="Which tracker is this from?">
        {message.slice(0, message.lastIndexOf("; give "))}. Nothing was stored.
      </Notice>
      <Field label="Name for a new tracker">
        <Input value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <Row>
        <Button
          variant="primary"
          disabled={!name.trim()}
          onClick={() => file.retry?.({ tracker: name.trim() })}
        >
          Import as a new tracker
        </Button>
        <Button onClick={() => file.retry?.(stored ? { tracker: stored } : { overwrite: true })}>
          {stored ? `Update ${stored}` : "Replace the stored reports"}
        </Button>
      </Row>
    </FileCard>
  );
}

export function UploadCard({
  sent = 0,
  error,
  ...file
}: FileProps & { sent?: number; error?: unknown }) {
  if (error) return <Failure {...file} title="The upload failed" message={messageOf(error)} />;
  return (
    <FileCard name={file.name}>
      <Progress label="Upload" value={sent} />
      <p className="muted">Uploading: {formatPercent(sent)}</p>
    </FileCard>
  );
}

export function JobCard({ job: id, ...file }: FileProps & { job: string }) {
  const { data: job, error, refetch } = useJob(id, () => void reloadBugs());
  const cancel = api.useMutation("post", "/api/v1/jobs/{job}/cancel", { onError: toastError });
  if (error && !hasEnded(job))
    return (
      <Failure
        {...file}
        title="Its progress is unknown"
        message={messageOf(error)}
        retry={() => void refetch()}
      />
    );
  if (job?.state === "failed" && file.retry && job.error?.includes(" for a new one"))
    return <WhichTracker {...file} message={job.error} />;
  if (job?.state === "failed") return <Failure {...file} message={job.error ?? "Try again."} />;
  if (job?.state === "cancelled")
    return (
      <Failure
        {...file}
        title="Cancelled"
        message={job.error ?? "Import it again to load all of it."}
      />
    );
  if (job?.state === "done")
    return (
      <FileCard {...file}>
        <Result counts={job.result as Counts} />
      </FileCard>
    );
  return (
    <FileCard name={file.name}>
      <Progress label="Import" value={job?.progress?.share} />
      <Row between>
        <p className="muted">{describe(job)}</p>
        <Button
          size="small"
          busy={cancel.isPending}
          onClick={() => cancel.mutate({ params: { path: { job: id } } })}
        >
          Cancel
        </Button>
      </Row>
    </FileCard>
  );
}

function describe(job: Schemas["JobStatus"] | undefined): string {
  if (job?.state !== "running")
    return job?.error
      ? `Waiting to try again. ${job.error}`
      : "Uploaded, and waiting for its turn…";
  if (!job.progress) return "Starting…";
  const { stage, read, stored } = job.progress;
  if (stage === "reading") return `Reading: ${plural(read, "issue")} so far`;
  return `Storing: ${formatNumber(stored)} of ${plural(read, "issue")}`;
}

function Result({ counts }: { counts: Counts }) {
  const { warnings, more_warnings: more, read_as: read = [], unused_columns: unused = [] } = counts;
  return (
    <>
      <Grid min={110} gap={2} role="status">
        <Stat label="New" value={counts.imported} />
        <Stat label="Updated" value={counts.updated} />
        <Stat label="Unchanged" value={counts.unchanged} />
        <Stat label="Skipped" value={counts.skipped} />
        {counts.clashes > 0 && <Stat label="Local edits kept" value={counts.clashes} />}
      </Grid>
      {warnings.length > 0 && (
        <Notice tone="warning" title={plural(warnings.length + more, "warning")}>
          <ul className={styles.warnings}>
            {warnings.map((warning, at) => (
              <li key={at}>
                <WithCode text={warning} />
              </li>
            ))}
            {more > 0 && <li>And {formatNumber(more)} more.</li>}
          </ul>
        </Notice>
      )}
      {read.length + unused.length > 0 && (
        <ul aria-label="How it was read" className={`muted ${styles.warnings}`}>
          {read.map(({ tracker, field, meaning, names }) => (
            <li key={`${tracker} ${field} ${meaning}`}>
              {counts.trackers.length > 1 && `${tracker}: `}
              {sentenceCase(field)} read as {meaning}: {names.join(", ")}
            </li>
          ))}
          {unused.length > 0 && <li>Columns not used: {unused.join(", ")}</li>}
        </ul>
      )}
      <Row>
        {counts.trackers.map((project) => (
          <ButtonLink key={project} variant="primary" to={withQuery("/bugs", { project })}>
            Open {project}
          </ButtonLink>
        ))}
      </Row>
    </>
  );
}
