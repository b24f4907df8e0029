import { ArrowUp } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef } from "react";

import { useDraft, useSession } from "@/hooks";
import { Button, ErrorNotice, Kbd } from "@/kit";

import styles from "./Ask.module.css";

interface ComposerProps {
  thread: string | undefined;
  send: (question: string, onTaken: () => void) => void;
  /** The server has not taken the last question yet. */
  sending: boolean;
  busy: boolean;
  error: unknown;
  /** The last answer was a question. */
  asked: boolean;
}

export function Composer({ thread, send, sending, busy, error, asked }: ComposerProps) {
  const [text, setText, clear] = useDraft(`ask.${thread ?? "new"}`, "");
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    // On a phone the keyboard would cover the answer.
    if (matchMedia("(pointer: fine)").matches) box.current?.focus({ preventScroll: true });
  }, [thread, sending]);

  function submit() {
    if (text.trim() && !busy) send(text.trim(), clear);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }

  const placeholder = asked
    ? "Type your answer"
    : thread
      ? "Ask a follow-up"
      : "Ask about bugs, code or pull requests";
  return (
    <div className={styles.foot}>
      <ErrorNotice error={error} />
      <div className={styles.composer}>
        <textarea
          ref={box}
          rows={1}
          aria-label="Question"
          placeholder={placeholder}
          value={text}
          readOnly={sending}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
        <Button
          variant="primary"
          icon={ArrowUp}
          aria-label="Send"
          busy={sending}
          disabled={!sending && (busy || !text.trim())}
          onClick={submit}
        />
      </div>
      <p className={styles.hints}>
        <span>
          <Kbd>Enter</Kbd> sends, <Kbd>Shift</Kbd> <Kbd>Enter</Kbd> breaks the line
        </span>
        <span>
          {useSession().can("engineer")
            ? "Nothing is changed without your approval"
            : "As a viewer you can ask, but not change"}
        </span>
      </p>
    </div>
  );
}
