import { api, invalidate } from "@/api/client";
import type { BugFilter } from "@/charts/addresses";

/** The fields that have a picker, each with its label and the API's lists of its values. */
export const PICKERS = {
  project: ["Tracker", []],
  component: ["Component", ["components"]],
  release: ["Release", ["fix_versions", "affects_versions"]],
  fix_version: ["Fix version", ["fix_versions"]],
  affects_version: ["Affects version", ["affects_versions"]],
  priority: ["Priority", ["priority"]],
  severity: ["Severity", ["severity"]],
  status: ["Status", ["status"]],
  resolution: ["Resolution", ["resolution"]],
  assignee: ["Assignee", ["assignee"]],
  reporter: ["Reporter", ["reporter"]],
  label: ["Label", ["labels"]],
  sprint: ["Sprint", ["sprints"]],
  type: ["Type", ["type"]],
} as const;

export type PickerName = keyof typeof PICKERS;

/** What the overview, the list and the report have in common. */
export const NO_SCOPE = {
  project: "",
  component: "",
  release: "",
  fix_version: "",
  affects_version: "",
  priority: "",
  severity: "",
  assignee: "",
  reporter: "",
  label: "",
  sprint: "",
  type: "",
} satisfies Partial<Record<PickerName, string>>;

export const NO_DATES = { since: "", until: "" };

/** The values of `names` that are set, as the API takes them. */
export function filterOf(values: Record<string, string>, names: object): BugFilter {
  return Object.fromEntries(
    Object.entries(values).filter(([name, value]) => value && name in names),
  );
}

export const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** Every value that each field has, in one tracker or in all. */
export function useFieldValues(project?: string | null) {
  return api.useQuery("get", "/api/v1/bugs/filters", {
    params: { query: { project: project || undefined } },
  });
}

export function reloadBugs(): Promise<void> {
  return invalidate("/api/v1/bugs", "/api/v1/trackers");
}
