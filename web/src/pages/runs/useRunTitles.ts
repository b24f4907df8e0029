import { api } from "@/api/client";

import { type Run, threadOf } from "./wording";

/** A question's run leaves its words out, since others can see it. Its asker gets the thread's. */
export function useRunTitles(): (run: Run) => string {
  const { data } = api.useQuery("get", "/api/v1/threads", { params: { query: { limit: 200 } } });
  return (run) => {
    const id = threadOf(run);
    if (!id) return run.title;
    const thread = data?.items.find((one) => one.id === id);
    return thread ? `In “${thread.title}”` : "A question in a private thread";
  };
}
