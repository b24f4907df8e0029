import { api, type Schemas } from "@/api/client";
import { useSession } from "@/hooks";
import {
  Badge,
  Card,
  type Column,
  Facts,
  formatNumber,
  formatSeconds,
  Grid,
  Loaded,
  Notice,
  plural,
  sentenceCase,
  Stat,
  Table,
  type Tone,
} from "@/kit";

type Check = Schemas["Check"];

const STATES: Record<Check["status"], [Tone, string]> = {
  ok: ["success", "OK"],
  off: ["neutral", "Off"],
  warning: ["warning", "Warning"],
  failed: ["danger", "Failed"],
};
const DATABASES = { sqlite: "SQLite", postgresql: "PostgreSQL" };

const COLUMNS: Column<Check>[] = [
  { header: "Check", cell: ({ name }) => <strong>{sentenceCase(name)}</strong> },
  {
    header: "State",
    cell: ({ status }) => <Badge tone={STATES[status][0]}>{STATES[status][1]}</Badge>,
  },
  { header: "Detail", cell: ({ message }) => message },
];

function Status({ status: { queue, checks, database } }: { status: Schemas["ServerStatus"] }) {
  const troubled = checks.filter(({ status }) => status === "warning" || status === "failed");
  return (
    <>
      {troubled.length ? (
        <Notice tone="warning">
          {plural(troubled.length, "check needs", "checks need")} attention.
        </Notice>
      ) : (
        <Notice tone="success">
          The server and its {DATABASES[database]} database answer, and no check fails.
        </Notice>
      )}
      <Grid min={150}>
        <Stat label="Queued jobs" value={queue.queued} to="/runs/jobs?state=queued" />
        <Stat label="Running jobs" value={queue.running} to="/runs/jobs?state=running" />
        <Stat label="Failed jobs" value={queue.failed} to="/runs/jobs?state=failed" />
        <Stat
          label="Longest wait"
          value={queue.longest_wait_seconds}
          format={(seconds) => (seconds ? formatSeconds(seconds) : "None")}
        />
      </Grid>
      <Card title="Checks" flush>
        <Table label="Checks" columns={COLUMNS} items={checks} keyOf={({ name }) => name} />
      </Card>
    </>
  );
}

function OperatorSettings({ facts }: { facts: Schemas["ServerFacts"] }) {
  const { version, url, models, limits, rate, upload_megabytes } = facts;
  return (
    <Facts
      facts={[
        ["Version", version],
        ["Address", url],
        ["Model", models.join(", then ") || "None. Only the checks run."],
        ["Steps in a run", `At most ${formatNumber(limits.steps)}`],
        ["Tokens in a run", `At most ${formatNumber(limits.tokens)}`],
        ["Model time in a run", `At most ${formatSeconds(limits.seconds)}`],
        [
          "Questions to a model",
          `At most ${formatNumber(rate.questions)} in ${formatSeconds(rate.window_seconds)}`,
        ],
        ["Size of an upload", `At most ${formatNumber(upload_megabytes)} MB`],
      ]}
    />
  );
}

export default function Health() {
  const isAdmin = useSession().can("admin");
  const status = api.useQuery("get", "/api/v1/status", undefined, {
    enabled: isAdmin,
    refetchInterval: 15_000,
  });
  const settings = api.useQuery("get", "/api/v1/settings");
  return (
    <>
      {isAdmin ? (
        <Loaded query={status}>{(data) => <Status status={data} />}</Loaded>
      ) : (
        <Notice tone="neutral">
          An admin also sees the job queue and the server's checks here.
        </Notice>
      )}
      <Card
        title="The operator's settings"
        description="Read-only. Whoever runs the server changes them, in its environment or config.toml."
      >
        <Loaded query={settings}>{(facts) => <OperatorSettings facts={facts} />}</Loaded>
      </Card>
    </>
  );
}
