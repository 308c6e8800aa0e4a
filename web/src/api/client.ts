import type { Query } from "../route";
import type { Atlas, Body } from "./types";

/** A refusal in the server's own words. The status is 0 if there was no answer. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function isAbort(error: unknown): boolean {
  return error instanceof DOMException && error.name === "AbortError";
}

/** Any failure, as text for the user. */
export function explain(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The relative URL of one of a body's routes. */
export function bodyUrl(key: string, route: string, query: Query = {}): string {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  const search = pairs.length > 0 ? `?${new URLSearchParams(pairs).toString()}` : "";
  return `api/bodies/${encodeURIComponent(key)}/${route}${search}`;
}

async function refusal(url: string, response: Response): Promise<ApiError> {
  // A plain web server's errors are HTML.
  const body = (await response.json().catch(() => null)) as { error?: unknown } | null;
  const fallback = `${url}: the server answered ${response.status} ${response.statusText}`.trim();
  return new ApiError(response.status, typeof body?.error === "string" ? body.error : fallback);
}

/** As `fetch`, but every failure other than an abort is an `ApiError`. 304 is no failure. */
export async function request(url: string, init: RequestInit = {}): Promise<Response> {
  let response: Response;
  try {
    response = await fetch(url, init);
  } catch (error) {
    throw isAbort(error) ? error : new ApiError(0, "The server does not answer. Is it still running?");
  }
  if (!response.ok && response.status !== 304) throw await refusal(url, response);
  return response;
}

export async function readJson<T>(response: Response): Promise<T> {
  try {
    return (await response.json()) as T;
  } catch (error) {
    throw isAbort(error) ? error : new ApiError(response.status, `${response.url}: the answer is not JSON`);
  }
}

export async function getJson<T>(url: string, signal?: AbortSignal): Promise<T> {
  return readJson<T>(await request(url, { signal, cache: "no-cache" }));
}

export async function postJson<T>(url: string, body: unknown): Promise<T> {
  const headers = { "Content-Type": "application/json" };
  return readJson<T>(await request(url, { method: "POST", headers, body: JSON.stringify(body) }));
}

export const getAtlas = (signal?: AbortSignal) => getJson<Atlas>("api/atlas.json", signal);
export const getBody = (key: string, signal?: AbortSignal) =>
  getJson<Body>(bodyUrl(key, "body.json"), signal);
