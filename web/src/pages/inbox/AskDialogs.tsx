import { type ReactNode, useState } from "react";

import { useDraft, useHotkeys } from "@/hooks";
import {
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  Field,
  Form,
  Input,
  Textarea,
  toast,
} from "@/kit";

import { ChangedNotice, Failure } from "./Outcome";
import { type Item, shortName } from "./proposals";
import type { Decisions, Request } from "./useProposal";

interface Props {
  decisions: Decisions;
  onClose: () => void;
}

interface RequestProps extends Props {
  title: string;
  description: ReactNode;
  action: string;
  danger?: boolean;
  request: Request;
  onDone: () => void;
  children: ReactNode;
}

function RequestDialog({ decisions, request, action, danger, onDone, ...dialog }: RequestProps) {
  const [error, setError] = useState<unknown>();
  const { newer, busy } = decisions;

  function submit() {
    if (newer || busy) return;
    setError(undefined);
    decisions.act(request).then(() => {
      onDone();
      dialog.onClose();
    }, setError);
  }
  useHotkeys({ "mod+Enter": submit }, { inDialog: true });

  // What changed is read on the page. What was typed here is kept.
  const lookAgain = () => {
    decisions.lookAgain();
    dialog.onClose();
  };

  return (
    <Dialog open {...dialog}>
      <Form onSubmit={submit}>
        {dialog.children}
        <ChangedNotice decisions={{ ...decisions, lookAgain }} />
        {!newer && <Failure error={error} />}
        <DialogActions>
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button
            type="submit"
            variant={danger ? "danger" : "primary"}
            busy={!!busy}
            disabled={!!newer}
          >
            {action}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

export function RejectDialog(props: Props) {
  const { id, kind, state } = props.decisions.proposal;
  const [reason, setReason, clear] = useDraft(`inbox.${id}.reject`, "");
  const sent = state === "pending" ? "Nothing is sent" : "Nothing more is sent";
  const findings = kind === "review" ? ", and its findings are not raised here again" : "";
  return (
    <RequestDialog
      {...props}
      title="Reject this proposal?"
      description={`${sent}${findings}. This cannot be undone.`}
      action="Reject"
      danger
      request={{ to: "reject", reason }}
      onDone={clear}
    >
      <Field label="Reason" hint="Optional. It stays in byleave.">
        <Input value={reason} onChange={(event) => setReason(event.target.value)} />
      </Field>
    </RequestDialog>
  );
}

export function ReviseDialog(props: Props) {
  const [words, setWords, clear] = useDraft(`inbox.${props.decisions.proposal.id}.revise`, "");
  return (
    <RequestDialog
      {...props}
      title="Ask for changes"
      description="byleave revises the draft, and you see it again before anything is sent."
      action="Revise"
      request={{ to: "revise", words }}
      onDone={() => {
        clear();
        toast("The draft is revised.");
      }}
    >
      <Field
        label="What should change?"
        hint={
          <>
            <code>replace "a" with "b"</code> and <code>drop the changelog entry</code> need no
            model.
          </>
        }
      >
        <Textarea required value={words} onChange={(event) => setWords(event.target.value)} />
      </Field>
    </RequestDialog>
  );
}

export function MuteDialog({ item, ...props }: Props & { item: Item }) {
  const [onlyHere, setOnlyHere] = useState(false);
  const { repository } = props.decisions.proposal;
  // A mute's path is a glob.
  const path = onlyHere ? `/${item.path}`.replace(/[*?[\]\\]/g, "\\$&") : null;
  return (
    <RequestDialog
      {...props}
      title={`Mute ${item.rule}?`}
      description={`For everyone in ${repository ? shortName(repository) : "every repository"}, in waiting and in later reviews. An engineer can lift it in Settings.`}
      action="Mute"
      request={{ to: "mute", selector: item.rule ?? "", path }}
      onDone={() => toast(`${item.rule} is muted.`)}
    >
      {item.path && (
        <Checkbox
          label={`Only in ${item.path}`}
          checked={onlyHere}
          onChange={(event) => setOnlyHere(event.target.checked)}
        />
      )}
    </RequestDialog>
  );
}
