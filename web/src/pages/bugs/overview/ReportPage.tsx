import { Printer } from "lucide-react";

import { api, type Schemas } from "@/api/client";
import { type BugFilter, bugsBehind } from "@/charts/addresses";
import RiskChart from "@/charts/RiskChart";
import TrendChart from "@/charts/TrendChart";
import { useUrlFilters } from "@/hooks";
import { Button, Card, formatNumber, Grid, Loaded, plural } from "@/kit";

import { describeBasis, Notes } from "../Basis";
import { BugLines } from "../BugLines";
import styles from "../bugs.module.css";
import { FilterBar } from "../FilterBar";
import { filterOf, NO_DATES, NO_SCOPE } from "../filters";
import { Frame } from "../Frame";
import { Ages, OpenShares } from "./Breakdowns";
import { Headline } from "./Headlines";
import { ReleaseVerdict } from "./ReleaseCard";
import { formatDays } from "./ResolveTimes";

type Summary = Schemas["Summary"];

const DEFAULTS = { ...NO_SCOPE, ...NO_DATES };

export default function ReportPage() {
  const [values, change] = useUrlFilters(DEFAULTS);
  const filter = filterOf(values, DEFAULTS);
  const query = api.useQuery("get", "/api/v1/bugs/report", { params: { query: filter } });
  return (
    <Frame
      title={query.data?.title ?? "Bug report"}
      description={query.data ? describeBasis(query.data.basis) : "\u00a0"}
      actions={
        <Button icon={Printer} disabled={!query.data} onClick={() => print()}>
          Print
        </Button>
      }
    >
      <FilterBar
        values={values}
        change={change}
        clear={Object.keys(filter).length ? () => change(DEFAULTS) : undefined}
      />
      <Loaded query={query}>{(report) => <Report report={report} filter={filter} />}</Loaded>
    </Frame>
  );
}

function Report({ report, filter }: { report: Schemas["BugReport"]; filter: BugFilter }) {
  const { metrics, trends, release, aging, reopened, basis } = report;
  // A report on a past period shows the bugs as they were at its end.
  const filed = { ...filter, as_of: filter.until === basis.as_of ? basis.as_of : null };
  const standing = { ...filed, since: null, until: null };
  const resolved = bugsBehind(filed, { state: "resolved" });
  return (
    <>
      <div className={styles.headlines}>
        <Headline label="Filed" value={metrics.total} to={bugsBehind(filed)} />
        <Headline
          label="Of those, open"
          value={metrics.open}
          lacking="No status in the data"
          to={bugsBehind(filed, { state: "open" })}
        />
        <Headline
          label="Resolved"
          value={metrics.resolved}
          lacking="No status in the data"
          to={resolved}
        />
        <Headline
          label="Median to resolve"
          value={metrics.median_days_to_resolve}
          to={resolved}
          format={formatDays}
          lacking="No dated resolutions"
        />
        <Headline
          label="90% resolved in"
          value={metrics.p90_days_to_resolve}
          to={resolved}
          format={formatDays}
          lacking="No dated resolutions"
        />
        <Headline
          label="Reopened"
          value={metrics.reopened}
          lacking="No change history"
          to={bugsBehind(filed, { reopened: true, sort: "reopens" })}
        />
      </div>
      {release && (
        <Card className={styles.long} title="Release risk" flush>
          <ReleaseVerdict risk={release} filter={standing} />
        </Card>
      )}
      <Card title="Created against resolved">
        <TrendChart trends={trends} filter={standing} />
      </Card>
      <Card title="Backlog">
        <TrendChart trends={trends} filter={standing} show="backlog" />
      </Card>
      <Grid min={290}>
        <Card title="Age" description="Open bugs, by the time since they were filed">
          <Ages aging={aging} filter={standing} />
        </Card>
        <OpenShares metrics={metrics} filter={filed} />
      </Grid>
      <Card
        className={styles.long}
        title="Component risk"
        description="Out of 100, the riskiest first"
      >
        <RiskChart risk={report.components} filter={standing} />
      </Card>
      <Listed
        title="Riskiest open bugs"
        bugs={report.riskiest?.results ?? []}
        total={report.riskiest?.total}
        remark={(bug) => `risk ${bug.risk === null ? "unknown" : formatNumber(bug.risk, 0)}`}
      />
      <Listed
        title={`Open for ${aging.days} days or more`}
        bugs={aging.results}
        total={aging.total}
        remark={(bug) => (bug.age_days === null ? "age unknown" : plural(bug.age_days, "day"))}
      />
      <Listed
        title="Reopened"
        bugs={reopened.results}
        total={reopened.listed}
        remark={(bug) => (bug.reopens ? `reopened ${plural(bug.reopens, "time")}` : "reopened")}
      />
      <Notes notes={[...basis.notes, `Open means that ${basis.open_means}.`]} />
    </>
  );
}

interface ListedProps {
  title: string;
  bugs: Summary[];
  total: number | null | undefined;
  remark: (bug: Summary) => string;
}

function Listed({ title, bugs, total, remark }: ListedProps) {
  if (!bugs.length) return null;
  const some =
    total && total > bugs.length ? `The first ${bugs.length} of ${formatNumber(total)}` : undefined;
  const describe = (bug: Summary) =>
    [bug.priority ?? bug.severity, bug.components.join(", "), remark(bug)]
      .filter(Boolean)
      .join(" · ");
  return (
    <Card title={title} description={some} className={styles.long} flush>
      <BugLines label={title} bugs={bugs} remark={describe} />
    </Card>
  );
}
