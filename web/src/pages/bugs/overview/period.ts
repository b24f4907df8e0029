import type { Schemas } from "@/api/client";

export interface Period {
  since: string;
  until: string;
}

/** The days that a trend covers, for each kind of date that the data has. */
export function periodsOf(trends: Schemas["Trends"] | undefined) {
  function spanOf(key: "created" | "resolved"): Period | undefined {
    const known = trends?.points.filter((point) => point[key] !== null) ?? [];
    const days = known.flatMap((point) => [point.since, point.until]).sort();
    const [since, until] = [days[0], days.at(-1)];
    return since && until ? { since, until } : undefined;
  }
  return { created: spanOf("created"), resolved: spanOf("resolved") };
}
