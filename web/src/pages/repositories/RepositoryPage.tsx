import { FolderGit2, Unplug } from "lucide-react";
import { useState } from "react";
import { Navigate, useNavigate, useParams } from "react-router";

import { client, queryClient } from "@/api/client";
import { useSession } from "@/hooks";
import {
  Badge,
  Button,
  ButtonLink,
  Card,
  Empty,
  Loaded,
  Page,
  PageHeader,
  Row,
  SafeLink,
  Tabs,
  toast,
} from "@/kit";
import { ConfirmRequest } from "@/kit/RequestDialogs";

import { DocsAudit } from "./DocsAudit";
import { Events } from "./Events";
import { StatusBadges } from "./EventStatus";
import { OpenPulls } from "./OpenPulls";
import { Policies } from "./Policies";
import { pathOf, type Repository, shortName, useRepositories, WATCHED } from "./queries";

const BACK = { to: "/repositories", label: "Repositories" };

function Disconnect({ repository }: { repository: Repository }) {
  const navigate = useNavigate();
  const [asking, setAsking] = useState(false);
  const name = shortName(repository.url);

  async function disconnect() {
    await client.DELETE("/api/v1/repositories/{repository}", pathOf(repository));
    await navigate("/repositories", { flushSync: true });
    toast(`${name} is disconnected.`);
    // Only the list: its pull requests can no longer be asked for.
    await queryClient.invalidateQueries({ queryKey: ["whole", "/api/v1/repositories"] });
  }

  return (
    <>
      <Button icon={Unplug} onClick={() => setAsking(true)}>
        Disconnect
      </Button>
      {asking && (
        <ConfirmRequest
          title={`Disconnect ${name}?`}
          description="byleave stops watching it, and forgets its filters and webhook secret. Its open proposals, runs, jobs and standing approvals end; their history stays. Remove the webhook on the forge yourself."
          action="Disconnect"
          request={disconnect}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}

function Details({ repository, tab }: { repository: Repository; tab: string }) {
  const { can } = useSession();
  const { id, forge, url, key, events } = repository;
  const home = `/repositories/${id}`;
  const sections = [
    { name: "", label: "Pull requests", content: <OpenPulls repository={repository} /> },
    { name: "events", label: "Webhook and filters", content: <Events repository={repository} /> },
    { name: "policies", label: "Policies", content: <Policies repository={id} /> },
    { name: "docs", label: "Docs", content: <DocsAudit repository={repository} /> },
  ].filter(({ name }) => forge || name !== "events");
  const tabs = sections.map(({ name, label }) => ({
    to: name ? `${home}/${name}` : home,
    label,
    end: true,
  }));
  return (
    <>
      <PageHeader
        title={shortName(url)}
        back={BACK}
        description={
          <Row>
            <SafeLink href={url}>{key}</SafeLink>
            {forge ? <StatusBadges events={events} /> : <Badge tone="info">Sample</Badge>}
          </Row>
        }
        actions={forge && can("admin") && <Disconnect repository={repository} />}
      />
      <Tabs label="Repository" tabs={tabs} />
      {sections.find(({ name }) => name === tab)?.content ?? <Navigate to={home} replace />}
    </>
  );
}

function Missing() {
  return (
    <>
      <PageHeader title="Repository" back={BACK} />
      <Card>
        <Empty
          icon={FolderGit2}
          title="There is no such repository"
          action={<ButtonLink to="/repositories">See your repositories</ButtonLink>}
        >
          It was disconnected, or your access does not include it. An admin can tell you which.
        </Empty>
      </Card>
    </>
  );
}

export default function RepositoryPage() {
  const { id, tab = "" } = useParams();
  return (
    <Page>
      <Loaded query={useRepositories(WATCHED)}>
        {(all) => {
          const found = all.find((each) => each.id === id);
          return found ? <Details key={id} repository={found} tab={tab} /> : <Missing />;
        }}
      </Loaded>
    </Page>
  );
}
