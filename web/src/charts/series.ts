import type { Schemas } from "@/api/client";

import { type BugFilter, bugsBehind } from "./addresses";
import type { Unit } from "./periods";

type Point = Schemas["Point"];

export interface Series {
  key: "created" | "resolved" | "backlog" | "in_sprint" | "still_open";
  label: string;
  colour: string;
}

export const CREATED: Series = { key: "created", label: "Created", colour: "var(--chart-1)" };
export const RESOLVED: Series = { key: "resolved", label: "Resolved", colour: "var(--chart-2)" };
export const BACKLOG: Series = { key: "backlog", label: "Backlog", colour: "var(--chart-3)" };
export const SPRINT: Series[] = [
  { key: "in_sprint", label: "In the sprint", colour: "var(--chart-1)" },
  { key: "still_open", label: "Still open", colour: "var(--chart-3)" },
];

/** Where a point's bugs are listed. Nowhere, if the count or the filter is unknown. */
export function addressOf(point: Point, { key }: Series, filter?: BugFilter): string | undefined {
  if (!filter || point[key] == null) return undefined;
  const undated = { ...filter, since: null, until: null };
  switch (key) {
    case "in_sprint":
      return bugsBehind(undated, { sprint: point.period });
    case "still_open":
      return bugsBehind(undated, { sprint: point.period, state: "open" });
    case "backlog":
      return bugsBehind(undated, { open_on: point.until });
    default:
      return bugsBehind(undated, { dated: key, since: point.since, until: point.until });
  }
}

export function periodName(point: Point, by: Unit, short = false): string {
  if ((by !== "week" && by !== "month") || !point.since) return point.period;
  const day = new Date(point.since);
  const format = (options: Intl.DateTimeFormatOptions) =>
    day.toLocaleDateString("en", { month: "short", timeZone: "UTC", ...options });
  if (by === "month") return format({ year: "numeric" });
  return short
    ? format({ day: "numeric" })
    : `Week of ${format({ day: "numeric", year: "numeric" })}`;
}
