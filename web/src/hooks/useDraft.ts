import { useCallback, useMemo, useSyncExternalStore } from "react";

import { tabStorage } from "@/session/storage";

import { useSession } from "./useSession";

// Drafts are here too, for when storage is blocked or full.
const drafts = new Map<string, string | null>();
const listeners = new Set<() => void>();

function read(key: string): string | null {
  if (!drafts.has(key)) drafts.set(key, tabStorage.get(key));
  return drafts.get(key) ?? null;
}

function write(key: string, json: string | null): void {
  drafts.set(key, json);
  tabStorage.set(key, json);
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** State that outlives a reload, until it is cleared or the user signs out. Not for secrets. */
export function useDraft<Value>(name: string, initial: Value) {
  const key = `draft.${useSession().user.id}.${name}`;
  const json = useSyncExternalStore(subscribe, () => read(key));
  const kept = useMemo(() => (json === null ? undefined : (JSON.parse(json) as Value)), [json]);
  const set = useCallback((value: Value) => write(key, JSON.stringify(value) ?? null), [key]);
  const clear = useCallback(() => write(key, null), [key]);
  return [kept === undefined ? initial : kept, set, clear] as const;
}
