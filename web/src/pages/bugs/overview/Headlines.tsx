import type { ComponentProps } from "react";

import type { Schemas } from "@/api/client";
import { type BugFilter, bugsBehind } from "@/charts/addresses";
import { formatNumber, Stat } from "@/kit";

import styles from "../bugs.module.css";
import type { periodsOf } from "./period";
import { formatDays } from "./ResolveTimes";
import { usePeriodStats } from "./usePeriodStats";

interface HeadlinesProps {
  filter: BugFilter;
  metrics: Schemas["Metrics"];
  aging: Schemas["Aging"] | undefined;
  periods: ReturnType<typeof periodsOf>;
  loading: boolean;
}

type HeadlineProps = ComponentProps<typeof Stat> & { loading?: boolean; lacking: string };

/** An unknown figure leads nowhere, and says what the data lacks. */
export function Headline({ loading, lacking, ...stat }: HeadlineProps) {
  if (loading) return <Stat label={stat.label} value={0} format={() => "…"} hint="Loading" />;
  return stat.value == null ? (
    <Stat label={stat.label} value={null} hint={lacking} />
  ) : (
    <Stat {...stat} />
  );
}

export function Headlines({ filter, metrics, aging, periods, loading }: HeadlinesProps) {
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
        loading={loading || created.query.isLoading}
        to={bugsBehind(created.only)}
      />
      <Headline
        label="Resolved"
        value={resolved.metrics?.total}
        hint="in the period"
        lacking="No dates for it"
        loading={loading || resolved.query.isLoading}
        to={bugsBehind(resolved.only)}
      />
      <Headline
        label="Time to resolve"
        value={resolved.metrics?.median_days_to_resolve}
        format={formatDays}
        hint={slowest != null && `90% in ${formatDays(slowest)}`}
        lacking="No dated resolutions"
        loading={loading || resolved.query.isLoading}
        to={bugsBehind(resolved.only)}
      />
      <Headline
        label="Median age"
        value={aging?.median_age_days}
        format={formatDays}
        hint="of open bugs"
        lacking={metrics.open === 0 ? "No bug is open" : "No dates for it"}
        loading={loading}
        to={bugsBehind(filter, { state: "open" })}
      />
      <Headline
        label="Reopened"
        value={metrics.reopened}
        hint="at least once"
        lacking="No change history"
      />
    </div>
  );
}
