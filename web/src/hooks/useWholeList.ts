import { useQuery } from "@tanstack/react-query";

import { dataOf } from "@/api/client";
import type { paths } from "@/api/schema";

type PageRequest = {
  params: { query: { cursor?: string; limit: number } };
  signal: AbortSignal;
};

/** Every page of a short list, as a picker or a search in the browser needs it. */
export function useWholeList<Item>(
  path: keyof paths,
  load: (request: PageRequest) => Promise<{ data?: { items: Item[]; next_cursor: string | null } }>,
  options: { enabled?: boolean; refetchInterval?: number } = {},
) {
  return useQuery({
    queryKey: ["whole", path],
    async queryFn({ signal }) {
      const items: Item[] = [];
      let cursor: string | undefined;
      do {
        const page = await dataOf(load({ params: { query: { cursor, limit: 200 } }, signal }));
        items.push(...page.items);
        cursor = page.next_cursor ?? undefined;
      } while (cursor);
      return items;
    },
    ...options,
  });
}
