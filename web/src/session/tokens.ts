/** The sign-in. The access token lives only here, and the refresh token in an HttpOnly cookie. */
import createFetchClient from "openapi-fetch";

import { checkedFetch, statusOf } from "@/api/errors";
import type { components, paths } from "@/api/schema";

import { browserStorage, tabStorage } from "./storage";

type Grant = components["schemas"]["Grant"];
type News = { type: "in"; user: string } | { type: "out" };
type SignInState = "out" | "in" | "expired";

/** For the routes that take no bearer token. */
export const strangerClient = createFetchClient<paths>({ fetch: checkedFetch });

// Scripts cannot see the cookie. Without this note, every stranger would have to try a refresh.
const NOTE = "signed-in";
const otherTabs = new BroadcastChannel("byleave.sign-in");
const listeners = new Set<() => void>();

let state: SignInState = browserStorage.get(NOTE) ? "in" : "out";
let access: { token: string; renewAt: number } | undefined;
let user: string | undefined;
let renewal: Promise<void> | undefined;

export const signInState = () => state;

export function watchSignIn(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function become(next: SignInState): void {
  state = next;
  browserStorage.set(NOTE, next === "in" ? "yes" : null);
  [...listeners].forEach((listener) => listener());
}

function userOf(token: string): string {
  const claims = (token.split(".")[1] ?? "").replaceAll("-", "+").replaceAll("_", "/");
  return (JSON.parse(atob(claims)) as { sub: string }).sub;
}

function keep({ access_token: token, expires_in: seconds }: Grant): void {
  if (user && user !== userOf(token)) {
    // What this page shows, and any request that waits, belongs to somebody else.
    access = undefined;
    browserStorage.set(NOTE, "yes");
    location.replace("/");
    return;
  }
  user = userOf(token);
  access = { token, renewAt: Date.now() + seconds * 800 };
  become("in");
}

/** Takes the answer of a sign-in, a redeemed link or a changed password. */
export function acceptGrant(grant: Grant): void {
  keep(grant);
  otherTabs.postMessage({ type: "in", user: userOf(grant.access_token) } satisfies News);
}

export async function signOut(): Promise<void> {
  await strangerClient.POST("/api/v1/auth/logout", { body: {} });
  otherTabs.postMessage({ type: "out" } satisfies News);
  leave();
}

function leave(): void {
  browserStorage.set(NOTE, null);
  tabStorage.clear();
  location.replace("/");
}

otherTabs.onmessage = ({ data }: MessageEvent<News>) => {
  if (data.type === "out") {
    if (state !== "out") leave();
  } else if (user && user !== data.user) {
    location.replace("/");
  } else {
    access = undefined;
    become("in");
  }
};

async function refresh(): Promise<void> {
  try {
    const { data } = await strangerClient.POST("/api/v1/auth/refresh", { body: {} });
    keep(data!);
  } catch (error) {
    if (statusOf(error) !== 401) throw error;
    access = undefined;
    become(user ? "expired" : "out");
  }
}

/** A refresh token works once, so tabs take turns. Plain HTTP has no locks, only the server's grace. */
async function refreshInTurn(): Promise<void> {
  await ("locks" in navigator ? navigator.locks.request("byleave.refresh", refresh) : refresh());
}

function nextChange(): Promise<void> {
  return new Promise((resolve) => {
    const stop = watchSignIn(() => {
      stop();
      resolve();
    });
  });
}

async function accessToken(): Promise<string> {
  if (state === "in" && (!access || Date.now() >= access.renewAt)) {
    renewal ??= refreshInTurn().finally(() => (renewal = undefined));
    await renewal;
  }
  if (access) return access.token;
  await nextChange();
  return accessToken();
}

/** Sends a request as the user. If the sign-in has expired, it waits until they sign in again. */
export function signedFetch(request: Request): Promise<Response> {
  return sendSigned((token) => {
    const copy = request.clone();
    copy.headers.set("authorization", `Bearer ${token}`);
    return checkedFetch(copy);
  });
}

/** The same for a request that `fetch` cannot make. `send` may be called twice. */
export async function sendSigned(send: (token: string) => Promise<Response>): Promise<Response> {
  const token = await accessToken();
  try {
    return await send(token);
  } catch (error) {
    if (statusOf(error) !== 401) throw error;
    if (access?.token === token) access = undefined;
    return send(await accessToken());
  }
}
