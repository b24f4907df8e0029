import type { ComponentProps } from "react";

import type { Schemas } from "@/api/client";
import { type BugFilter, bugsBehind } from "@/charts/addresses";
import { formatNumber, Stat } from "@/kit";

import styles from "../bugs.module.css";
import { periodsOf } from "./period";
import { formatDays } from "./ResolveTimes";
import { usePeriodStats } from "./usePeriodStats";

interface Asked {
  isLoading: boolean;
  error: unknown;
}

interface HeadlinesProps {
  filter: BugFilter;
  metrics: Schemas["Metrics"];
  aging: Asked & { data: Schemas["Aging"] | undefined };
  trends: Asked & { data: Schemas["Trends"] | undefined };
}

type HeadlineProps = ComponentProps<typeof Stat> & {
  /** The requests that it waits for. */
  from?: Asked[];
  lacking?: string;
};

/** An unknown figure leads nowhere, and says whether the data lacks it or it did not load. */
export function Headline({ from = [], lacking, ...stat }: HeadlineProps) {
  if (from.some((one) => one.isLoading))
    return <Stat label={stat.label} value={0} format={() => "…"} hint="Loading" />;
  if (stat.value != null) return <Stat {...stat} />;
  const hint = from.some((one) => one.error) ? "It did not load" : lacking;
  return <Stat label={stat.label} value={null} hint={hint} />;
}

export function Headlines({ filter, metrics, aging, trends }: HeadlinesProps) {
  const periods = periodsOf(trends.data);
  const created = usePeriodStats(filter, periods.created, "created");
  const resolved = usePeriodStats(filter, periods.resolved, "resolved");
  const slowest = resolved.metrics?.p90_days_to_resolve;
  return (
    <div className={styles.headlines}>
      <Headline
        label="Open"
        value={metrics.open}
        hint={`of ${formatNumber(metrics.total)} in all`}
        lacking="No status in the data"
        to={bugsBehind(filter, { state: "open", sort: "risk" })}
      />
      <Headline
        label="Created"
        value={created.metrics?.total}
        hint="in the period"
        lacking="No dates for it"
        from={[trends, created.query]}
        to={bugsBehind(created.only)}
      />
      <Headline
        label="Resolved"
        value={resolved.metrics?.total}
        hint="in the period"
        lacking="No dates for it"
        from={[trends, resolved.query]}
        to={bugsBehind(resolved.only)}
      />
      <Headline
        label="Time to resolve"
        value={resolved.metrics?.median_days_to_resolve}
        format={formatDays}
        hint={slowest != null && `90% in ${formatDays(slowest)}`}
        lacking="No dated resolutions"
        from={[trends, resolved.query]}
        to={bugsBehind(resolved.only)}
      />
      <Headline
        label="Median age"
        value={aging.data?.median_age_days}
        format={formatDays}
        hint="of open bugs"
        lacking={metrics.open === 0 ? "No bug is open" : "No dates for it"}
        from={[aging]}
        to={bugsBehind(filter, { state: "open" })}
      />
      <Headline
        label="Reopened"
        value={metrics.reopened}
        hint="at least once"
        lacking="No change history"
        to={bugsBehind(filter, { reopened: true, sort: "reopens" })}
      />
    </div>
  );
}
