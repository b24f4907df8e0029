import { X } from "lucide-react";
import { type KeyboardEvent, useRef } from "react";

import styles from "./bug.module.css";
import { Suggesting } from "./Suggesting";

export interface Names {
  added: string[];
  /** It counts too, so that a save needs no Enter first. */
  typing: string;
}

export function namesOf({ added, typing }: Names): string[] {
  return [...new Set([...added, typing.trim()])].filter(Boolean);
}

interface Props {
  value: Names;
  onChange: (value: Names) => void;
  options?: string[];
}

/** Enter ends a name. A comma does not, since a name may hold one. */
export function NameList({ value, onChange, options = [] }: Props) {
  const input = useRef<HTMLInputElement>(null);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.nativeEvent.isComposing || !value.typing) return;
    event.preventDefault();
    onChange({ added: namesOf(value), typing: "" });
  }

  function remove(name: string) {
    onChange({ ...value, added: value.added.filter((one) => one !== name) });
    input.current?.focus();
  }

  return (
    <>
      <Suggesting
        ref={input}
        options={options.filter((one) => !value.added.includes(one))}
        placeholder="Type, then Enter"
        enterKeyHint="enter"
        value={value.typing}
        onChange={(event) => onChange({ ...value, typing: event.target.value })}
        onKeyDown={onKeyDown}
      />
      {value.added.length > 0 && (
        <ul className={styles.names}>
          {value.added.map((name) => (
            <li key={name}>
              {name}
              <button type="button" aria-label={`Remove ${name}`} onClick={() => remove(name)}>
                <X />
              </button>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
