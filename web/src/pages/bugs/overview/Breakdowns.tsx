import type { Schemas } from "@/api/client";
import { type BugFilter, bugsBehind } from "@/charts/addresses";
import { BarList } from "@/charts/BarList";
import { Card, formatNumber, sentenceCase } from "@/kit";

import styles from "../bugs.module.css";

export function Ages({ aging, filter }: { aging: Schemas["Aging"]; filter: BugFilter }) {
  if (aging.open === 0) return <p className={styles.blank}>No bug is open.</p>;
  if (!aging.bands.length)
    return <p className={styles.blank}>Unknown: ages need a status and a creation date.</p>;
  const bars = aging.bands.map(({ name, open, since, until }) => ({
    name: sentenceCase(name),
    value: open,
    text: formatNumber(open),
    to: bugsBehind(filter, { state: "open", since, until }),
  }));
  return <BarList label="Open bugs by age" bars={bars} colour="var(--chart-3)" />;
}

/** By the first of these that the data has. */
export function sharesOf(
  metrics: Schemas["Metrics"],
  fields: ("priority" | "severity" | "status" | "component")[],
) {
  const field = fields.find((one) => metrics[`by_${one}`]) ?? "priority";
  return { field, shares: metrics[`by_${field}`] ?? [] };
}

export function OpenShares({
  metrics,
  filter,
}: {
  metrics: Schemas["Metrics"];
  filter: BugFilter;
}) {
  const { field, shares } = sharesOf(metrics, ["priority", "severity", "status"]);
  const bars = shares
    .filter((share) => share.open)
    .map(({ name, open }) => ({
      name,
      value: open,
      text: formatNumber(open ?? 0),
      to: bugsBehind(filter, { state: "open", [field]: name }),
    }));
  const blank =
    metrics.open === 0 ? "No bug is open." : "Unknown: the data has no status or priority.";
  return (
    <Card title={sentenceCase(field)} description={`Open bugs, by ${field}`}>
      {bars.length ? (
        <BarList label={`Open bugs by ${field}`} bars={bars} colour="var(--chart-1)" />
      ) : (
        <p className={styles.blank}>{blank}</p>
      )}
    </Card>
  );
}
