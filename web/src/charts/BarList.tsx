import type { ReactNode } from "react";
import { Link } from "react-router";

import styles from "./charts.module.css";

export interface BarEntry {
  name: string;
  /** The length of the bar. Null draws none. */
  value: number | null;
  /** The value in words. */
  text: ReactNode;
  to: string;
}

/** Bars as a list of links, which is its own text alternative. */
export function BarList({
  label,
  bars,
  colour,
}: {
  label: string;
  bars: BarEntry[];
  colour: string;
}) {
  const longest = Math.max(...bars.map((bar) => bar.value ?? 0)) || 1;
  return (
    <ul className={styles.bars} aria-label={label}>
      {bars.map(({ name, value, text, to }) => (
        <li key={name}>
          <Link to={to}>
            <span className="truncate" title={name}>
              {name}
            </span>
            <span className={styles.track}>
              {!!value && (
                <span style={{ width: `${(100 * value) / longest}%`, background: colour }} />
              )}
            </span>
            <span className="numeric">{text}</span>
          </Link>
        </li>
      ))}
    </ul>
  );
}
