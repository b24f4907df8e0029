import type { components } from "./schema";

type Problem = components["schemas"]["Problem"];

/** Every failed request throws one. `status` is 0 when no answer came. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly error: Problem,
  ) {
    super(error.message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : "Something went wrong; try again.";
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof ApiError ? error.status : undefined;
}

export function problemOf(error: unknown): Problem | undefined {
  return error instanceof ApiError ? error.error : undefined;
}

/** Whether the same request may work in a moment. */
export function isPassing(error: unknown): boolean {
  return [0, 502, 503, 504].includes(statusOf(error) ?? -1);
}

function unavailable(status: number, message: string): ApiError {
  return new ApiError(status, { code: "unavailable", message, field: null, request_id: null });
}

export function unreachable(): ApiError {
  return unavailable(0, "The server cannot be reached; check your connection and try again.");
}

/** Like `fetch`, but anything other than a success throws an ApiError. */
export async function checkedFetch(request: Request): Promise<Response> {
  const response = await fetch(request).catch((error: unknown) => {
    throw request.signal.aborted ? error : unreachable();
  });
  return checked(response);
}

export async function checked(response: Response): Promise<Response> {
  if (response.ok) return response;
  // A proxy in front of the server answers in a shape of its own.
  const body = (await response.json().catch(() => null)) as { error?: Problem } | null;
  if (body?.error?.message) throw new ApiError(response.status, body.error);
  throw unavailable(response.status, `The server answered ${response.status}; try again shortly.`);
}
