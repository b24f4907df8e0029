import clsx from "clsx";
import { FileUp } from "lucide-react";
import { useEffectEvent, useLayoutEffect, useRef, useState } from "react";

import { useDraft, useSession } from "@/hooks";
import {
  Button,
  Card,
  Checkbox,
  Field,
  Grid,
  Input,
  Page,
  PageHeader,
  Select,
  Stack,
  Textarea,
} from "@/kit";

import { EditorsOnly } from "../EditorsOnly";
import styles from "./import.module.css";
import { JobCard, UploadCard } from "./Progress";
import type { ImportOptions } from "./upload";
import { useUploads } from "./useUploads";

const NO_OPTIONS: ImportOptions = { tracker: "", date_order: "", columns: "", overwrite: false };

export default function ImportPage() {
  return (
    <Page width="narrow">
      <PageHeader
        title="Import bugs"
        description="A second import of the same tracker updates it in place. Secrets are masked."
        back={{ to: "/bugs", label: "Bugs" }}
      />
      <EditorsOnly to="import bugs">
        <Importer />
      </EditorsOnly>
    </Page>
  );
}

function Importer() {
  const [options, setOptions] = useDraft("bugs.import.options", NO_OPTIONS);
  // A limited user sees only their repositories' trackers.
  const reach = useSession().user.repositories ?? [];
  const [chosen, choose] = useState<string>();
  const repository = chosen ?? reach[0];
  const { entries, start, dismiss } = useUploads({ ...options, repository });
  return (
    <>
      {reach.length > 1 && (
        <Field label="Repository" hint="The tracker will belong to it, and its users see the bugs.">
          <Select value={repository} onChange={(event) => choose(event.target.value)}>
            {reach.map((key) => (
              <option key={key}>{key}</option>
            ))}
          </Select>
        </Field>
      )}
      <DropZone onFiles={start} />
      <Options options={options} onChange={setOptions} />
      {entries.map(({ id, name, files, job, ...upload }) => {
        const shared = {
          name,
          dismiss: () => dismiss(id),
          retry:
            files &&
            ((answer?: Partial<ImportOptions>) => {
              dismiss(id);
              start(files, answer);
            }),
        };
        return job ? (
          <JobCard key={id} job={job} {...shared} />
        ) : (
          <UploadCard key={id} {...upload} {...shared} />
        );
      })}
    </>
  );
}

/** The whole window takes a drop, since a near miss would make the browser open the file. */
function DropZone({ onFiles }: { onFiles: (files: File[]) => void }) {
  const chooser = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  });
  useLayoutEffect(() => {
    const stop = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, (event) => onDrag(event), { signal: stop.signal });
    return () => stop.abort();
  }, []);
  return (
    <div className={clsx(styles.zone, over && styles.over)}>
      <FileUp />
      <h2>Drop exports here</h2>
      <p className="muted">From Jira, GitHub, GitLab, Azure DevOps, Linear, Redmine or Bugzilla</p>
      <p className="muted">Several files at once are one import: all of them are stored, or none</p>
      <Button variant="primary" onClick={() => chooser.current?.click()}>
        Choose files
      </Button>
      <input
        ref={chooser}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </div>
  );
}

function Options({
  options,
  onChange,
}: {
  options: ImportOptions;
  onChange: (options: ImportOptions) => void;
}) {
  const control = (name: "tracker" | "date_order" | "columns") => ({
    value: options[name],
    onChange: (event: { target: { value: string } }) =>
      onChange({ ...options, [name]: event.target.value }),
  });
  const set = Object.values(options).filter(Boolean).length;
  return (
    <details className={styles.options}>
      <summary>Options{set > 0 && ` (${set} set)`}</summary>
      <Card>
        <Stack>
          <Grid min={240}>
            <Field
              label="Tracker name"
              hint="For data that names no project. By default, told from the content."
            >
              <Input {...control("tracker")} />
            </Field>
            <Field label="Date order" hint="Needed only if no date in the file settles 01/02/2024.">
              <Select {...control("date_order")}>
                <option value="">Tell from the file</option>
                <option value="day-first">Day first</option>
                <option value="month-first">Month first</option>
              </Select>
            </Field>
          </Grid>
          <Field
            label="Column mapping"
            hint="One COLUMN=FIELD to a line. Fields include key, title, status, created and ignore."
          >
            <Textarea placeholder="Headline=title" {...control("columns")} />
          </Field>
          <Checkbox
            label="Take the export over local edits, and over stored data that is newer"
            checked={options.overwrite}
            onChange={(event) => onChange({ ...options, overwrite: event.target.checked })}
          />
        </Stack>
      </Card>
    </details>
  );
}
