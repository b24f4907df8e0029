import { QueryClient } from "@tanstack/react-query";
import createFetchClient from "openapi-fetch";
import createQueryHooks from "openapi-react-query";

import { signedFetch } from "@/session/tokens";

import { isPassing } from "./errors";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

const underWay = new Map<string, Promise<Response>>();

/** A second click can come before a button is drawn as busy. It gets the first one's answer. */
async function sendOnce(request: Request): Promise<Response> {
  if (request.method === "GET") return signedFetch(request);
  const key = `${request.method} ${request.url} ${await request.clone().text()}`;
  let answer = underWay.get(key);
  if (!answer) {
    answer = signedFetch(request).finally(() => underWay.delete(key));
    underWay.set(key, answer);
  }
  return (await answer).clone();
}

/** Plain calls, as the signed-in user. A failure throws an ApiError. */
export const client = createFetchClient<paths>({ fetch: sendOnce });

/** The same calls as hooks. A query's key is `[method, path, init]`. */
export const api = createQueryHooks(client);

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on this very machine, so being offline is no reason to wait.
    queries: {
      networkMode: "always",
      staleTime: 10_000,
      retry: (failures, error) => failures < 2 && isPassing(error),
    },
    mutations: { networkMode: "always" },
  },
});

/** Loads again every query whose path starts with one of these. */
export function invalidate(...prefixes: string[]): Promise<void> {
  return queryClient.invalidateQueries({
    predicate: ({ queryKey: [, path] }) =>
      typeof path === "string" && prefixes.some((prefix) => path.startsWith(prefix)),
  });
}

/** The body of a plain call's answer. */
export async function dataOf<Data>(call: Promise<{ data?: Data }>): Promise<Data> {
  return (await call).data as Data;
}
