import { type ComponentProps, type ReactNode, useId } from "react";

import type { Schemas } from "@/api/client";
import { Field, Input, Textarea } from "@/kit";

import { naturally, useFieldValues } from "../filters";
import styles from "./bug.module.css";

const SINGLE = { type: "Type", priority: "Priority", severity: "Severity", assignee: "Assignee" };
const LISTS = {
  components: "Components",
  labels: "Labels",
  affects_versions: "Affects versions",
  fix_versions: "Fix versions",
  sprints: "Sprints",
};
const SHORT = { ...SINGLE, ...LISTS };
const ON_A_FORGE = ["labels", "assignee"];

type Name = keyof typeof SHORT | "title" | "description" | "environment";

/** Only the fields that the user changed, so that a save leaves others' changes alone. */
export type Typed = Partial<Record<Name, string>>;

export function bodyOf(typed: Typed): Schemas["BugEdit"] {
  const listOf = (text: string) => text.split(",").map((one) => one.trim());
  return Object.fromEntries(
    Object.entries(typed).map(([name, text]) => [name, name in LISTS ? listOf(text) : text]),
  );
}

export function isForge(tracker: Schemas["TrackerStatus"] | undefined): boolean {
  return tracker?.kind === "github" || tracker?.kind === "gitea";
}

/** Free text, with the values that the tracker has as suggestions. */
export function Suggesting({
  options = [],
  ...input
}: { options?: string[] } & ComponentProps<"input">) {
  const id = useId();
  return (
    <>
      <Input list={id} autoComplete="off" {...input} />
      <datalist id={id}>
        {[...options].sort(naturally).map((one) => (
          <option key={one} value={one} />
        ))}
      </datalist>
    </>
  );
}

interface FieldsProps {
  typed: Typed;
  onChange: (typed: Typed) => void;
  titleHint?: ReactNode;
  /** Left out for a new bug. */
  bug?: Schemas["Detail"];
  tracker: Schemas["TrackerStatus"] | undefined;
}

export function Fields({ typed, onChange, bug, tracker, titleHint }: FieldsProps) {
  const known = useFieldValues(tracker?.kind === "local" ? null : tracker?.name).data;

  function control(name: Name) {
    const stored = [bug?.[name] ?? ""].flat().join(", ");
    return {
      value: typed[name] ?? stored,
      onChange({ target: { value } }: { target: { value: string } }) {
        const next = { ...typed, [name]: value };
        if (value === stored) delete next[name];
        onChange(next);
      },
    };
  }

  function isOffered(name: string): boolean {
    if (!tracker?.synced || name in typed) return true;
    return isForge(tracker) ? ON_A_FORGE.includes(name) : name !== "sprints";
  }

  return (
    <>
      <Field label="Title" hint={titleHint}>
        <Input required autoComplete="off" {...control("title")} />
      </Field>
      <Field label="Description">
        <Textarea
          placeholder="What happened, what you expected, and the steps that lead to it"
          {...control("description")}
        />
      </Field>
      <div className={styles.fields}>
        {(Object.keys(SHORT) as (keyof typeof SHORT)[]).filter(isOffered).map((name) => (
          <Field key={name} label={SHORT[name]}>
            <Suggesting
              options={known?.[name]}
              placeholder={name in LISTS ? "One, another" : undefined}
              {...control(name)}
            />
          </Field>
        ))}
      </div>
      {isOffered("environment") && (
        <Field label="Environment">
          <Textarea {...control("environment")} />
        </Field>
      )}
    </>
  );
}
