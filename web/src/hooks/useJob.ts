import { useEffect, useEffectEvent } from "react";

import { api, type Schemas } from "@/api/client";

type Job = Schemas["JobStatus"];

export function hasEnded(job: Job | undefined): boolean {
  return job !== undefined && job.state !== "queued" && job.state !== "running";
}

/** Follows a job until it ends. */
export function useJob(id: string | null | undefined, handleEnd?: (job: Job) => void) {
  const query = api.useQuery(
    "get",
    "/api/v1/jobs/{job}",
    { params: { path: { job: id ?? "" } } },
    {
      enabled: Boolean(id),
      staleTime: 0,
      refetchInterval: ({ state }) => (hasEnded(state.data) || state.error ? false : 700),
    },
  );
  const ended = hasEnded(query.data) ? query.data : undefined;
  const onEnd = useEffectEvent((job: Job) => handleEnd?.(job));
  useEffect(() => {
    if (ended) onEnd(ended);
  }, [ended]);
  return query;
}
