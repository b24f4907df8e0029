import { useQueries } from "@tanstack/react-query";

import { api, type Schemas } from "@/api/client";
import { type BugFilter, bugsBehind } from "@/charts/addresses";
import { BarList } from "@/charts/BarList";
import { ErrorNotice, Figure, formatNumber, Loaded, Loading, plural } from "@/kit";

import styles from "../bugs.module.css";
import { sharesOf } from "./Breakdowns";
import type { Period } from "./period";
import { usePeriodStats } from "./usePeriodStats";

const MOST_GROUPS = 6;

export function formatDays(days: number): string {
  if (days < 1 / 24) return "< 1 hour";
  if (days < 1) return plural(Math.round(days * 24), "hour");
  if (days < 730) return plural(days < 10 ? Math.round(days * 10) / 10 : Math.round(days), "day");
  return `${formatNumber(days / 365.25)} years`;
}

export function ResolveTimes({
  filter,
  period,
}: {
  filter: BugFilter;
  period: Period | undefined;
}) {
  const { only, query } = usePeriodStats(filter, period, "resolved");
  if (!period) return <p className={styles.blank}>Unknown: the data has no dates of resolution.</p>;
  return (
    <Loaded query={query}>
      {(metrics) =>
        metrics.total ? (
          <Medians metrics={metrics} filter={only} />
        ) : (
          <p className={styles.blank}>None was resolved in the period; choose a longer one.</p>
        )
      }
    </Loaded>
  );
}

function Medians({ metrics, filter }: { metrics: Schemas["Metrics"]; filter: BugFilter }) {
  const { field, shares } = sharesOf(metrics, ["priority", "severity", "component"]);
  const groups = [
    { name: "All", only: filter },
    ...shares
      .slice(0, MOST_GROUPS)
      .map(({ name }) => ({ name, only: { ...filter, [field]: name } })),
  ];
  const answers = useQueries({
    queries: groups.map(({ only }) =>
      api.queryOptions("get", "/api/v1/bugs/stats", { params: { query: only } }),
    ),
  });
  if (answers.some((one) => one.isPending)) return <Loading />;
  const bars = groups.flatMap(({ name, only }, at) => {
    const found = answers[at]?.data;
    if (!found) return [];
    const text = (
      <>
        <Figure value={found.median_days_to_resolve} format={formatDays} />{" "}
        <span className={styles.tally}>{plural(found.total, "bug")}</span>
      </>
    );
    return [{ name, value: found.median_days_to_resolve, text, to: bugsBehind(only) }];
  });
  return (
    <>
      <BarList label={`Median time to resolve, by ${field}`} bars={bars} colour="var(--chart-2)" />
      <ErrorNotice error={answers.find((one) => one.error)?.error} />
    </>
  );
}
