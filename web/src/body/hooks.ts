import { useEffect, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { useLoad } from "../ui/useLoad";
import type { BodyMap } from "./map/body-map";
import type { Place } from "../sphere";

/** Renders the component again after each of the map's frames. */
export function useFrames(map: BodyMap): void {
  const [, count] = useReducer((frames: number, more: number) => frames + more, 0);
  useEffect(() => {
    count(1);
    return map.frames.add(() => count(1));
  }, [map]);
}

/** As `useLoad`, but the last value stays until the next one comes. */
export function useLatest<T>(load: (signal: AbortSignal) => Promise<T>) {
  const result = useLoad(load);
  const latest = useRef<T>();
  if ("value" in result) latest.current = result.value;
  return { value: latest.current, error: result.error, isLoading: !("value" in result || "error" in result) };
}

/** Waits a moment, so that a request that is overtaken at once is never sent. */
export function pause(signal: AbortSignal, waitMs = 150): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, waitMs)).then(() => signal.throwIfAborted());
}

/** Takes the map's clicks for as long as the component is shown. */
export function useClicks(map: BodyMap, onClick: (place: Place) => void, onCancel: () => void): void {
  const latest = useRef({ onClick, onCancel });
  latest.current = { onClick, onCancel };
  useLayoutEffect(
    () =>
      map.captureClicks(
        (place) => latest.current.onClick(place),
        () => latest.current.onCancel(),
      ),
    [map],
  );
}
