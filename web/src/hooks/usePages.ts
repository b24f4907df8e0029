import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useMemo } from "react";

import { dataOf } from "@/api/client";
import type { paths } from "@/api/schema";

/** A list that comes by cursor. `path` and `filters` name it in the cache, as `invalidate` expects. */
export function usePages<Page extends { items: unknown[]; next_cursor: string | null }>(
  path: keyof paths,
  filters: unknown,
  load: (cursor: string | undefined, signal: AbortSignal) => Promise<{ data?: Page }>,
  options: { enabled?: boolean; refetchInterval?: number | false } = {},
) {
  const query = useInfiniteQuery({
    queryKey: ["pages", path, filters],
    queryFn: ({ pageParam, signal }) => dataOf(load(pageParam, signal)),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (last) => last.next_cursor ?? undefined,
    placeholderData: keepPreviousData,
    ...options,
  });
  const items = useMemo(() => query.data?.pages.flatMap((page) => page.items) ?? [], [query.data]);
  return { query, items: items as Page["items"] };
}
