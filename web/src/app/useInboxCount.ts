import { api, invalidate, type Schemas } from "@/api/client";
import { useEvents } from "@/hooks";

/** How many cards are open. Its stream also keeps every other query of proposals fresh. */
export function useInboxCount(): string | undefined {
  // When it breaks they are loaded too, and so a page learns that it may be out of date.
  useEvents<Schemas["InboxEvent"]>(
    "/api/v1/inbox/events",
    () => void invalidate("/api/v1/proposals"),
  );
  const { data } = api.useQuery("get", "/api/v1/proposals", { params: { query: { limit: 200 } } });
  if (!data?.items.length) return undefined;
  const cards = new Set(data.items.map((entry) => entry.group)).size;
  return data.next_cursor ? `${cards}+` : String(cards);
}
