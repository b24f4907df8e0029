import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Link, type To } from "react-router";

import styles from "./Display.module.css";
import { formatNumber } from "./format";

export type Tone = "neutral" | "accent" | "success" | "warning" | "danger" | "info";

export function Badge({
  tone = "neutral",
  icon: Icon,
  className,
  children,
  ...rest
}: { tone?: Tone; icon?: LucideIcon } & ComponentProps<"span">) {
  return (
    <span className={clsx(styles.badge, styles[tone], className)} {...rest}>
      {Icon && <Icon />}
      <span className="truncate">{children}</span>
    </span>
  );
}

export function Kbd({ children }: { children: ReactNode }) {
  return <kbd className={styles.kbd}>{children}</kbd>;
}

export function Unknown() {
  return <span className={styles.unknown}>Unknown</span>;
}

interface FigureProps {
  value: number | null | undefined;
  format?: (value: number) => string;
  unit?: string;
}

/** A figure that the data cannot give is "Unknown", never 0. */
export function Figure({ value, format = formatNumber, unit }: FigureProps) {
  if (value == null) return <Unknown />;
  return (
    <span className={styles.figure}>
      {format(value)}
      {unit && <span className={styles.unit}> {unit}</span>}
    </span>
  );
}

export function Stat({
  label,
  hint,
  to,
  ...figure
}: FigureProps & { label: string; hint?: ReactNode; to?: To }) {
  const content = (
    <>
      <span className={styles.statLabel}>{label}</span>
      <span className={styles.statValue}>
        <Figure {...figure} />
      </span>
      {hint && <span className={styles.statHint}>{hint}</span>}
    </>
  );
  return to ? (
    <Link to={to} className={styles.stat}>
      {content}
    </Link>
  ) : (
    <div className={styles.stat}>{content}</div>
  );
}

/** Names with their values. A null value is "Unknown". */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }) {
  return (
    <dl className={styles.facts}>
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value ?? <Unknown />}</dd>
        </div>
      ))}
    </dl>
  );
}

/** `value` is between 0 and 1. Without one, the bar only shows that work goes on. */
export function Progress({
  label,
  value,
  tone = "accent",
}: {
  label: string;
  value?: number | null;
  tone?: Tone;
}) {
  const percent = value == null ? undefined : Math.round(Math.min(Math.max(value, 0), 1) * 100);
  return (
    <div
      className={clsx(styles.progress, styles[tone])}
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
    >
      {percent === undefined ? (
        <div className={styles.endless} />
      ) : (
        <div style={{ width: `${percent}%` }} />
      )}
    </div>
  );
}

/** A link to another site. Any address but http and https shows as plain text. */
export function SafeLink({
  href,
  children,
  ...rest
}: { href: string | null | undefined } & Omit<ComponentProps<"a">, "href">) {
  if (!href || !/^https?:\/\//i.test(href))
    return <span className={rest.className}>{children}</span>;
  return (
    <a {...rest} href={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}
