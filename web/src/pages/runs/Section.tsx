import type { ReactNode } from "react";

import { Page, PageHeader, Tabs } from "@/kit";

const TABS = [
  { to: "/runs", label: "Runs", end: true },
  { to: "/runs/jobs", label: "Jobs" },
  { to: "/runs/spend", label: "Spend" },
  { to: "/runs/acceptance", label: "Acceptance" },
];

/** The heading and the tabs that the four overviews share. */
export function Section({ children }: { children: ReactNode }) {
  return (
    <Page>
      <PageHeader title="Runs" description="What byleave did, its cost, and what was kept." />
      <Tabs label="Runs" tabs={TABS} />
      {children}
    </Page>
  );
}
