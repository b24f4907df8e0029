import clsx from "clsx";
import {
  CircleAlert,
  CircleCheck,
  Inbox,
  Info,
  type LucideIcon,
  TriangleAlert,
} from "lucide-react";
import type { ReactNode } from "react";

import { messageOf, statusOf } from "@/api/errors";

import { Button, Spinner } from "./Button";
import type { Tone } from "./Display";
import styles from "./Display.module.css";

const ICONS = {
  neutral: Info,
  accent: Info,
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};
const TITLES: Record<number, string> = { 403: "Your role does not allow this", 404: "Not found" };

interface NoticeProps {
  tone?: Tone;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Notice({ tone = "info", title, action, children }: NoticeProps) {
  const Icon = ICONS[tone];
  return (
    <div
      className={clsx(styles.notice, styles[tone])}
      role={tone === "danger" ? "alert" : "status"}
    >
      <Icon />
      <div className={styles.noticeText}>
        {title && <strong>{title}</strong>}
        {children}
      </div>
      {action}
    </div>
  );
}

/** Shows nothing while there is no error. */
export function ErrorNotice({ error }: { error: unknown }) {
  return error ? <Notice tone="danger">{messageOf(error)}</Notice> : null;
}

export function Loading({ label = "Loading" }: { label?: string }) {
  return (
    <div className={clsx(styles.state, styles.loading)} role="status">
      <Spinner />
      {label}…
    </div>
  );
}

/** `children` says what to do next. */
export function Empty({
  icon: Icon = Inbox,
  tone = "neutral",
  title,
  action,
  children,
}: NoticeProps & { icon?: LucideIcon; title: string }) {
  return (
    <div
      className={clsx(styles.state, styles[tone])}
      role={tone === "danger" ? "alert" : undefined}
    >
      <span className={styles.stateIcon}>
        <Icon />
      </span>
      <h2>{title}</h2>
      {children && <div className={styles.stateText}>{children}</div>}
      {action}
    </div>
  );
}

export function ErrorState({ error, retry }: { error: unknown; retry?: () => unknown }) {
  const title = TITLES[statusOf(error) ?? 0] ?? "This could not be loaded";
  return (
    <Empty
      icon={CircleAlert}
      tone="danger"
      title={title}
      action={retry && <Button onClick={() => retry()}>Try again</Button>}
    >
      {messageOf(error)}
    </Empty>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch: () => unknown };
  children: (data: Data) => ReactNode;
  /** For a small part of a page whose main part tells of a failed reload. */
  quiet?: boolean;
}

/** A query's three states. A failed reload keeps what is on the page, and says so above it. */
export function Loaded<Data>({ query, children, quiet }: LoadedProps<Data>) {
  const { data, error, refetch } = query;
  if (data === undefined) return error ? <ErrorState error={error} retry={refetch} /> : <Loading />;
  const retry = (
    <Button size="small" onClick={() => refetch()}>
      Try again
    </Button>
  );
  return (
    <>
      {error && !quiet ? (
        <Notice tone="warning" title="This may be out of date" action={retry}>
          {messageOf(error)}
        </Notice>
      ) : null}
      {children(data)}
    </>
  );
}

interface Paged {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage: () => unknown;
}

export function LoadMore({ query }: { query: Paged }) {
  if (!query.hasNextPage) return null;
  return (
    <div className={styles.more}>
      <Button busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage()}>
        Load more
      </Button>
    </div>
  );
}
