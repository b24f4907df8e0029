import { Plus } from "lucide-react";
import { Outlet } from "react-router";

import { useSession } from "@/hooks";
import { ButtonLink, Page, PageHeader, type Tab, Tabs } from "@/kit";

export default function RepositoriesPage() {
  const isAdmin = useSession().can("admin");
  const tabs: Tab[] = [
    { to: "/repositories", label: "Repositories", end: true },
    { to: "/repositories/trackers", label: "Trackers" },
  ];
  if (isAdmin) tabs.push({ to: "/repositories/connections", label: "Connections" });
  return (
    <Page>
      <PageHeader
        title="Repositories"
        description="Where byleave reads pull requests and bugs."
        actions={
          isAdmin && (
            <ButtonLink to="/repositories/new" variant="primary" icon={Plus}>
              Add repository
            </ButtonLink>
          )
        }
      />
      <Tabs label="Repositories" tabs={tabs} />
      <Outlet />
    </Page>
  );
}
