import { useEffect, useRef, useState } from "preact/hooks";
import { bodyUrl } from "../api/client";
import type { BodyEntry } from "../api/types";

// The server may have to simulate a planet to draw its globe. So only those on the screen are asked for, a few
// at a time: the browser's own lazy loading would take every connection, and hold up the body that is opened next.
const maxLoading = 2;
const waiting = new Set<() => void>();
let loading = 0;

function startWaiting(): void {
  for (const start of waiting) {
    if (loading >= maxLoading) return;
    waiting.delete(start);
    start();
  }
}

/** Loads the picture once it is in view and has its turn. Returns a function that gives up. */
function loadInTurn(image: HTMLImageElement, url: string, onDone: (isShown: boolean) => void): () => void {
  let hasTurn = false;
  const endTurn = () => {
    image.onload = image.onerror = null;
    hasTurn = false;
    loading -= 1;
    // After a change of page, the others must first have had the chance to give up too.
    setTimeout(startWaiting);
  };
  const start = () => {
    observer.disconnect();
    hasTurn = true;
    loading += 1;
    image.onload = image.onerror = () => {
      endTurn();
      onDone(image.naturalWidth > 0);
    };
    image.src = url;
  };
  const observer = new IntersectionObserver(
    (sightings) => {
      if (sightings.at(-1)?.isIntersecting) waiting.add(start);
      else waiting.delete(start);
      startWaiting();
    },
    { rootMargin: "100px" },
  );
  observer.observe(image);
  return () => {
    observer.disconnect();
    waiting.delete(start);
    if (!hasTurn) return;
    endTurn();
    image.removeAttribute("src");
  };
}

/** Larger bodies look larger, though far from true scale, at which a moon beside a giant would be a dot. */
function shareOfCard(radiusM: number | null): number {
  return Math.min(1, Math.max(0.45, 0.82 * ((radiusM ?? 6e6) / 6e6) ** 0.2));
}

export function Globe({ body }: { body: BodyEntry }) {
  const image = useRef<HTMLImageElement>(null);
  const [state, setState] = useState<"waiting" | "shown" | "failed">("waiting");
  const url = body.error === null ? bodyUrl(body.key, "globe.png", { v: body.version }) : undefined;
  useEffect(() => {
    if (!image.current || !url) return;
    return loadInTurn(image.current, url, (isShown) => setState(isShown ? "shown" : "failed"));
  }, [url]);
  return (
    <div
      class="portrait"
      data-state={url ? state : "failed"}
      style={{ "--share": shareOfCard(body.radius_m) }}
    >
      <img ref={image} alt="" />
    </div>
  );
}
