import { Fragment } from "react";

import { api, invalidate, type Schemas } from "@/api/client";
import { useSession } from "@/hooks";
import { useFields } from "@/hooks/useFields";
import { Card, Checkbox, ErrorNotice, Field, Form, Stack, Textarea, toast } from "@/kit";
import { SaveChanges } from "@/kit/SaveChanges";

import { pathOf, type Repository } from "./queries";
import styles from "./Repositories.module.css";

const SWITCHES = [
  ["review", "Review each new or pushed pull request"],
  ["docs", "Check its docs, and draft what is missing"],
  ["drafts", "Include drafts"],
  ["bots", "Include pull requests by bots"],
  ["backlog", "Include those that were open before the repository was added"],
] as const;

const LISTS = [
  ["labels", "labels"],
  ["authors", "authors"],
  ["branches", "target branches"],
  ["paths", "paths"],
] as const;

type Filters = Schemas["Filters"];
type Listed = (typeof LISTS)[number][0];
type Values = Record<(typeof SWITCHES)[number][0], boolean> &
  Record<Listed | `skip_${Listed}`, string>;

/** One name to a line, since a label or a path may hold a comma or a space. */
function toValues(filters: Filters): Values {
  const entries = Object.entries(filters).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.join("\n") : value,
  ]);
  return Object.fromEntries(entries) as Values;
}

function toFilters(values: Values): Filters {
  const lines = (text: string) => text.split("\n").flatMap((line) => line.trim() || []);
  const entries = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "string" ? lines(value) : value,
  ]);
  return Object.fromEntries(entries) as Filters;
}

export function EventFilters({ repository }: { repository: Repository }) {
  const isAdmin = useSession().can("admin");
  const fields = useFields(
    `filters.${repository.id}`,
    toValues(repository.filters),
    repository.version,
  );
  const save = api.useMutation("put", "/api/v1/repositories/{repository}", {
    onError: (error) => fields.afterFailure(error, () => invalidate("/api/v1/repositories")),
    async onSuccess() {
      await invalidate("/api/v1/repositories");
      fields.clear();
      toast("The filters are saved.");
    },
  });
  const submit = () =>
    save.mutate({
      ...pathOf(repository),
      body: { filters: toFilters(fields.values), version: fields.version },
    });
  return (
    <Card
      title="Filters"
      description={`Which pull requests start a run by themselves.${isAdmin ? "" : " An admin can change them."}`}
    >
      <Form onSubmit={submit}>
        <fieldset className={styles.fields} disabled={!isAdmin}>
          <Stack gap={1}>
            {SWITCHES.map(([name, label]) => (
              <Checkbox key={name} label={label} {...fields.tick(name)} />
            ))}
          </Stack>
          <div className={styles.pairs}>
            {LISTS.map(([name, label]) => (
              <Fragment key={name}>
                <Field label={`Only these ${label}`}>
                  <Textarea rows={1} placeholder="Any" {...fields.text(name)} />
                </Field>
                <Field label={`Skip these ${label}`}>
                  <Textarea rows={1} placeholder="None" {...fields.text(`skip_${name}`)} />
                </Field>
              </Fragment>
            ))}
          </div>
        </fieldset>
        <p className={`muted ${styles.small}`}>
          One to a line. Names may use <code>*</code> and <code>?</code>, and paths are as in{" "}
          <code>.gitignore</code>. A comment that begins with <code>/byleave review</code> starts a
          review whatever the filters say.
        </p>
        <ErrorNotice error={save.error} />
        {isAdmin && <SaveChanges label="Save filters" fields={fields} busy={save.isPending} />}
      </Form>
    </Card>
  );
}
