import { Coins } from "lucide-react";

import { api, type Schemas } from "@/api/client";
import { useSession, useUrlFilters } from "@/hooks";
import {
  ButtonLink,
  Card,
  Empty,
  Figure,
  formatCost,
  formatDate,
  formatNumber,
  Grid,
  Loaded,
  Notice,
  plural,
  Progress,
  Row,
  Stack,
  Table,
  Unknown,
} from "@/kit";
import { useIsSample } from "@/pages/repositories/queries";

import { Filter } from "./Filters";
import styles from "./Runs.module.css";
import { Section } from "./Section";
import { SpendChart } from "./SpendChart";

type Spent = Schemas["Spent"];
type Day = Schemas["SpentOnDay"];

const PERIODS = { 7: "Last 7 days", 30: "Last 30 days", 90: "Last 90 days", 365: "Last 365 days" };
const MEASURES = { tokens: "Tokens", cost: "Cost" };
const REFRESH = { refetchInterval: 30_000 };

export default function SpendPage() {
  const [filters, change] = useUrlFilters({ days: "30", show: "tokens" });
  const team = api.useQuery("get", "/api/v1/team", {}, REFRESH);
  const daily = api.useQuery(
    "get",
    "/api/v1/team/spending",
    { params: { query: { days: Number(filters.days) } } },
    REFRESH,
  );
  const measure = filters.show === "cost" ? "cost" : "tokens";
  const rules = team.data?.rules;
  const used = daily.data?.items.filter((day) => day.tokens || day.unpriced_calls).reverse() ?? [];
  const { can } = useSession();

  return (
    <Section>
      <Loaded query={team}>
        {({ spending, rules }) => (
          <>
            {spending.capped && (
              <Notice tone="warning" title="Runs use no model now">
                {spending.capped}
              </Notice>
            )}
            <Grid>
              <Period
                title="Today"
                spent={spending.today}
                money={rules.daily_spend}
                tokens={rules.daily_tokens}
              />
              <Period
                title="This month"
                spent={spending.this_month}
                money={rules.monthly_spend}
                tokens={rules.monthly_tokens}
              />
            </Grid>
          </>
        )}
      </Loaded>
      <Card
        title="By day"
        description="Days are in UTC. Cost is in the currency of the configured prices."
        actions={
          <>
            <Filter
              label="Measure"
              options={MEASURES}
              value={measure}
              onChange={(show) => change({ show })}
            />
            <Filter
              label="Period"
              options={PERIODS}
              value={filters.days}
              onChange={(days) => change({ days })}
            />
          </>
        }
      >
        <Loaded query={daily}>
          {({ items }) =>
            used.length ? (
              <SpendChart
                days={items}
                measure={measure}
                cap={measure === "cost" ? rules?.daily_spend : rules?.daily_tokens}
              />
            ) : (
              <NothingSpent />
            )
          }
        </Loaded>
      </Card>
      {used.length > 0 && <Days days={used} />}
      {can("admin") && (
        <Row>
          <ButtonLink to="/settings/team">Change the caps</ButtonLink>
        </Row>
      )}
    </Section>
  );
}

function NothingSpent() {
  return useIsSample() ? (
    <Empty icon={Coins} title="The sample uses no model">
      All of its reviews, drafts and answers came from checks and rules, which cost nothing. In an
      organisation of your own, with <code>BYLEAVE_MODEL</code> set on the server, each day’s tokens
      and cost show here.
    </Empty>
  ) : (
    <Empty icon={Coins} title="No model was used in this period">
      Checks and rules cost nothing. With <code>BYLEAVE_MODEL</code> set on the server, its tokens
      and cost show here.
    </Empty>
  );
}

/** Calls with no price make the sum a lower bound. */
function SpentCost({ spent }: { spent: Spent }) {
  if (!spent.unpriced_calls) return <Figure value={spent.cost} format={formatCost} />;
  return (
    <span>
      <Unknown />
      {spent.cost > 0 && <span className="muted">, at least {formatCost(spent.cost)}</span>}
    </span>
  );
}

interface PeriodProps {
  title: string;
  spent: Spent;
  money: number | null | undefined;
  tokens: number | null | undefined;
}

function Period({ title, spent, money, tokens }: PeriodProps) {
  const unpriced = spent.unpriced_calls > 0;
  return (
    <Card title={title} aria-label={title}>
      <Stack>
        <div className={styles.cap}>
          <Row between>
            <span>Tokens</span>
            <span>
              <strong>{formatNumber(spent.tokens)}</strong>
              <span className="muted">
                {tokens == null ? " · no cap" : ` of ${formatNumber(tokens)}`}
              </span>
            </span>
          </Row>
          <Share label={`${title}: tokens against the cap`} used={spent.tokens} cap={tokens} />
        </div>
        <div className={styles.cap}>
          <Row between>
            <span>Cost</span>
            <span>
              <strong>
                <SpentCost spent={spent} />
              </strong>
              <span className="muted">
                {money == null ? " · no cap" : ` of ${formatCost(money)}`}
              </span>
            </span>
          </Row>
          {unpriced ? (
            <span className="muted">
              No price is known for {plural(spent.unpriced_calls, "call")}; set <code>prices</code>{" "}
              in config.toml.
            </span>
          ) : (
            <Share label={`${title}: cost against the cap`} used={spent.cost} cap={money} />
          )}
        </div>
      </Stack>
    </Card>
  );
}

function Share({
  label,
  used,
  cap,
}: {
  label: string;
  used: number;
  cap: number | null | undefined;
}) {
  if (cap == null) return null;
  const share = cap ? used / cap : 1;
  return (
    <Progress
      label={label}
      value={share}
      tone={share >= 1 ? "danger" : share >= 0.8 ? "warning" : "accent"}
    />
  );
}

function Days({ days }: { days: Day[] }) {
  return (
    <Card flush>
      <Table
        label="Days with a model"
        items={days}
        keyOf={(day) => day.day}
        columns={[
          { header: "Day", cell: (day) => formatDate(day.day) },
          { header: "Tokens", numeric: true, cell: (day) => formatNumber(day.tokens) },
          { header: "Cost", numeric: true, cell: (day) => <SpentCost spent={day} /> },
          {
            header: "Unpriced calls",
            numeric: true,
            cell: (day) => formatNumber(day.unpriced_calls),
          },
        ]}
      />
    </Card>
  );
}
