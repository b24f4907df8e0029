import { SearchX } from "lucide-react";

import { api, type Schemas } from "@/api/client";
import type { BugFilter } from "@/charts/addresses";
import { widened } from "@/charts/periods";
import RiskChart from "@/charts/RiskChart";
import TrendChart from "@/charts/TrendChart";
import { useUrlFilters } from "@/hooks";
import { Button, Card, Empty, formatDate, formatNumber, Grid, Loaded, Notice, Select } from "@/kit";

import { describeBasis, Notes } from "../Basis";
import { FilterBar } from "../FilterBar";
import { filterOf, NO_DATES, NO_SCOPE } from "../filters";
import { Frame } from "../Frame";
import { Ages, OpenShares } from "./Breakdowns";
import { Headlines } from "./Headlines";
import { periodsOf } from "./period";
import { ReleaseCard } from "./ReleaseCard";
import { ResolveTimes } from "./ResolveTimes";

const SPANS = {
  "12-weeks": { label: "Last 12 weeks", by: "week", periods: 12 },
  "26-weeks": { label: "Last 26 weeks", by: "week", periods: 26 },
  "12-months": { label: "Last 12 months", by: "month", periods: 12 },
  "36-months": { label: "Last 3 years", by: "month", periods: 36 },
  "12-sprints": { label: "Last 12 sprints", by: "sprint", periods: 12 },
  all: { label: "All time", by: "month", periods: 1000 },
} as const;
const DEFAULTS = { ...NO_SCOPE, ...NO_DATES, span: "12-months", verdict: "" };
const COMPONENTS = 10;

export default function OverviewPage() {
  const [values, change] = useUrlFilters(DEFAULTS);
  const filter = filterOf(values, NO_SCOPE);
  const dates = filterOf(values, NO_DATES);
  const span =
    Object.entries(SPANS).find(([name]) => name === values.span)?.[1] ?? SPANS["12-months"];
  const stats = api.useQuery("get", "/api/v1/bugs/stats", { params: { query: filter } });
  const trends = api.useQuery("get", "/api/v1/bugs/trends", {
    params: {
      query: { ...filter, ...dates, by: span.by, periods: dates.since ? null : span.periods },
    },
  });
  const aging = api.useQuery("get", "/api/v1/bugs/aging", {
    params: { query: { ...filter, limit: 1 } },
  });
  const risk = api.useQuery("get", "/api/v1/bugs/risk/components", {
    params: { query: { ...filter, limit: COMPONENTS } },
  });
  const unit = trends.data ? widened(trends.data).by : span.by;
  const periods = periodsOf(trends.data);
  const period = periods.created ?? periods.resolved;
  const during = period && `${formatDate(period.since)} to ${formatDate(period.until)}`;
  const quiet = period && trends.data?.points.every((one) => !one.created && !one.resolved);
  const filtered = Object.keys({ ...filter, ...dates }).length > 0;

  return (
    <Frame description={stats.data ? describeBasis(stats.data.basis) : "\u00a0"}>
      <FilterBar
        values={values}
        change={(changes) => change({ ...changes, verdict: "" })}
        clear={filtered ? () => change(DEFAULTS) : undefined}
      >
        <Select
          aria-label="Period"
          value={dates.since ? "" : values.span}
          onChange={(event) => change({ span: event.target.value, ...NO_DATES })}
        >
          {dates.since && <option value="">These dates, by {unit}</option>}
          {Object.entries(SPANS).map(([name, { label }]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </Select>
      </FilterBar>
      <Loaded query={stats}>
        {(metrics) =>
          metrics.total === 0 ? (
            <NoneMatch filter={filter} everyType={() => change({ type: "all" })} />
          ) : (
            <>
              <Headlines filter={filter} metrics={metrics} aging={aging} trends={trends} />
              {quiet && values.span !== "all" && (
                <Quiet allTime={() => change({ span: "all", ...NO_DATES })} />
              )}
              <Grid min={400}>
                <Card title="Created against resolved" description={during}>
                  <Loaded query={trends}>
                    {(data) => <TrendChart trends={data} filter={filter} widen />}
                  </Loaded>
                </Card>
                <Card title="Backlog" description={`Open at the end of each ${unit}`}>
                  <Loaded query={trends}>
                    {(data) => <TrendChart trends={data} filter={filter} show="backlog" widen />}
                  </Loaded>
                </Card>
              </Grid>
              <Grid min={290}>
                <Card title="Age" description="Open bugs, by the time since they were filed">
                  <Loaded query={aging}>{(data) => <Ages aging={data} filter={filter} />}</Loaded>
                </Card>
                <OpenShares metrics={metrics} filter={filter} />
                <Card
                  title="Time to resolve"
                  description="The median, of bugs resolved in the period"
                >
                  <Loaded query={trends}>
                    {() => <ResolveTimes filter={filter} period={periods.resolved} />}
                  </Loaded>
                </Card>
              </Grid>
              <Grid min={400}>
                <Card title="Component risk" description={describeRisks(risk.data)}>
                  <Loaded query={risk}>
                    {(data) => <RiskChart risk={data} filter={filter} />}
                  </Loaded>
                </Card>
                <ReleaseCard
                  filter={filter}
                  chosen={values.verdict}
                  choose={(verdict) => change({ verdict })}
                />
              </Grid>
              <Notes
                notes={[stats, trends, aging, risk].flatMap(({ data }) => data?.basis.notes ?? [])}
              />
            </>
          )
        }
      </Loaded>
    </Frame>
  );
}

function describeRisks(risks: Schemas["ComponentRisks"] | undefined): string {
  if (!risks || risks.total <= COMPONENTS) return "Out of 100, the riskiest first";
  return `Out of 100, the riskiest ${COMPONENTS} of ${formatNumber(risks.total)}`;
}

function Quiet({ allTime }: { allTime: () => void }) {
  const action = (
    <Button size="small" onClick={allTime}>
      Show all time
    </Button>
  );
  return (
    <Notice tone="neutral" action={action}>
      No bug was created or resolved in this period.
    </Notice>
  );
}

function NoneMatch({ filter, everyType }: { filter: BugFilter; everyType: () => void }) {
  const narrowed = Object.keys(filter).some((name) => name !== "project");
  const action = filter.type !== "all" && <Button onClick={everyType}>Count every type</Button>;
  return (
    <Empty icon={SearchX} title={narrowed ? "No bug matches" : "No issue is a bug"} action={action}>
      {narrowed && "Clear a filter. "}
      {!filter.type && "Figures leave out tasks and features, unless you count every type."}
    </Empty>
  );
}
