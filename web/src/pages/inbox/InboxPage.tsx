import { CircleCheck, History, ListFilter } from "lucide-react";
import { useLocation, useNavigate } from "react-router";

import { api } from "@/api/client";
import { useHotkeys, useSession } from "@/hooks";
import {
  Button,
  ButtonLink,
  Checkbox,
  Empty,
  Loaded,
  LoadMore,
  Page,
  PageHeader,
  Select,
  Tabs,
} from "@/kit";

import { GroupCard } from "./GroupCard";
import styles from "./Inbox.module.css";
import { shortName } from "./proposals";
import { type Shortcut, Shortcuts, step } from "./Shortcuts";
import { useInbox, useInboxFilters } from "./useInbox";

const SHORTCUTS: Shortcut[] = [
  [["j", "k"], "Next or previous card"],
  [["Enter"], "Open it"],
  [["m"], "Only mine, or everyone's"],
  [["t"], "Open or decided"],
];

export default function InboxPage() {
  const [filters, change] = useInboxFilters();
  const decided = filters.state === "decided";
  const { query, entries, groups } = useInbox(decided ? "decided" : "open");
  const { search } = useLocation();
  const navigate = useNavigate();

  // The command line can propose for a repository that was never connected.
  const connected = api.useQuery("get", "/api/v1/repositories", {
    params: { query: { limit: 200 } },
  }).data?.items;
  const known = [
    ...(connected ?? []).map((one) => one.key),
    ...entries.map((entry) => entry.repository ?? ""),
    filters.repository,
  ];
  const repositories = [...new Set(known)].filter(Boolean).sort();

  function tab(toDecided: boolean) {
    const params = new URLSearchParams(search);
    if (toDecided) params.set("state", "decided");
    else params.delete("state");
    return { search: params.toString() };
  }

  const toggleMine = () => change({ mine: filters.mine ? "" : "1" });
  useHotkeys({
    j: () => step(1),
    k: () => step(-1),
    m: toggleMine,
    t: () => void navigate(tab(!decided)),
  });

  return (
    <Page width="narrow">
      <PageHeader
        title="Inbox"
        description="Nothing here is sent until someone approves it."
        actions={<Shortcuts shortcuts={SHORTCUTS} />}
      />
      <div className={styles.toolbar}>
        <Tabs
          label="State"
          tabs={[
            { to: tab(false), label: "Open", current: !decided },
            { to: tab(true), label: "Decided", current: decided },
          ]}
        />
        <div className={styles.filters}>
          <Checkbox label="Mine" checked={filters.mine !== ""} onChange={toggleMine} />
          <Select
            aria-label="Repository"
            value={filters.repository}
            onChange={(event) => change({ repository: event.target.value })}
          >
            <option value="">All repositories</option>
            {repositories.map((key) => (
              <option key={key} value={key}>
                {shortName(key)}
              </option>
            ))}
          </Select>
        </div>
      </div>
      <Loaded query={query}>
        {() =>
          groups.length ? (
            <ul className={styles.cards} aria-label="Proposals" aria-busy={query.isPlaceholderData}>
              {groups.map((group) => (
                <GroupCard key={group.key} group={group} />
              ))}
            </ul>
          ) : (
            <Nothing unconnected={connected?.length === 0} />
          )
        }
      </Loaded>
      <LoadMore query={query} />
    </Page>
  );
}

function Nothing({ unconnected }: { unconnected: boolean }) {
  const [{ state, mine, repository }, change] = useInboxFilters();
  const { can } = useSession();
  if (mine || repository) {
    const clear = (
      <Button onClick={() => change({ mine: "", repository: "" })}>Clear filters</Button>
    );
    return (
      <Empty icon={ListFilter} title="Nothing matches" action={clear}>
        {mine
          ? "Yours are those that you asked for, or whose change you wrote or own. An admin can link your forge login, so that byleave knows which those are."
          : "That repository has no such proposals."}
      </Empty>
    );
  }
  if (state === "decided") {
    return (
      <Empty icon={History} title="Nothing is decided yet">
        What is published, rejected or superseded is kept here.
      </Empty>
    );
  }
  if (unconnected) {
    const connect = can("admin") && (
      <ButtonLink variant="primary" to="/repositories">
        Connect a repository
      </ButtonLink>
    );
    return (
      <Empty title="No repository is connected" action={connect}>
        Reviews, docs patches and bug updates will wait here for a decision.
        {!can("admin") && " Ask an admin to connect one."}
      </Empty>
    );
  }
  return (
    <Empty icon={CircleCheck} tone="success" title="Nothing is waiting">
      New proposals appear here as pull requests are opened and pushed to.
    </Empty>
  );
}
