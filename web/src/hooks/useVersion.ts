import { statusOf } from "@/api/errors";

import { useDraft } from "./useDraft";

/** The version that a draft was begun from, so that saving it cannot undo a later change. */
export function useVersion(name: string, present: string | undefined) {
  const [begun, keep, release] = useDraft<string | null>(`${name}.version`, null);
  return {
    version: begun ?? present,
    /** At every edit. */
    hold: () => keep(begun ?? present ?? null),
    release,
    /** Once a conflict is told and the other change is shown, a second save goes through. */
    afterFailure: async (error: unknown, reload: () => Promise<unknown>) => {
      if (statusOf(error) !== 409) return;
      await reload();
      release();
    },
  };
}
