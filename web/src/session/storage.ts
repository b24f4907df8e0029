/** A browser may block storage or run out of it. The app then only forgets more. */
function lenient(open: () => Storage) {
  return {
    get(key: string): string | null {
      try {
        return open().getItem(`byleave.${key}`);
      } catch {
        return null;
      }
    },
    /** Null removes the key. */
    set(key: string, value: string | null): void {
      try {
        if (value === null) open().removeItem(`byleave.${key}`);
        else open().setItem(`byleave.${key}`, value);
      } catch {
        // See above.
      }
    },
    clear(): void {
      try {
        open().clear();
      } catch {
        // See above.
      }
    },
  };
}

export const browserStorage = lenient(() => localStorage);
export const tabStorage = lenient(() => sessionStorage);
