import clsx from "clsx";
import { ChevronLeft } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useRef } from "react";
import { Link, NavLink, type To, useLocation } from "react-router";

import { useTitle } from "@/hooks/useTitle";

import styles from "./Layout.module.css";

type Spaced = { gap?: 1 | 2 | 3 | 4 | 5 | 6 } & ComponentProps<"div">;

export function Page({
  width = "normal",
  children,
}: {
  width?: "narrow" | "normal" | "full";
  children: ReactNode;
}) {
  return <div className={clsx(styles.page, styles[width])}>{children}</div>;
}

interface PageHeaderProps {
  /** Also the document's title. */
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  back?: { to: To; label: string };
}

export function PageHeader({ title, description, actions, back }: PageHeaderProps) {
  useTitle(title);
  return (
    <header className={styles.header}>
      <div className={styles.titles}>
        {back && (
          <Link to={back.to} className={clsx(styles.back, "no-print")}>
            <ChevronLeft />
            {back.label}
          </Link>
        )}
        <h1>{title}</h1>
        {description && <div className="muted">{description}</div>}
      </div>
      {actions && <Row className="no-print">{actions}</Row>}
    </header>
  );
}

export function Stack({ gap = 4, className, ...rest }: Spaced) {
  return (
    <div
      className={clsx(styles.stack, className)}
      style={{ gap: `var(--space-${gap})` }}
      {...rest}
    />
  );
}

export function Row({ gap = 2, between, className, ...rest }: Spaced & { between?: boolean }) {
  return (
    <div
      className={clsx(styles.row, between && styles.between, className)}
      style={{ gap: `var(--space-${gap})` }}
      {...rest}
    />
  );
}

/** As many equal columns of at least `min` pixels as fit. */
export function Grid({ min = 320, gap = 4, className, ...rest }: Spaced & { min?: number }) {
  const gridTemplateColumns = `repeat(auto-fit, minmax(min(${min}px, 100%), 1fr))`;
  return (
    <div
      className={clsx(styles.grid, className)}
      style={{ gap: `var(--space-${gap})`, gridTemplateColumns }}
      {...rest}
    />
  );
}

interface CardProps extends Omit<ComponentProps<"section">, "title"> {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or a list. */
  flush?: boolean;
}

export function Card({
  title,
  description,
  actions,
  flush,
  className,
  children,
  ...rest
}: CardProps) {
  return (
    <section className={clsx(styles.card, className)} {...rest}>
      {title && (
        <div className={styles.cardHeader}>
          <div className={styles.titles}>
            <h2>{title}</h2>
            {description && <p className="muted">{description}</p>}
          </div>
          {actions && <Row>{actions}</Row>}
        </div>
      )}
      <div className={flush ? undefined : styles.cardBody}>{children}</div>
    </section>
  );
}

export interface Tab {
  to: To;
  label: ReactNode;
  /** Not current for the addresses under it. */
  end?: boolean;
  /** For tabs that differ only in their query. */
  current?: boolean;
}

export function Tabs({ label, tabs }: { label: string; tabs: Tab[] }) {
  const strip = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  // On a phone the strip scrolls, and the current tab may be out of sight.
  useEffect(() => {
    const nav = strip.current;
    const current = nav?.querySelector("[aria-current]")?.getBoundingClientRect();
    if (nav && current) nav.scrollLeft += current.left + (current.width - innerWidth) / 2;
  }, [pathname]);
  return (
    <nav ref={strip} aria-label={label} className={clsx(styles.tabs, "no-print")}>
      {tabs.map((tab, index) =>
        tab.current === undefined ? (
          <NavLink key={index} to={tab.to} end={tab.end}>
            {tab.label}
          </NavLink>
        ) : (
          <Link key={index} to={tab.to} aria-current={tab.current ? "page" : undefined}>
            {tab.label}
          </Link>
        ),
      )}
    </nav>
  );
}
