// Addresses are "#/?q=ice" and "#/body/KEY?lat=9", so that any web server can serve them from any folder.
import { useEffect, useState } from "preact/hooks";

export type Route = { page: "home" } | { page: "body"; key: string } | { page: "unknown" };

/** A value of `undefined` leaves its key out. */
export type Query = Record<string, string | number | undefined>;

export const homeHref = "#/";

/** The home page's search and place when the user last left it, and where they went. */
export const homeAsLeft = { hash: homeHref, scrollY: 0, nextHref: "" };
addEventListener("hashchange", ({ oldURL, newURL }) => {
  const hash = new URL(oldURL).hash || homeHref;
  if (hash.split("?")[0] === homeHref) Object.assign(homeAsLeft, { hash, scrollY, nextHref: newURL });
});

function splitHash(): [path: string, query: string] {
  const [path = "", ...query] = location.hash.slice(1).split("?");
  return [path || "/", query.join("?")];
}

function href(path: string, query: URLSearchParams, changes: Query): string {
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) query.delete(key);
    else query.set(key, String(value));
  }
  const text = query.toString().replaceAll("%2C", ",");
  return text ? `#${path}?${text}` : `#${path}`;
}

export function bodyHref(key: string, query: Query = {}): string {
  return href(`/body/${encodeURIComponent(key)}`, new URLSearchParams(), query);
}

export function readQuery(): URLSearchParams {
  return new URLSearchParams(splitHash()[1]);
}

/** Changes some keys of the address, with no new entry in the history and no `hashchange`. */
export function replaceQuery(changes: Query): void {
  history.replaceState(history.state, "", href(splitHash()[0], readQuery(), changes));
}

/** Hears of links, the back button and typed addresses. Returns a function that stops it. */
export function onQueryChange(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

function parse(path: string): Route {
  if (path === "/") return { page: "home" };
  const key = /^\/body\/(.+)$/.exec(path)?.[1];
  try {
    return key ? { page: "body", key: decodeURIComponent(key) } : { page: "unknown" };
  } catch {
    return { page: "unknown" };
  }
}

export function useRoute(): Route {
  const [path, setPath] = useState(splitHash()[0]);
  useEffect(() => {
    const follow = () => setPath(splitHash()[0]);
    follow();
    return onQueryChange(follow);
  }, []);
  return parse(path);
}
