import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { api, client, dataOf } from "@/api/client";
import { messageOf } from "@/api/errors";
import { bugAddress } from "@/charts/addresses";
import { useDebounced, useDraft, useSession } from "@/hooks";
import {
  Button,
  Card,
  ErrorNotice,
  Field,
  Form,
  Page,
  PageHeader,
  plural,
  Row,
  Select,
  toast,
} from "@/kit";
import { shortName, useTrackers } from "@/pages/repositories/queries";

import styles from "../bugs.module.css";
import { EditorsOnly } from "../EditorsOnly";
import { reloadBugs } from "../filters";
import { bodyOf, Fields, type Typed } from "./Fields";
import { Matches } from "./Matches";
import { Proposed, SyncedNotice } from "./Proposed";

const LOCAL = "LOCAL";
const LIKELY = 0.15;

export default function NewBugPage() {
  return (
    <Page>
      <PageHeader title="New bug" back={{ to: "/bugs", label: "Bugs" }} />
      <EditorsOnly to="file a bug">
        <NewBug />
      </EditorsOnly>
    </Page>
  );
}

function NewBug() {
  const navigate = useNavigate();
  const [typed, setTyped, clear] = useDraft<Typed>("bugs.new", {});
  const [chosen, setHome] = useDraft("bugs.new.tracker", LOCAL);
  // An imported tracker takes no new bugs, since its next export may use any key.
  const trackers = useTrackers().data?.filter((one) => one.synced || one.kind === "local") ?? [];
  // A limited user's bugs go to a tracker of one of their repositories, which may be a new one.
  const reach = useSession().user.repositories;
  const locals = trackers.filter((one) => one.kind === "local");
  const bare = reach?.filter((key) => !locals.some((one) => one.repository === key));
  const homes = [
    ...new Set([...(bare ?? [LOCAL]), ...[...locals, ...trackers].map((one) => one.name)]),
  ];
  const home = homes.includes(chosen) ? chosen : (homes[0] ?? LOCAL);
  const isNew = bare?.includes(home);
  const tracker = trackers.find((one) => one.name === home);
  const duplicates = useDuplicates(typed);
  // On a phone the suggestions are below the form, out of sight.
  const found = duplicates.matches.length;
  const titleHint = found ? (
    <a href="#duplicates">{plural(found, "likely duplicate")}</a>
  ) : (
    "What goes wrong, in one line."
  );
  const create = api.useMutation("post", "/api/v1/bugs", {
    async onSuccess({ key }) {
      if (key) {
        toast(`Filed ${key}.`);
        await navigate(bugAddress(key));
      }
      clear();
      void reloadBugs();
    },
  });
  const submit = () =>
    create.mutate({
      body: {
        ...bodyOf(typed),
        title: typed.title ?? "",
        [isNew ? "repository" : "tracker"]: home,
      },
    });

  return (
    <div className={styles.columns}>
      <Card>
        <Form onSubmit={submit}>
          <Fields typed={typed} onChange={setTyped} tracker={tracker} titleHint={titleHint} />
          {homes.length > 1 && (
            <Field label="Tracker">
              <Select value={home} onChange={(event) => setHome(event.target.value)}>
                {homes.map((name) => (
                  <option key={name} value={name}>
                    {bare?.includes(name) ? `A new one for ${shortName(name)}` : name}
                  </option>
                ))}
              </Select>
            </Field>
          )}
          {create.data?.proposal ? (
            <Proposed outcome={create.data} />
          ) : (
            <SyncedNotice tracker={tracker} />
          )}
          <ErrorNotice error={create.error} />
          <Row>
            <Button type="submit" variant="primary" busy={create.isPending}>
              {tracker?.synced ? "Propose bug" : "File bug"}
            </Button>
            {!tracker?.synced && (
              <span className={styles.small}>
                It stays in byleave, in{" "}
                {isNew ? `a new tracker for ${shortName(home)}` : `the tracker ${home}`}.
              </span>
            )}
          </Row>
        </Form>
      </Card>
      <Duplicates {...duplicates} />
    </div>
  );
}

/** Reports that read like the draft, and what to say while there are none. */
function useDuplicates(typed: Typed) {
  const title = useDebounced(typed.title?.trim() ?? "", 300);
  const description = useDebounced(typed.description ?? "", 600);
  const { data, error } = useQuery({
    queryKey: ["post", "/api/v1/bugs/similar", title, description],
    queryFn: ({ signal }) =>
      dataOf(
        client.POST("/api/v1/bugs/similar", {
          params: { query: { limit: 5 } },
          body: { title, description },
          signal,
        }),
      ),
    enabled: !!title,
    placeholderData: keepPreviousData,
  });
  const matches = title ? (data?.results.filter((one) => one.score >= LIKELY) ?? []) : [];
  let blank = data ? "No report reads like this one." : "Looking…";
  if (error) blank = messageOf(error);
  if (!title) blank = "Reports that read alike show here as you type.";
  return { matches, blank };
}

function Duplicates({ matches, blank }: ReturnType<typeof useDuplicates>) {
  return (
    <Card
      id="duplicates"
      title="Likely duplicates"
      description="Your draft is kept if you open one"
      flush
      aria-live="polite"
    >
      {matches.length ? <Matches matches={matches} /> : <p className={styles.blank}>{blank}</p>}
    </Card>
  );
}
