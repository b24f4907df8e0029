import { useMemo } from "react";

import { client } from "@/api/client";
import { usePages, useUrlFilters } from "@/hooks";

import { grouped } from "./proposals";

export function useInboxFilters() {
  return useUrlFilters({ state: "open", mine: "", repository: "" });
}

/** The cards that the address's filters choose. */
export function useInbox(state: "open" | "decided") {
  const [{ mine, repository }] = useInboxFilters();
  const filters = { state, mine: mine !== "", repository: repository || undefined, limit: 100 };
  const { query, items } = usePages("/api/v1/proposals", filters, (cursor, signal) =>
    client.GET("/api/v1/proposals", { params: { query: { ...filters, cursor } }, signal }),
  );
  return { query, entries: items, groups: useMemo(() => grouped(items), [items]) };
}
