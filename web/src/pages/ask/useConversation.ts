import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { useNavigate } from "react-router";

import { client, dataOf, invalidate, queryClient, type Schemas } from "@/api/client";
import { statusOf, unreachable } from "@/api/errors";
import { streamEvents } from "@/api/events";
import { useDraft } from "@/hooks";

import type { Turn } from "./turns";

type Step = Schemas["Step"];

/** A question that the server has taken. Its thread holds it only once it is answered. */
interface Sent {
  question: string;
  thread: string;
  run: string;
  /** How many turns came before it. */
  after: number;
}

export interface Unanswered extends Sent {
  steps: Step[];
  /** Why no answer will come. */
  failure: string | undefined;
  offline: boolean;
}

interface Live {
  /** Null until the server has taken the question. */
  run: string | null;
  open: boolean;
  steps: Step[];
  failure?: string;
}

const REMEMBERED = 10;
const STOPPED: Record<string, string> = {
  cancelled: "It was stopped before it had an answer.",
  interrupted: "The server stopped before it had an answer.",
};

const threadQuery = (thread: string) => ({
  queryKey: ["get", "/api/v1/threads/{thread}", thread],
  queryFn: () => dataOf(client.GET("/api/v1/threads/{thread}", { params: { path: { thread } } })),
  staleTime: 0,
});

function answers(turns: Turn[], sent: Sent): boolean {
  return turns.slice(sent.after).some((turn) => turn.run === sent.run && turn.question);
}

function awaitsDecision(turns: Turn[]): boolean {
  const latest = new Map(turns.map((turn) => [turn.proposal, turn.status]));
  return [...latest.values()].includes("awaiting_approval");
}

/**
 * The stream only makes things prompt. The server answers whether or not anybody listens, so after
 * a cut stream, a reload or a visit elsewhere, the run and the thread are read until it has.
 */
export function useConversation(id: string | undefined) {
  const navigate = useNavigate();
  const [everySent, setSent] = useDraft<Sent[]>("ask.sent", []);
  const [live, setLive] = useState<Live>();
  const [refusal, setRefusal] = useState<{ id: typeof id; error: unknown }>();
  const stream = useRef<AbortController>(undefined);
  useEffect(() => () => stream.current?.abort(), []);

  const thread = useQuery({
    ...threadQuery(id ?? ""),
    enabled: Boolean(id),
    // A decision in the inbox adds its outcome to the thread.
    refetchInterval: ({ state }) => awaitsDecision(state.data?.turns ?? []) && 4000,
  });
  const turns = thread.data?.turns ?? [];
  const sent = everySent.find((one) => one.thread === id && !answers(turns, one));
  const own = sent && live?.run === sent.run ? live : undefined;

  const watched = useQuery({
    queryKey: ["answering", sent],
    enabled: Boolean(sent && thread.data) && !own?.open && !own?.failure,
    async queryFn() {
      const path = { run: sent?.run ?? "" };
      const run = await dataOf(client.GET("/api/v1/runs/{run}", { params: { path } }));
      // In this order, since a run that has stopped has stored its answer if it has one.
      if (run.state !== "running") await thread.refetch({ throwOnError: true });
      return run;
    },
    retry: false,
    refetchInterval: ({ state }) =>
      (state.data?.state ?? "running") === "running" && statusOf(state.error) !== 404 && 1000,
  });

  /** `onTaken` is called once the server has the question; until then the caller keeps it. */
  async function send(question: string, onTaken?: () => void) {
    stream.current?.abort();
    const { signal } = (stream.current = new AbortController());
    const from = location.pathname;
    let state: Live = { run: null, open: true, steps: [] };
    const tell = (change: Partial<Live>) =>
      signal.aborted || setLive((state = { ...state, ...change }));
    tell({});
    setRefusal(undefined);

    function onEvent({ type, thread, run, step, error }: Schemas["ChatEvent"]) {
      if (type === "started" && thread && run) {
        const others = everySent.filter((one) => one.thread !== thread).slice(-REMEMBERED);
        setSent([...others, { question, thread, run, after: turns.length }]);
        tell({ run });
        onTaken?.();
        if (thread === id || location.pathname !== from) return;
        void navigate(`/ask/${thread}`, { preventScrollReset: true });
        void invalidate("/api/v1/threads");
      } else if (step) tell({ steps: [...state.steps, step] });
      else if (error) tell({ failure: error.message });
    }

    try {
      await streamEvents("/api/v1/chat", { body: { question, thread: id }, signal, onEvent });
      if (!state.run) throw unreachable();
    } catch (error) {
      if (!state.run && !signal.aborted) setRefusal({ id, error });
    }
    // A first read of a new thread may be under way, and would miss the answer.
    await queryClient.cancelQueries({ queryKey: ["get", "/api/v1/threads/{thread}"] });
    // An edit that was typed here must not look like somebody else's.
    if (state.run) await invalidate("/api/v1/proposals/");
    const reloaded = invalidate("/api/v1/threads", "/api/v1/runs");
    if (state.run) await reloaded;
    tell({ open: false });
  }

  const run = watched.data;
  const ended =
    run && run.state !== "running" && (run.error ?? STOPPED[run.state] ?? "No answer came.");
  const gone = statusOf(watched.error) === 404 && "Its run is no longer kept.";
  const unanswered: Unanswered | undefined = sent && {
    ...sent,
    steps: run?.steps ?? own?.steps ?? [],
    failure: own?.failure ?? (ended || gone || undefined),
    offline: watched.isError,
  };
  const sending = Boolean(live?.open && !live.run);
  return {
    thread,
    turns,
    unanswered,
    send: (question: string, onTaken?: () => void) => void send(question, onTaken),
    sending,
    busy: sending || Boolean(unanswered && !unanswered.failure) || Boolean(id && !thread.data),
    refusal: refusal?.id === id ? refusal?.error : undefined,
  };
}
