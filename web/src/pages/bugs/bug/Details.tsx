import { Fragment, type ReactNode } from "react";
import { Link } from "react-router";

import type { Schemas } from "@/api/client";
import { withQuery } from "@/charts/addresses";
import { FactorList, ScoreBar } from "@/charts/Factors";
import { Card, Facts, Figure, plural, Stack, Time } from "@/kit";

type Bug = Schemas["Detail"];

const NONE = <span className="muted">None</span>;

/** `fields` are those that the tracker's data has. An empty one is None, and any other Unknown. */
export function Details({ bug, fields }: { bug: Bug; fields: string[] | undefined }) {
  const lacking = (field: string) => (fields?.includes(field) ? NONE : null);

  function names(field: keyof Bug, value: string | null | string[], filter?: string): ReactNode {
    const all = [value ?? []].flat();
    if (!all.length) return lacking(field);
    return all.map((name, at) => (
      <Fragment key={name}>
        {at > 0 && ", "}
        {filter ? (
          <Link to={withQuery("/bugs/list", { project: bug.basis.trackers[0], [filter]: name })}>
            {name}
          </Link>
        ) : (
          name
        )}
      </Fragment>
    ));
  }

  const resolved: [string, ReactNode][] = [
    ["Resolved", <Time key="resolved" value={bug.resolved} as="date" />],
    ["Resolution", names("resolution", bug.resolution)],
  ];
  return (
    <Card title="Details">
      <Facts
        facts={[
          ["Type", names("type", bug.type)],
          ["Priority", names("priority", bug.priority)],
          ["Severity", names("severity", bug.severity)],
          ["Assignee", names("assignee", bug.assignee, "assignee")],
          ["Reporter", names("reporter", bug.reporter, "reporter")],
          ["Components", names("components", bug.components, "component")],
          ["Labels", names("labels", bug.labels, "label")],
          ["Affects", names("affects_versions", bug.affects_versions, "affects_version")],
          ["Fix in", names("fix_versions", bug.fix_versions, "fix_version")],
          ["Sprints", names("sprints", bug.sprints, "sprint")],
          ["Created", <Time key="created" value={bug.created} as="date" />],
          ["Updated", <Time key="updated" value={bug.updated} as="date" />],
          ...(bug.open === false ? resolved : []),
          [
            bug.open === false ? "Took" : "Age",
            bug.age_days === null ? null : plural(bug.age_days, "day"),
          ],
          ["Reopened", bug.reopens === 0 ? "Never" : bug.reopens && plural(bug.reopens, "time")],
        ]}
      />
    </Card>
  );
}

export function Risk({ bug }: { bug: Bug }) {
  return (
    <Card
      title="Risk"
      actions={
        <strong>
          <Figure value={bug.risk} format={(risk) => risk.toFixed()} unit="of 100" />
        </strong>
      }
    >
      <Stack gap={3}>
        <ScoreBar score={bug.risk} factors={bug.factors} />
        <FactorList factors={bug.factors} ofOne />
      </Stack>
    </Card>
  );
}
