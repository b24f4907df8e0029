import { useEffect, useEffectEvent, useSyncExternalStore } from "react";

import { streamEvents } from "@/api/events";

const LONGEST_WAIT = 30_000;

function watchVisibility(listener: () => void) {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/**
 * Keeps a stream open, except in a hidden tab: a browser has only six connections to a server.
 * `handle` gets null when the stream breaks or cannot be opened.
 */
export function useEvents<Event>(path: string, handle: (event: Event | null) => void): void {
  const hidden = useSyncExternalStore(watchVisibility, () => document.hidden);
  const onEvent = useEffectEvent(handle);
  useEffect(() => {
    if (hidden) return;
    const stop = new AbortController();
    async function listen() {
      let wait = 1000;
      while (!stop.signal.aborted) {
        try {
          await streamEvents<Event>(path, {
            signal: stop.signal,
            onEvent: (event) => onEvent(event),
          });
          wait = 1000;
        } catch {
          if (!stop.signal.aborted) onEvent(null);
          wait = Math.min(wait * 2, LONGEST_WAIT);
        }
        await new Promise((resolve) => setTimeout(resolve, wait));
      }
    }
    void listen();
    return () => stop.abort();
  }, [path, hidden]);
}
