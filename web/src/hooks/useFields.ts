import type { ChangeEvent } from "react";

import { useDraft } from "./useDraft";
import { useVersion } from "./useVersion";

type NamesOf<Values, Type> = {
  [Name in keyof Values]: Values[Name] extends Type ? Name : never;
}[keyof Values];

/** A form's values as a draft. Only the edits are kept, so the rest follows `saved`. No secrets. */
export function useFields<Values extends object>(name: string, saved: Values, present?: string) {
  const [edits, setEdits, clearEdits] = useDraft<Partial<Values>>(name, {});
  const { version, hold, release, afterFailure } = useVersion(name, present);
  const values: Values = { ...saved, ...edits };
  const set = (changes: Partial<Values>) => {
    hold();
    setEdits({ ...edits, ...changes });
  };
  const clear = () => {
    release();
    clearEdits();
  };
  return {
    values,
    set,
    clear,
    version,
    afterFailure,
    changed: JSON.stringify(values) !== JSON.stringify(saved),
    /** The props of an Input, a Textarea or a Select. */
    text: (field: NamesOf<Values, string>) => ({
      value: values[field] as string,
      onChange: (event: { target: { value: string } }) =>
        set({ [field]: event.target.value } as Partial<Values>),
    }),
    /** The props of a Checkbox. */
    tick: (field: NamesOf<Values, boolean>) => ({
      checked: values[field] as boolean,
      onChange: (event: ChangeEvent<HTMLInputElement>) =>
        set({ [field]: event.target.checked } as Partial<Values>),
    }),
  };
}
