import { Table2 } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { Area, Bar, CartesianGrid, ComposedChart, XAxis, YAxis } from "recharts";

import type { Schemas } from "@/api/client";
import { Button, Figure, formatDate, formatNumber, Row, Stack, Table } from "@/kit";

import type { BugFilter } from "./addresses";
import styles from "./charts.module.css";
import { Legend } from "./Legend";
import { type Periods, widened } from "./periods";
import { addressOf, BACKLOG, CREATED, periodName, RESOLVED, type Series, SPRINT } from "./series";
import { Targets } from "./Targets";

interface TrendChartProps {
  trends: Schemas["Trends"];
  /** The filter that gave the answer. With it, each bar leads to its bugs. */
  filter?: BugFilter;
  show?: "flow" | "backlog";
  /** Shows many months as quarters or years. Spikes stay those of months. */
  widen?: boolean;
}

interface PartProps {
  trends: Periods;
  filter?: BugFilter;
  series: Series[];
}

const AXIS = { left: 44, bottom: 24, top: 8 };
const TICKS = {
  tickLine: false,
  axisLine: false,
  tick: { fill: "var(--text-muted)", fontSize: 11 },
};
const MOST_SPIKES = 3;

/** Created against resolved, or the backlog, as a chart or a table. */
export default function TrendChart({ trends, filter, show = "flow", widen }: TrendChartProps) {
  const [asTable, setAsTable] = useState(false);
  const isKnown = (one: Series) => trends.points.some((point) => point[one.key] != null);
  const wanted = show === "backlog" ? [BACKLOG] : [CREATED, RESOLVED];
  const series = (show === "flow" && !wanted.some(isKnown) ? SPRINT : wanted).filter(isKnown);
  if (!series.length) {
    const lacking =
      trends.by === "sprint" ? "sprints with dates" : "dates of creation or resolution";
    return <p className={styles.blank}>Unknown: the data lacks {lacking}.</p>;
  }
  const unknown = wanted.filter((one) => !isKnown(one));
  const shown = widen ? widened(trends) : trends;
  return (
    <Stack gap={2}>
      <Row between>
        <Legend
          entries={[
            ...series,
            ...unknown.map(({ label }) => ({
              label: `${label}: unknown`,
              colour: "var(--border)",
            })),
          ]}
        />
        <Button
          className="no-print"
          variant="ghost"
          size="small"
          icon={Table2}
          onClick={() => setAsTable(!asTable)}
        >
          {asTable ? "Show chart" : "Show table"}
        </Button>
      </Row>
      {asTable ? (
        <Counts trends={shown} filter={filter} series={series} />
      ) : (
        <Drawing trends={shown} filter={filter} series={series} />
      )}
      {show === "flow" && <Spikes trends={trends} />}
    </Stack>
  );
}

function Drawing({ trends, filter, series }: PartProps) {
  const data = trends.points.map((point) => ({
    ...point,
    name: periodName(point, trends.by, true),
  }));
  return (
    <div className={styles.plot}>
      <div className={styles.drawing} aria-hidden inert>
        <ComposedChart
          responsive
          className={styles.drawing}
          data={data}
          margin={{ top: AXIS.top, right: 0, bottom: 0, left: 0 }}
          barGap={data.length > 40 ? 0 : 2}
          barCategoryGap="18%"
          accessibilityLayer={false}
        >
          <CartesianGrid vertical={false} stroke="var(--border)" />
          <XAxis
            {...TICKS}
            dataKey="period"
            scale="band"
            height={AXIS.bottom}
            minTickGap={12}
            interval="equidistantPreserveStart"
            tickFormatter={(period) => data.find((one) => one.period === period)?.name ?? ""}
          />
          <YAxis
            {...TICKS}
            width={AXIS.left}
            allowDecimals={false}
            tickFormatter={(count: number) =>
              count.toLocaleString("en", { notation: "compact", maximumFractionDigits: 2 })
            }
          />
          {series.map(({ key, colour }) =>
            key === "backlog" ? (
              <Area
                key={key}
                dataKey={key}
                stroke={colour}
                strokeWidth={2}
                fill={colour}
                fillOpacity={0.14}
                dot={data.length <= 40 && { r: 2.5, fillOpacity: 1 }}
                isAnimationActive={false}
              />
            ) : (
              <Bar
                key={key}
                dataKey={key}
                fill={colour}
                radius={[2, 2, 0, 0]}
                isAnimationActive={false}
              />
            ),
          )}
        </ComposedChart>
      </div>
      <Targets trends={trends} series={series} filter={filter} style={AXIS} />
    </div>
  );
}

function Counts({ trends, filter, series }: PartProps) {
  const counts = series.map((one) => ({
    header: one.label,
    numeric: true,
    cell(point: Schemas["Point"]) {
      const address = addressOf(point, one, filter);
      const count = <Figure value={point[one.key]} />;
      return address ? <Link to={address}>{count}</Link> : count;
    },
  }));
  const name = (point: Schemas["Point"]) =>
    periodName(point, trends.by) + (point.partial ? " (in part)" : "");
  return (
    <div className={styles.counts}>
      <Table
        label={`${series.map((one) => one.label).join(" and ")}, by ${trends.by}`}
        phone="scroll"
        items={trends.points}
        keyOf={(point) => point.period}
        columns={[{ header: "Period", cell: name }, ...counts]}
      />
    </div>
  );
}

function Spikes({ trends: { spikes, points, by } }: TrendChartProps) {
  const largest = [...spikes].sort((a, b) => b.count - a.count).slice(0, MOST_SPIKES);
  return largest.map((spike) => {
    const point = points.find((one) => one.period === spike.period);
    return (
      <p key={spike.period + spike.series} className={styles.remark}>
        <strong>Spike, {point ? periodName(point, by) : spike.period}:</strong>{" "}
        {formatNumber(spike.count)} {spike.series}, against a usual {formatNumber(spike.usual)}
        {spike.mostly_on && `, mostly on ${formatDate(spike.mostly_on)}`}.
      </p>
    );
  });
}
