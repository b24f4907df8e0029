import type { paths } from "@/api/schema";

/** The API's filter. The list page takes the same names in its address. */
export type BugFilter = NonNullable<paths["/api/v1/bugs/stats"]["get"]["parameters"]["query"]>;

export function withQuery(path: string, values: Record<string, string | null | undefined>): string {
  const given = Object.entries(values).filter((entry): entry is [string, string] => !!entry[1]);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

/** The list of what a figure counted. Figures cover bugs by default, and lists every type. */
export function bugsBehind(filter: BugFilter, more: BugFilter & { sort?: string } = {}): string {
  return withQuery("/bugs/list", { ...filter, type: filter.type || "bug", ...more });
}

export function bugAddress(key: string): string {
  return `/bugs/issue/${encodeURIComponent(key)}`;
}
