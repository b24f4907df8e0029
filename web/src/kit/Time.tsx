import { useSyncExternalStore } from "react";

import { Unknown } from "./Display";
import styles from "./Display.module.css";
import { formatDate, formatMoment, formatRelative } from "./format";

const TICK = 15_000;
const clock = () => Math.ceil(Date.now() / TICK) * TICK;

function watchClock(listener: () => void) {
  const timer = setInterval(listener, TICK);
  return () => clearInterval(timer);
}

interface TimeProps {
  value: string | null | undefined;
  as?: "relative" | "date" | "moment";
}

export function Time({ value, as = "relative" }: TimeProps) {
  const now = useSyncExternalStore(watchClock, clock);
  if (!value) return <Unknown />;
  const format = { relative: formatRelative, date: formatDate, moment: formatMoment }[as];
  return (
    <time className={styles.time} dateTime={value} title={formatMoment(value)}>
      {format(value, now)}
    </time>
  );
}
