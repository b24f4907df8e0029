import {
  Bar,
  BarChart,
  CartesianGrid,
  ReferenceLine,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";

import type { Schemas } from "@/api/client";
import { formatCost, formatDate, formatNumber, Notice, plural, Stack } from "@/kit";

const TICK = { fill: "var(--text-muted)", fontSize: 12 };
const TOOLTIP = {
  background: "var(--surface)",
  border: "1px solid var(--border)",
  borderRadius: "var(--radius)",
  fontSize: "var(--text-sm)",
};

const compact = (value: number) => value.toLocaleString("en", { notation: "compact" });
const shortDay = (day: string) =>
  new Date(day).toLocaleDateString("en", { month: "short", day: "numeric", timeZone: "UTC" });

interface Props {
  days: Schemas["SpentOnDay"][];
  measure: "cost" | "tokens";
  cap: number | null | undefined;
}

export function SpendChart({ days, measure, cap }: Props) {
  const isCost = measure === "cost";
  const unknown = isCost ? days.filter((day) => day.unpriced_calls).length : 0;
  const name = isCost ? (unknown ? "Known cost" : "Cost") : "Tokens";
  return (
    <Stack>
      {unknown > 0 && (
        <Notice tone="neutral">
          The full cost of {plural(unknown, "day")} is unknown. The bars leave out the calls that
          have no price.
        </Notice>
      )}
      <figure aria-label={`${name} by day`}>
        <ResponsiveContainer height={240}>
          <BarChart data={days} margin={{ top: 20, right: 4, bottom: 0, left: 0 }}>
            <CartesianGrid vertical={false} stroke="var(--border)" />
            <XAxis
              dataKey="day"
              tick={TICK}
              tickFormatter={shortDay}
              tickLine={false}
              stroke="var(--border-strong)"
              minTickGap={32}
            />
            <YAxis
              tick={TICK}
              tickFormatter={isCost ? formatCost : compact}
              tickLine={false}
              axisLine={false}
              width={52}
            />
            <Tooltip
              isAnimationActive={false}
              contentStyle={TOOLTIP}
              itemStyle={{ color: "var(--text)" }}
              cursor={{ fill: "var(--bg-hover)" }}
              labelFormatter={(day) => (typeof day === "string" ? formatDate(day) : day)}
              formatter={(value) => (isCost ? formatCost : formatNumber)(Number(value))}
            />
            <Bar
              dataKey={measure}
              name={name}
              fill="var(--chart-1)"
              radius={[3, 3, 0, 0]}
              maxBarSize={32}
              isAnimationActive={false}
            />
            {cap != null && (
              <ReferenceLine
                y={cap}
                ifOverflow="extendDomain"
                stroke="var(--danger)"
                strokeDasharray="4 4"
                label={{ ...TICK, value: "Daily cap", position: "insideBottomLeft" }}
              />
            )}
          </BarChart>
        </ResponsiveContainer>
      </figure>
    </Stack>
  );
}
