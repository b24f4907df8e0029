import { api, type Schemas } from "@/api/client";
import { useDraft } from "@/hooks";
import { useVersion } from "@/hooks/useVersion";
import { Button, DialogActions, ErrorNotice, Field, Form, Row, Select, Textarea } from "@/kit";

import { naturally, reloadBugs, useFieldValues } from "../filters";
import { bodyOf, Fields, isForge, type Typed } from "./Fields";
import { SyncedNotice } from "./Proposed";
import { Suggesting } from "./Suggesting";

interface ChangeProps {
  bug: Schemas["Detail"];
  tracker: Schemas["TrackerStatus"] | undefined;
  onDone: (outcome: Schemas["BugChanged"]) => Promise<void>;
}

const USUAL_STATUSES = ["Open", "In Progress", "Reopened", "Resolved", "Closed", "Done"];

/** Once a change has been taken, the page shows it and its draft goes. */
function finishing(onDone: ChangeProps["onDone"], clear: () => void) {
  return {
    async onSuccess(outcome: Schemas["BugChanged"]) {
      await onDone(outcome);
      clear();
    },
  };
}

/** A draft of a change, with the version of the bug that it was begun from. */
function useChange<Value>(form: string, { bug, onDone }: ChangeProps, blank: Value) {
  const name = `bugs.${form}.${bug.key}`;
  const [typed, keep, drop] = useDraft(name, blank);
  const { version, hold, release, afterFailure } = useVersion(name, bug.version);
  function setTyped(next: Value) {
    hold();
    keep(next);
  }
  function clear() {
    release();
    drop();
  }
  const onError = (error: unknown) => afterFailure(error, reloadBugs);
  return { typed, setTyped, clear, version, outcomes: { ...finishing(onDone, clear), onError } };
}

export function EditForm(props: ChangeProps) {
  const { bug, tracker } = props;
  const { typed, setTyped, clear, version, outcomes } = useChange<Typed>("edit", props, {});
  const edit = api.useMutation("patch", "/api/v1/bugs/{key}", outcomes);
  const body = { ...bodyOf(typed), version };
  const untouched = Object.keys(typed).length === 0;
  return (
    <Form onSubmit={() => edit.mutate({ params: { path: { key: bug.key } }, body })}>
      <Fields typed={typed} onChange={setTyped} bug={bug} tracker={tracker} />
      <SyncedNotice tracker={tracker} />
      <ErrorNotice error={edit.error} />
      <DialogActions>
        <Button disabled={untouched} onClick={clear}>
          Undo changes
        </Button>
        <Button type="submit" variant="primary" disabled={untouched} busy={edit.isPending}>
          {tracker?.synced ? "Propose" : "Save"}
        </Button>
      </DialogActions>
    </Form>
  );
}

export function TransitionForm(props: ChangeProps) {
  const { bug, tracker } = props;
  const blank = { status: "", resolution: "", comment: "" };
  const { typed, setTyped, version, outcomes } = useChange("transition", props, blank);
  const move = api.useMutation("post", "/api/v1/bugs/{key}/transition", outcomes);
  const known = useFieldValues(bug.basis.trackers[0]).data;
  const control = (name: keyof typeof blank) => ({
    value: typed[name],
    onChange: (event: { target: { value: string } }) =>
      setTyped({ ...typed, [name]: event.target.value }),
  });

  const usual = tracker?.synced ? [] : USUAL_STATUSES;
  const all = isForge(tracker)
    ? ["open", "closed"]
    : [...usual, ...(known?.status ?? []).toSorted(naturally)];
  const byName = new Map(all.map((name) => [name.toLowerCase(), name]));
  byName.delete(bug.status?.toLowerCase() ?? "");

  function submit() {
    const { status, resolution, comment } = typed;
    const body = { status, resolution: resolution || null, comment: comment || null, version };
    move.mutate({ params: { path: { key: bug.key } }, body });
  }

  return (
    <Form onSubmit={submit}>
      <Field label="New status">
        {tracker?.synced && !isForge(tracker) ? (
          // Only Jira knows its workflow, which may have a status that no bug here has.
          <Suggesting required options={[...byName.values()]} {...control("status")} />
        ) : (
          <Select required {...control("status")}>
            <option value="">Choose…</option>
            {[...byName.values()].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        )}
      </Field>
      <Field label="Resolution" hint="Optional, and only for a status that closes the bug.">
        <Suggesting options={known?.resolution} {...control("resolution")} />
      </Field>
      <Field label="Comment" hint="Optional.">
        <Textarea {...control("comment")} />
      </Field>
      <SyncedNotice tracker={tracker} />
      <ErrorNotice error={move.error} />
      <DialogActions>
        <Button type="submit" variant="primary" busy={move.isPending}>
          {tracker?.synced ? "Propose" : "Save"}
        </Button>
      </DialogActions>
    </Form>
  );
}

export function CommentForm({ bug, tracker, onDone }: ChangeProps) {
  const [comment, setComment, clear] = useDraft(`bugs.comment.${bug.key}`, "");
  const add = api.useMutation("patch", "/api/v1/bugs/{key}", finishing(onDone, clear));
  const submit = () => add.mutate({ params: { path: { key: bug.key } }, body: { comment } });
  return (
    <Form onSubmit={submit}>
      <Textarea
        aria-label="Add a comment"
        placeholder="Add a comment"
        value={comment}
        readOnly={add.isPending}
        onChange={(event) => setComment(event.target.value)}
      />
      <ErrorNotice error={add.error} />
      <Row>
        <Button type="submit" disabled={!comment.trim()} busy={add.isPending}>
          {tracker?.synced ? "Propose comment" : "Comment"}
        </Button>
      </Row>
    </Form>
  );
}
