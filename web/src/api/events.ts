import { createParser } from "eventsource-parser";

import { signedFetch } from "@/session/tokens";

import { unreachable } from "./errors";

interface Options<Event> {
  onEvent: (event: Event) => void;
  /** With a body, the request is a POST. */
  body?: unknown;
  signal?: AbortSignal;
}

/** Reads server-sent events to the stream's end. EventSource cannot send a bearer token. */
export async function streamEvents<Event>(
  path: string,
  { onEvent, body, signal }: Options<Event>,
): Promise<void> {
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await signedFetch(
    new Request(path, { signal, ...(body === undefined ? {} : post) }),
  );
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  const parser = createParser({ onEvent: ({ data }) => onEvent(JSON.parse(data) as Event) });
  while (reader) {
    const { done, value } = await reader.read().catch((error: unknown) => {
      throw signal?.aborted ? error : unreachable();
    });
    if (done) return;
    parser.feed(value);
  }
}
