import { client, invalidate, type Schemas } from "@/api/client";
import { type ForgeName, FORGES, SERVICES } from "@/api/services";
import { useSession } from "@/hooks";
import { useFields } from "@/hooks/useFields";
import { Checkbox, ErrorNotice, Field, Grid, Input, Notice, toast } from "@/kit";
import { FormDialog } from "@/kit/RequestDialogs";
import { useRepositories } from "@/pages/repositories/queries";

import { RoleField } from "./RoleField";
import styles from "./Settings.module.css";

const LOGIN = {
  pattern: String.raw`@?[A-Za-z0-9_.\-]+`,
  title: "Letters, digits, dots, dashes and underscores",
  autoComplete: "off",
};

/** Null stands for every repository. */
export type Reach = string[] | null;

export function ReachField({
  reach,
  onChange,
}: {
  reach: Reach;
  onChange: (reach: Reach) => void;
}) {
  const { data = [], error } = useRepositories();
  const keys = [...new Set([...data.map((each) => each.key), ...(reach ?? [])])];
  return (
    <fieldset className={styles.group}>
      <legend>Repositories</legend>
      <Checkbox
        label="All, including those added later"
        checked={reach === null}
        onChange={(event) => onChange(event.target.checked ? null : [])}
      />
      {reach && (
        <div className={styles.choices}>
          {keys.map((key) => (
            <Checkbox
              key={key}
              label={key}
              checked={reach.includes(key)}
              onChange={(event) =>
                onChange(
                  event.target.checked ? [...reach, key] : reach.filter((one) => one !== key),
                )
              }
            />
          ))}
        </div>
      )}
      {reach && (
        <p className={`muted ${styles.small}`}>
          {reach.length
            ? "They see only the bugs of trackers that belong to these."
            : "With none chosen, they reach no repository."}
        </p>
      )}
      <ErrorNotice error={error} />
    </fieldset>
  );
}

export function EditUser({ member, onClose }: { member: Schemas["Member"]; onClose: () => void }) {
  const { user } = useSession();
  const fields = useFields(
    `user.${member.id}`,
    {
      name: member.name,
      role: member.role,
      reach: member.repositories,
      ...(Object.fromEntries(FORGES.map((forge) => [forge, member.logins[forge] ?? ""])) as Record<
        ForgeName,
        string
      >),
    },
    member.version,
  );
  const { name, role, reach } = fields.values;
  const stepsDown = member.id === user.id && role !== "admin";

  async function save() {
    const linked = FORGES.filter((forge) => fields.values[forge]);
    const logins = Object.fromEntries(linked.map((forge) => [forge, fields.values[forge]]));
    const repositories = role === "admin" ? null : reach;
    await client
      .PATCH("/api/v1/users/{user}", {
        params: { path: { user: member.id } },
        body: { name, role, logins, repositories, version: fields.version },
      })
      .catch(async (error: unknown) => {
        await fields.afterFailure(error, () => invalidate("/api/v1/users"));
        throw error;
      });
    await (stepsDown ? invalidate("/api/v1/me") : invalidate("/api/v1/me", "/api/v1/users"));
    fields.clear();
    toast(`${member.email} is saved.`);
  }

  // A role that was chosen and then cancelled must not wait in the next edit.
  function close() {
    fields.clear();
    onClose();
  }

  return (
    <FormDialog
      title={`Edit ${member.email}`}
      description="Changes take effect at once."
      action="Save"
      request={save}
      onClose={close}
    >
      <Field label="Name">
        <Input autoComplete="off" {...fields.text("name")} />
      </Field>
      <RoleField {...fields.text("role")} />
      {stepsDown && (
        <Notice tone="warning">
          You give up the admin role. Only another admin can give it back.
        </Notice>
      )}
      {role !== "admin" && (
        <ReachField reach={reach} onChange={(next) => fields.set({ reach: next })} />
      )}
      <Grid min={160}>
        {FORGES.map((forge) => (
          <Field key={forge} label={`${SERVICES[forge].title} login`}>
            <Input {...LOGIN} {...fields.text(forge)} />
          </Field>
        ))}
      </Grid>
    </FormDialog>
  );
}
