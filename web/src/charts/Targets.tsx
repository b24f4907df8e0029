import clsx from "clsx";
import { type CSSProperties, type KeyboardEvent, useState } from "react";
import { Link } from "react-router";

import { Figure, formatNumber } from "@/kit";

import type { BugFilter } from "./addresses";
import styles from "./charts.module.css";
import { Swatch } from "./Legend";
import type { Periods } from "./periods";
import { addressOf, periodName, type Series } from "./series";

interface TargetsProps {
  trends: Periods;
  series: Series[];
  filter?: BugFilter;
  style: CSSProperties;
}

function moveFocus(event: KeyboardEvent<HTMLAnchorElement>) {
  const links = [...event.currentTarget.closest("[role=group]")!.querySelectorAll("a")];
  const at = links.indexOf(event.currentTarget);
  const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: links.length - 1 };
  if (!(event.key in moves) || event.altKey || event.metaKey) return;
  event.preventDefault();
  links[moves[event.key as keyof typeof moves]]?.focus();
}

/** Real links laid over the drawing. They are one tab stop, and the arrow keys move among them. */
export function Targets({ trends: { points, by }, series, filter, style }: TargetsProps) {
  const [focused, setFocused] = useState<string>();
  const addresses = points.map((point) => series.map((one) => addressOf(point, one, filter)));
  const linked = addresses.flat().filter(Boolean);
  const tabStop = linked.includes(focused) ? focused : linked.at(-1);
  const label = `${series.map((one) => one.label).join(" and ")}, by ${by}`;
  return (
    <div className={styles.targets} style={style} role="group" aria-label={label}>
      {points.map((point, at) => (
        <div key={point.period} className={styles.period}>
          {series.map((one, place) => {
            const address = addresses[at]?.[place];
            if (!address) return <span key={one.key} />;
            return (
              <Link
                key={one.key}
                to={address}
                tabIndex={address === tabStop ? 0 : -1}
                aria-label={`${one.label}, ${periodName(point, by)}: ${formatNumber(point[one.key] ?? 0)}`}
                onFocus={() => setFocused(address)}
                onKeyDown={moveFocus}
              />
            );
          })}
          <div className={clsx(styles.tip, at >= points.length / 2 && styles.before)} aria-hidden>
            <strong>
              {periodName(point, by)}
              {point.partial && <span className="muted"> (in part)</span>}
            </strong>
            {series.map((one) => (
              <p key={one.key}>
                <Swatch colour={one.colour} />
                {one.label}
                <Figure value={point[one.key]} />
              </p>
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}
