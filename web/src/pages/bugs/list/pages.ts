import { api } from "@/api/client";
import type { paths } from "@/api/schema";

export type Search = NonNullable<paths["/api/v1/bugs"]["get"]["parameters"]["query"]>;

export const PAGE_SIZE = 200;

/** Any page can be asked for, so that dragging the scroll bar loads only where it lands. */
export function pageOptions(search: Search, page: number) {
  const query = { ...search, offset: page * PAGE_SIZE, limit: PAGE_SIZE };
  return api.queryOptions("get", "/api/v1/bugs", { params: { query } });
}
