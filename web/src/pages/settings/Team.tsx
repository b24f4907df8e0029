import { Link } from "react-router";

import { api, invalidate, type Schemas } from "@/api/client";
import { useSession } from "@/hooks";
import { useFields } from "@/hooks/useFields";
import {
  Card,
  Checkbox,
  ErrorNotice,
  Field,
  Form,
  formatCost,
  formatNumber,
  Grid,
  Input,
  Loaded,
  Notice,
  plural,
  Progress,
  Stack,
  toast,
} from "@/kit";
import { SaveChanges } from "@/kit/SaveChanges";

import { NoticeWebhook } from "./NoticeWebhook";
import styles from "./Settings.module.css";

const CAPS = [
  { name: "daily_spend", label: "Spend a day", period: "today", unit: "cost" },
  { name: "monthly_spend", label: "Spend a month", period: "this_month", unit: "cost" },
  { name: "daily_tokens", label: "Tokens a day", period: "today", unit: "tokens" },
  { name: "monthly_tokens", label: "Tokens a month", period: "this_month", unit: "tokens" },
] as const;

type Cap = (typeof CAPS)[number];

function usedOf({ period, unit }: Cap, spending: Schemas["Spending"]): string {
  const { cost, tokens, unpriced_calls: unpriced } = spending[period];
  const when = period.replace("_", " ");
  if (unit === "tokens") return `${formatNumber(tokens)} used ${when}`;
  const unknown = unpriced ? `, and ${plural(unpriced, "call")} of unknown price` : "";
  return `${formatCost(cost)} spent ${when}${unknown}`;
}

function Meter({ cap, team }: { cap: Cap; team: Schemas["Team"] }) {
  const most = team.rules[cap.name];
  if (most == null) return null;
  const share = most ? team.spending[cap.period][cap.unit] / most : 1;
  const tone = share >= 1 ? "danger" : share >= 0.8 ? "warning" : "accent";
  return <Progress label={`Share used of ${cap.label.toLowerCase()}`} value={share} tone={tone} />;
}

function Rules({ team }: { team: Schemas["Team"] }) {
  const isAdmin = useSession().can("admin");
  const { rules, spending } = team;
  const typed = CAPS.map(({ name }) => [name, String(rules[name] ?? "")]);
  const fields = useFields(
    "team-rules",
    {
      second_person: rules.second_person ?? false,
      ...(Object.fromEntries(typed) as Record<Cap["name"], string>),
    },
    team.version,
  );
  const save = api.useMutation("put", "/api/v1/team", {
    onError: (error) => fields.afterFailure(error, () => invalidate("/api/v1/team")),
    async onSuccess() {
      await invalidate("/api/v1/team");
      fields.clear();
      toast("The rules are saved.");
    },
  });

  function submit() {
    const changed: Schemas["Rules"] = { second_person: fields.values.second_person };
    for (const { name } of CAPS)
      changed[name] = fields.values[name] === "" ? null : Number(fields.values[name]);
    save.mutate({ body: { rules: changed, version: fields.version } });
  }

  return (
    <Card
      title="Team rules"
      description={`They hold for the whole organisation.${isAdmin ? "" : " An admin can change them."}`}
    >
      <Form onSubmit={submit}>
        <fieldset className={styles.group} disabled={!isAdmin}>
          <legend>Second person</legend>
          <Checkbox
            label="Overruling an error needs somebody other than the author"
            {...fields.tick("second_person")}
          />
          <p className={`muted ${styles.small}`}>
            An author then cannot drop, reword or mute an error on their own pull request, or reject
            its review. Nor can a user with no linked forge login.
          </p>
        </fieldset>
        <fieldset className={styles.group} disabled={!isAdmin}>
          <legend>Spend caps</legend>
          <Stack gap={3}>
            <p className={`muted ${styles.small}`}>
              Past a cap, runs and questions use no model and say so. Days and months are UTC's.{" "}
              <Link to="/runs/spend">See what was spent</Link>.
            </p>
            {spending.capped && <Notice tone="warning">{spending.capped}</Notice>}
            <Grid min={140}>
              {CAPS.map((cap) => (
                <Stack key={cap.name} gap={2}>
                  <Field label={cap.label} hint={usedOf(cap, spending)}>
                    <Input
                      type="number"
                      min={0}
                      step={cap.unit === "cost" ? "any" : 1}
                      placeholder="No cap"
                      {...fields.text(cap.name)}
                    />
                  </Field>
                  <Meter cap={cap} team={team} />
                </Stack>
              ))}
            </Grid>
          </Stack>
        </fieldset>
        <ErrorNotice error={save.error} />
        {isAdmin && <SaveChanges label="Save rules" fields={fields} busy={save.isPending} />}
      </Form>
    </Card>
  );
}

export default function Team() {
  return (
    <Loaded query={api.useQuery("get", "/api/v1/team")}>
      {(team) => (
        <>
          <Rules team={team} />
          <NoticeWebhook isSet={team.notifies} />
        </>
      )}
    </Loaded>
  );
}
