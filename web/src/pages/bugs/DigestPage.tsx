import { Link } from "react-router";

import { api, type Schemas } from "@/api/client";
import { bugsBehind } from "@/charts/addresses";
import { BarList } from "@/charts/BarList";
import { useUrlFilters } from "@/hooks";
import { Card, Figure, formatDate, formatNumber, Grid, Loaded, Notice, Stack } from "@/kit";

import { describeBasis, Notes } from "./Basis";
import { BugLines } from "./BugLines";
import { filterOf, NO_SCOPE } from "./filters";
import { Frame } from "./Frame";

const known = (count: number | null) => (count === null ? "unknown" : formatNumber(count));

export default function DigestPage() {
  const [values] = useUrlFilters(NO_SCOPE);
  const filter = filterOf(values, NO_SCOPE);
  const digest = api.useQuery("get", "/api/v1/bugs/digest", { params: { query: filter } });
  const open = (where: string) => bugsBehind(filter, { state: "open", where: [where] });
  return (
    <Frame description={digest.data ? describeBasis(digest.data.basis) : "\u00a0"}>
      <Loaded query={digest}>
        {({ since, until, created, resolved, releases, spikes, basis, ...found }) => (
          <Stack>
            <p>
              {formatDate(since)} to {formatDate(until)}: {known(created)} created,{" "}
              {known(resolved)} resolved, {known(found.open)} open.
            </p>
            {spikes.map(({ period, series, count, usual }) => (
              <Notice key={period + series} tone="warning">
                Spike in {period}: {formatNumber(count)} {series}, where {formatNumber(usual)} is
                usual.
              </Notice>
            ))}
            <Grid min={420}>
              <Shortlist
                title="New and serious"
                found={found.new_serious}
                all={open(`rank<=2 and created>=${since}`)}
              />
              <Card
                title={`Blockers: ${known(found.blockers)}`}
                description={releases.length > 0 && "By release. One bug may block several."}
                aria-label="Blockers"
              >
                {!releases.length && <Nothing total={found.blockers} />}
                <BarList
                  label="Blockers by release"
                  colour="var(--chart-4)"
                  bars={releases.map(({ release, blockers }) => ({
                    name: release ?? "No release",
                    value: blockers,
                    text: <Figure value={blockers} />,
                    to: bugsBehind(filter, {
                      state: "open",
                      release: release ?? "(none)",
                      sort: "risk",
                    }),
                  }))}
                />
              </Card>
              <Shortlist title="Reopened" found={found.reopened} />
              <Shortlist
                title="Serious, and quiet for 30 days"
                found={found.quiet}
                all={open("rank<=2 and idle_days>=30")}
              />
            </Grid>
            <Notes notes={basis.notes} />
          </Stack>
        )}
      </Loaded>
    </Frame>
  );
}

function Nothing({ total }: { total: number | null }) {
  return <p className="muted">{total === null ? "The data cannot say." : "None."}</p>;
}

interface ShortlistProps {
  title: string;
  found: Schemas["Shortlist"];
  all?: string;
}

function Shortlist({ title, found: { total, bugs }, all }: ShortlistProps) {
  return (
    <Card
      flush={bugs.length > 0}
      title={`${title}: ${known(total)}`}
      aria-label={title}
      actions={all && (total ?? 0) > bugs.length && <Link to={all}>See all</Link>}
    >
      {!bugs.length && <Nothing total={total} />}
      <BugLines
        label={title}
        bugs={bugs}
        remark={(bug) => [bug.priority ?? bug.severity, bug.assignee].filter(Boolean).join(" · ")}
      />
    </Card>
  );
}
