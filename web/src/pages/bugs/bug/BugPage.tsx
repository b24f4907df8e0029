import { ArrowRightLeft, Pencil, SearchX } from "lucide-react";
import { useState } from "react";
import { useParams } from "react-router";

import { api, type Schemas } from "@/api/client";
import { statusOf } from "@/api/errors";
import { withQuery } from "@/charts/addresses";
import { useSession } from "@/hooks";
import {
  Button,
  ButtonLink,
  Card,
  Dialog,
  Empty,
  formatDate,
  Loaded,
  Page,
  PageHeader,
  Row,
  SafeLink,
  Stack,
  toast,
} from "@/kit";
import { useTrackers } from "@/pages/repositories/queries";

import { Status } from "../BugLines";
import styles from "../bugs.module.css";
import { reloadBugs } from "../filters";
import { Comments, History, Prose } from "./Activity";
import { CommentForm, EditForm, TransitionForm } from "./Changing";
import { Details, Risk } from "./Details";
import { isForge } from "./Fields";
import { LikelyFiles, Related } from "./Leads";
import { Proposed } from "./Proposed";

const BACK = { to: "/bugs/list", label: "All bugs" };

export default function BugPage() {
  const { key = "" } = useParams();
  const query = api.useQuery("get", "/api/v1/bugs/{key}", { params: { path: { key } } });
  return (
    <Page>
      {!query.data && <PageHeader title={key} back={BACK} />}
      {statusOf(query.error) === 404 ? (
        <Missing name={key} />
      ) : (
        <Loaded query={query}>{(bug) => <Bug key={bug.key} bug={bug} />}</Loaded>
      )}
    </Page>
  );
}

function Missing({ name }: { name: string }) {
  const search = (
    <ButtonLink to={withQuery("/bugs/list", { query: name })}>Search the bugs</ButtonLink>
  );
  return (
    <Empty icon={SearchX} title="There is no such bug" action={search}>
      Check the key. Its tracker may not be loaded yet, or your access may not include it.
    </Empty>
  );
}

function Bug({ bug }: { bug: Schemas["Detail"] }) {
  const editor = useSession().can("engineer");
  const tracker = useTrackers().data?.find((one) => one.name === bug.basis.trackers[0]);
  const history = api.useQuery("get", "/api/v1/bugs/{key}/history", {
    params: { path: { key: bug.key } },
  });
  const [dialog, setDialog] = useState<"edit" | "transition">();
  const [outcome, setOutcome] = useState<Schemas["BugChanged"]>();
  const close = () => setDialog(undefined);

  async function onDone(done: Schemas["BugChanged"]) {
    if (done.changed) await reloadBugs();
    close();
    setOutcome(done);
    if (done.proposal) scrollTo({ top: 0 });
    else toast(done.changed ? `Saved ${bug.key}.` : `${bug.key} was like that already.`);
  }

  const changing = { bug, tracker, onDone };
  const markdown = isForge(tracker);
  return (
    <>
      <PageHeader
        title={bug.title || bug.key}
        back={BACK}
        description={
          <Row>
            <Status bug={bug} />
            <SafeLink href={bug.url}>{bug.key}</SafeLink>
            <span>· As of {formatDate(bug.basis.as_of)}</span>
          </Row>
        }
        actions={
          editor && (
            <>
              <Button icon={Pencil} onClick={() => setDialog("edit")}>
                Edit
              </Button>
              <Button icon={ArrowRightLeft} onClick={() => setDialog("transition")}>
                Change status
              </Button>
            </>
          )
        }
      />
      <Proposed outcome={outcome} />
      <div className={styles.columns}>
        <Stack>
          <Card title="Description">
            {bug.description ? (
              <Prose text={bug.description} markdown={markdown} />
            ) : (
              <p className="muted">
                {tracker?.fields.includes("description") === false
                  ? "Unknown: the data has no descriptions."
                  : "It has no description."}
              </p>
            )}
          </Card>
          {bug.environment && (
            <Card title="Environment">
              <Prose text={bug.environment} />
            </Card>
          )}
          <LikelyFiles bug={bug} bound={tracker?.repository} />
          <Comments bug={bug} changes={history.data?.changes ?? []} markdown={markdown}>
            {editor && <CommentForm {...changing} />}
          </Comments>
          <Card title="History" flush>
            <Loaded query={history}>{(data) => <History history={data} />}</Loaded>
          </Card>
        </Stack>
        <Stack>
          <Details bug={bug} fields={tracker?.fields} />
          {bug.open && <Risk bug={bug} />}
          <Related bug={bug} />
        </Stack>
      </div>
      <Dialog open={dialog === "edit"} onClose={close} title={`Edit ${bug.key}`} wide>
        <EditForm {...changing} />
      </Dialog>
      <Dialog
        open={dialog === "transition"}
        onClose={close}
        title={`Change the status of ${bug.key}`}
      >
        <TransitionForm {...changing} />
      </Dialog>
    </>
  );
}
