import { useEffect, useRef } from "react";
import { Outlet, useLocation } from "react-router";

import { type Role, useSession } from "@/hooks";
import { Page, PageHeader, Tabs } from "@/kit";

const SECTIONS: [path: string, label: string, least: Role][] = [
  ["account", "Account", "viewer"],
  ["users", "Users", "admin"],
  ["tokens", "API tokens", "viewer"],
  ["approvals", "Approvals and mutes", "viewer"],
  ["team", "Team rules", "viewer"],
  ["registry", "Agents and tools", "viewer"],
  ["audit", "Audit log", "admin"],
  ["health", "Health", "viewer"],
];

export default function SettingsPage() {
  const { user, can } = useSession();
  const { pathname } = useLocation();
  const strip = useRef<HTMLDivElement>(null);
  // On a phone, most tabs are off the screen.
  useEffect(() => {
    const current = strip.current?.querySelector("[aria-current]");
    current?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [pathname]);
  const tabs = SECTIONS.filter(([, , least]) => can(least)).map(([path, label]) => ({
    to: `/settings/${path}`,
    label,
  }));
  return (
    <Page>
      <PageHeader title="Settings" description={`For you, and the organisation “${user.org}”.`} />
      <div ref={strip}>
        <Tabs label="Settings" tabs={tabs} />
      </div>
      <Outlet />
    </Page>
  );
}
