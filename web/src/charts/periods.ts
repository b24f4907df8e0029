import type { Schemas } from "@/api/client";

type Point = Schemas["Point"];
export type Unit = Schemas["Trends"]["by"] | "quarter" | "year";

export interface Periods {
  by: Unit;
  points: Point[];
}

const MOST_MONTHS = { month: 36, quarter: 72 };

/** Joins a long run of months into quarters or years, whose bars are wide enough to click. */
export function widened({ by, points }: Periods): Periods {
  if (by !== "month" || points.length <= MOST_MONTHS.month) return { by, points };
  const quarters = points.length <= MOST_MONTHS.quarter;
  const groups = new Map<string, Point[]>();
  for (const point of points) {
    const [year = "", month] = point.period.split("-");
    const name = quarters ? `Q${Math.ceil(Number(month) / 3)} ${year}` : year;
    groups.set(name, [...(groups.get(name) ?? []), point]);
  }
  return {
    by: quarters ? "quarter" : "year",
    points: [...groups].map(([name, months]) => joined(name, months, quarters ? 3 : 12)),
  };
}

function joined(period: string, months: Point[], whole: number): Point {
  const [first, last] = [months[0]!, months.at(-1)!];
  const sum = (key: "created" | "resolved") =>
    last[key] === null ? null : months.reduce((total, month) => total + (month[key] ?? 0), 0);
  return {
    ...last,
    period,
    since: first.since,
    created: sum("created"),
    resolved: sum("resolved"),
    partial: months.length < whole || months.some((month) => month.partial),
  };
}
