import { type KeyboardEvent, useEffect, useRef } from "react";

import { Button, Field, Form, Input, Row, Textarea } from "@/kit";

import styles from "./Item.module.css";
import { MOD } from "./Shortcuts";

export interface Typed {
  to: "edit" | "drop";
  /** The new text, or the reason. */
  text: string;
  touched?: boolean;
}

interface Props {
  typed: Typed;
  code: boolean;
  /** The proposal was decided meanwhile. The text stays, to be copied. */
  closed: boolean;
  focus: boolean;
  busy: boolean;
  onChange: (typed: Typed) => void;
  onSave: () => void;
  onCancel: () => void;
}

export function ItemForm({ typed, code, closed, focus, busy, onChange, onSave, onCancel }: Props) {
  const field = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  useEffect(() => {
    // The card also becomes current when one of its buttons is pressed.
    if (!focus || !field.current || field.current.form?.contains(document.activeElement)) return;
    field.current.focus();
    field.current.setSelectionRange(field.current.value.length, field.current.value.length);
  }, [focus]);

  const save = () => closed || busy || onSave();

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      save();
    } else if (event.key === "Escape") {
      // A slip of the hand throws no words away.
      if (!typed.touched) onCancel();
      else event.currentTarget.closest("article")?.focus();
    }
  }

  const control = {
    ref: field,
    value: typed.text,
    readOnly: closed,
    onKeyDown,
    onChange: (event: { target: { value: string } }) =>
      onChange({ to: typed.to, text: event.target.value, touched: true }),
  };
  const unsaved = closed && "This was not saved, and the proposal can no longer be edited.";
  return (
    <Form onSubmit={save} className={styles.form}>
      {typed.to === "edit" ? (
        <Field label="New text" hint={unsaved || `${MOD}+Enter saves it.`}>
          <Textarea
            {...control}
            className={code ? "mono" : undefined}
            rows={Math.min(Math.max(typed.text.split("\n").length + 1, 3), 16)}
          />
        </Field>
      ) : (
        <Field label="Why drop it?" hint={unsaved || "Optional. It stays in byleave."}>
          <Input {...control} />
        </Field>
      )}
      <Row>
        {!closed && (
          <Button type="submit" variant="primary" size="small" busy={busy}>
            {typed.to === "edit" ? "Save" : "Drop it"}
          </Button>
        )}
        <Button size="small" onClick={onCancel}>
          {closed ? "Discard" : "Cancel"}
        </Button>
      </Row>
    </Form>
  );
}
