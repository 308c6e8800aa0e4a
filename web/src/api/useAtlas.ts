import { useEffect, useState } from "preact/hooks";
import type { Route } from "../route";
import { getAtlas } from "./client";
import type { Atlas } from "./types";

const pollMs = 2000;

/** The catalogue. Files come and go, so it is read on each return to the window, and often on the home page. */
export function useAtlas(page: Route["page"]): { atlas?: Atlas; error?: unknown } {
  const [atlas, setAtlas] = useState<Atlas>();
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let timer: number | undefined;
    let isStatic = false;
    const read = async () => {
      try {
        const fresh = await getAtlas(signal);
        isStatic = fresh.is_static;
        setAtlas((old) => (JSON.stringify(old) === JSON.stringify(fresh) ? old : fresh));
        setError(undefined);
      } catch (cause) {
        if (!signal.aborted) setError(cause);
      }
      clearTimeout(timer);
      if (page === "home" && !isStatic && !signal.aborted && !document.hidden)
        timer = window.setTimeout(() => void read(), pollMs);
    };
    void read();
    addEventListener("focus", () => void read(), { signal });
    document.addEventListener("visibilitychange", () => void (document.hidden || read()), { signal });
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [page]);
  return { atlas, error };
}
