import { useEffect, useEffectEvent } from "react";

const BUSY = 1500;
const IDLE = 8000;

/** Reloads often while something is at work, and now and then otherwise, to find what is new. */
export function usePace(
  refetch: (options: { cancelRefetch: boolean }) => unknown,
  busy: boolean,
): void {
  const reload = useEffectEvent(() => document.hidden || refetch({ cancelRefetch: false }));
  useEffect(() => {
    const timer = setInterval(() => reload(), busy ? BUSY : IDLE);
    return () => clearInterval(timer);
  }, [busy]);
}
