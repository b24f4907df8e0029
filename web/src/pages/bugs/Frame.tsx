import { Bug, Plus, Upload } from "lucide-react";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";

import { withQuery } from "@/charts/addresses";
import { useSession } from "@/hooks";
import { ButtonLink, Empty, Loaded, Page, PageHeader, Tabs } from "@/kit";
import { useTrackers } from "@/pages/repositories/queries";

import { filterOf, NO_SCOPE } from "./filters";

interface FrameProps {
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

/** What the overview, the list and the report share. Their tabs carry the filters along. */
export function Frame({ title = "Bugs", description, actions, children }: FrameProps) {
  const editor = useSession().can("engineer");
  const [params] = useSearchParams();
  const scope = filterOf(Object.fromEntries(params), NO_SCOPE);
  const trackers = useTrackers();
  const empty = trackers.data?.length === 0;
  return (
    <Page>
      <PageHeader
        title={title}
        description={empty ? undefined : description}
        actions={
          <>
            {!empty && actions}
            {editor && (
              <>
                <ButtonLink to="/bugs/import" icon={Upload}>
                  Import
                </ButtonLink>
                <ButtonLink to="/bugs/new" icon={Plus} variant="primary">
                  New bug
                </ButtonLink>
              </>
            )}
          </>
        }
      />
      <Tabs
        label="Bugs"
        tabs={[
          { to: withQuery("/bugs", scope), label: "Overview", end: true },
          { to: withQuery("/bugs/digest", scope), label: "This week" },
          { to: withQuery("/bugs/triage", scope), label: "Triage" },
          { to: withQuery("/bugs/list", scope), label: "List" },
          { to: withQuery("/bugs/report", scope), label: "Report" },
        ]}
      />
      <Loaded query={trackers}>{() => (empty ? <NoTracker editor={editor} /> : children)}</Loaded>
    </Page>
  );
}

function NoTracker({ editor }: { editor: boolean }) {
  const action = (
    <ButtonLink to="/bugs/import" variant="primary" icon={Upload}>
      Import an export
    </ButtonLink>
  );
  if (useSession().user.repositories)
    return (
      <Empty icon={Bug} title="No bugs in your repositories" action={editor && action}>
        You see only the trackers that belong to your repositories. An admin can add one to them,
        under Repositories.
      </Empty>
    );
  return (
    <Empty icon={Bug} title="No bugs yet" action={editor && action}>
      {editor
        ? "Import an export from Jira, GitHub or a spreadsheet, or connect a tracker under Repositories."
        : "Ask an engineer or an admin to import an export or connect a tracker."}
    </Empty>
  );
}
