import { api } from "@/api/client";
import type { BugFilter } from "@/charts/addresses";

import type { Period } from "./period";

/** The figures of the bugs that were created, or resolved, in a period. */
export function usePeriodStats(
  filter: BugFilter,
  period: Period | undefined,
  dated: "created" | "resolved",
) {
  const only = { ...filter, ...period, dated };
  const params = { query: only };
  const query = api.useQuery("get", "/api/v1/bugs/stats", { params }, { enabled: !!period });
  return { only, query, metrics: period && query.data };
}
