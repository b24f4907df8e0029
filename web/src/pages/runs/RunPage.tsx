import { Link, useParams } from "react-router";

import { api, type Schemas } from "@/api/client";
import { hasEnded, useSession } from "@/hooks";
import {
  Card,
  formatCost,
  formatNumber,
  formatSeconds,
  Grid,
  Loaded,
  Notice,
  Page,
  PageHeader,
  plural,
  Row,
  sentenceCase,
  Stat,
  Time,
} from "@/kit";
import { StateBadge as ProposalState } from "@/pages/inbox/Badges";
import { kindOf as kindOfProposal } from "@/pages/inbox/proposals";

import { RunActions } from "./RunActions";
import styles from "./Runs.module.css";
import { StateBadge } from "./StateBadge";
import { Timeline } from "./Timeline";
import { usePace } from "./usePace";
import { useRunTitles } from "./useRunTitles";
import { type Job, kindOf, tokensOf } from "./wording";

type Details = Schemas["RunDetails"];

/** What the results of the several kinds of run have in common. */
interface Result {
  report?: Result;
  summary?: string;
  failures?: (string | Schemas["Failure"])[];
}

const BACK = { to: "/runs", label: "Runs" };

export default function RunPage() {
  const run = useParams().id ?? "";
  const query = api.useQuery(
    "get",
    "/api/v1/runs/{run}",
    { params: { path: { run } } },
    { staleTime: 0 },
  );
  const jobs = api.useQuery(
    "get",
    "/api/v1/jobs",
    { params: { query: { run: query.data?.id, limit: 1 } } },
    { enabled: Boolean(query.data), staleTime: 0 },
  );
  const job = jobs.data?.items[0];
  const busy = Boolean(query.data && !query.data.ended_at) || Boolean(job && !hasEnded(job));
  usePace((options) => query.data && [query.refetch(options), jobs.refetch(options)], busy);
  return (
    <Page>
      {!query.data && <PageHeader title="Run" back={BACK} />}
      <Loaded query={query}>{(data) => <Run key={data.id} run={data} job={job} />}</Loaded>
    </Page>
  );
}

function Run({ run, job }: { run: Details; job: Job | undefined }) {
  const { calls = 0, input_tokens: read = 0, output_tokens: written = 0, cost } = run.usage;
  const tools = run.steps.filter((step) => step.kind === "tool").length;
  const titleOf = useRunTitles();
  const tokens = tokensOf(run.usage);
  const split = tokens
    ? `${formatNumber(read)} in, ${formatNumber(written)} out`
    : "The server gave no count";
  const priced = cost === null ? "A price or a count is missing" : "At the configured prices";
  return (
    <>
      <PageHeader
        title={titleOf(run)}
        back={BACK}
        description={
          <Row className={styles.about}>
            <StateBadge state={run.state} />
            <span>
              {[kindOf(run), run.repository, run.actor].filter(Boolean).join(" · ")} ·{" "}
              <Time value={run.created_at} as="moment" /> · <span className="mono">{run.id}</span>
            </span>
          </Row>
        }
        actions={<RunActions run={run} job={job} />}
      />
      <Trouble run={run} job={job} />
      <Grid min={150} gap={3}>
        <Stat
          label="Time at work"
          value={run.seconds}
          format={formatSeconds}
          hint="Without its pauses"
        />
        <Stat
          label="Steps"
          value={run.steps.length}
          hint={`${plural(calls, "model call")}, ${plural(tools, "tool call")}`}
        />
        <Stat label="Tokens" value={tokens} hint={calls ? split : "No model was used"} />
        <Stat
          label="Cost"
          value={cost}
          format={formatCost}
          hint={calls ? priced : "No model was used"}
        />
      </Grid>
      <Timeline run={run} />
      <Proposals run={run} />
    </>
  );
}

function resultOf(run: Details): Result {
  const result = (run.result ?? {}) as Result;
  return result.report ?? result;
}

/** A review names the check and the file, and a docs draft gives a sentence. */
function inWords(failure: string | Schemas["Failure"]): string {
  if (typeof failure === "string") return failure;
  return `${failure.path ?? sentenceCase(failure.check)}: ${failure.reason}`;
}

function Trouble({ run, job }: { run: Details; job: Job | undefined }) {
  const { can } = useSession();
  const cause = run.error ?? job?.error;
  const failures = new Set(resultOf(run).failures?.map(inWords));
  if (run.state === "failed")
    return (
      <Notice tone="danger" title="This run failed">
        {cause ?? "It recorded no cause; the server’s log may have one."}
      </Notice>
    );
  if (run.state === "interrupted")
    return (
      <Notice tone="warning" title="This run was interrupted">
        <p>{cause ?? "Its process stopped."}</p>
        <p>
          {can("engineer") ? "A retry goes" : "An engineer can retry it, which goes"} on from here,
          and repeats no finished call.
        </p>
      </Notice>
    );
  if (run.state === "incomplete")
    return (
      <Notice tone="warning" title="This run did not do all of its work">
        {(failures.size ? [...failures] : [cause ?? "Its steps say what is missing."]).map(
          (failure) => (
            <p key={failure}>{failure}</p>
          ),
        )}
      </Notice>
    );
  const said = [run.error, run.note].filter(Boolean).join(" ");
  if (said) return <Notice tone="accent">{said}</Notice>;
  return job?.state === "failed" ? (
    <Notice tone="danger" title="Its job failed">
      {job.error}
    </Notice>
  ) : null;
}

function Proposals({ run }: { run: Details }) {
  const query = api.useQuery("get", "/api/v1/proposals", {
    params: { query: { run: run.id, state: "all" } },
  });
  return (
    <Card flush title="Proposals" description={resultOf(run).summary}>
      <Loaded query={query}>
        {({ items }) =>
          items.length ? (
            <ul className={styles.list}>
              {items.map((proposal) => (
                <li key={proposal.id} className={styles.job}>
                  <div className={styles.what}>
                    <Link to={`/inbox/${proposal.id}`}>{proposal.title}</Link>
                    <span className="muted">
                      {kindOfProposal(proposal).name} · {proposal.target}
                    </span>
                  </div>
                  <ProposalState state={proposal.state} />
                </li>
              ))}
            </ul>
          ) : (
            <p className={styles.none}>
              {run.ended_at ? "This run proposed nothing." : "Nothing is proposed yet."}
            </p>
          )
        }
      </Loaded>
    </Card>
  );
}
