import { api } from "@/api/client";

import type { Run } from "./wording";

/** A question's run leaves its words out, since others can see it. Its asker gets the thread's. */
export function useRunTitles(): (run: Run) => string {
  const { data } = api.useQuery("get", "/api/v1/threads", { params: { query: { limit: 200 } } });
  return (run) => {
    // A list cuts a title's end, and the pull request's own title tells the most.
    if (run.pull) return run.title.replace(/^(.*?): (.+)$/, "$2 ($1)");
    if (run.kind !== "ask") return run.title;
    if (!run.thread) return "A question in a private thread";
    const thread = data?.items.find((one) => one.id === run.thread);
    return thread ? `In “${thread.title}”` : "A question of yours";
  };
}
