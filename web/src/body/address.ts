// What the page shows, in its address. Whatever cannot be read there is passed over.
import { useCallback, useEffect, useState } from "preact/hooks";
import { onQueryChange, readQuery, replaceQuery } from "../route";
import { type Changes, changesText, mostProfileCorners, pathText } from "./api";
import type { BodyMap } from "./map/body-map";
import { clamp, type Place, wrapDeg } from "../sphere";
import type { Shape } from "./map/stage";
import { spanPerRange, type View } from "./map/view";

export interface Choices {
  readonly shape: Shape;
  readonly layerId: string | undefined;
  /** 0 is the whole year. */
  readonly month: number;
  /** The line that is being measured. */
  readonly corners: readonly Place[];
  readonly changes: Changes;
}

function numberIn(text: string | null | undefined): number | undefined {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

function readCorners(text: string): Place[] {
  const numbers = text
    .split(",")
    .slice(0, 2 * mostProfileCorners)
    .map(numberIn);
  return numbers.flatMap((lat, index) => {
    const lon = numbers[index + 1];
    return index % 2 === 0 && lat !== undefined && lon !== undefined
      ? [{ lat: clamp(lat, -90, 90), lon: wrapDeg(lon) }]
      : [];
  });
}

function readChoices(): Choices {
  const query = readQuery();
  const changes = (query.get("try") ?? "").split(",").map((change) => change.split("="));
  return {
    shape: query.get("view") === "flat" ? "flat" : "globe",
    layerId: query.get("layer") ?? undefined,
    month: clamp(Math.round(numberIn(query.get("month")) ?? 0), 0, 12),
    corners: readCorners(query.get("path") ?? ""),
    changes: Object.fromEntries(changes.filter((pair) => pair.length === 2)) as Changes,
  };
}

function writeChoices({ shape, layerId, month, corners, changes }: Choices): void {
  replaceQuery({
    view: shape === "flat" ? shape : undefined,
    layer: layerId,
    month: month || undefined,
    path: pathText(corners) || undefined,
    try: changesText(changes) || undefined,
  });
}

/** Safari allows only a hundred changes of address in ten seconds, so one is written only once things are still. */
function whenStill(write: () => void): () => void {
  const timer = setTimeout(write, 250);
  const stopListening = onQueryChange(() => clearTimeout(timer));
  return () => {
    clearTimeout(timer);
    stopListening();
  };
}

export function useChoices(): [Choices, (change: Partial<Choices>) => void] {
  const [choices, setChoices] = useState(readChoices);
  useEffect(() => onQueryChange(() => setChoices(readChoices())), []);
  useEffect(() => whenStill(() => writeChoices(choices)), [choices]);
  return [choices, useCallback((change) => setChoices((old) => ({ ...old, ...change })), [])];
}

function readView(map: BodyMap): View {
  const query = readQuery();
  const [lat, lon, rangeM, headingDeg = 0, tiltDeg = 0] = ["lat", "lon", "range", "heading", "tilt"].map(
    (name) => numberIn(query.get(name)),
  );
  const { home } = map.scenery.body;
  const place = { lat: lat ?? home?.lat_deg ?? 18, lon: lon ?? home?.lon_deg ?? 0 };
  const usualRangeM = home ? (1.2 * home.width_m) / spanPerRange : map.stage.whole(place, map.size).rangeM;
  return { ...place, rangeM: rangeM !== undefined && rangeM > 0 ? rangeM : usualRangeM, headingDeg, tiltDeg };
}

function viewQuery(map: BodyMap) {
  const { rangeM, headingDeg, tiltDeg } = map.view;
  return {
    ...map.rounded(map.view),
    range: Math.round(Number(rangeM.toPrecision(4))),
    heading: Number(headingDeg.toFixed(1)) || undefined,
    tilt: Number(tiltDeg.toFixed(1)) || undefined,
  };
}

/** Takes the view from the address, and keeps the two in step until the signal. */
export function followAddress(map: BodyMap, signal: AbortSignal): void {
  let written = "";
  let cancelWriting: (() => void) | undefined;
  const read = () => {
    map.jumpTo(readView(map));
    written = JSON.stringify(viewQuery(map));
  };
  read();
  const stopReading = onQueryChange(read);
  map.frames.add(() => {
    const query = viewQuery(map);
    if (JSON.stringify(query) === written) return;
    written = JSON.stringify(query);
    cancelWriting?.();
    cancelWriting = whenStill(() => replaceQuery(query));
  });
  signal.addEventListener("abort", () => {
    stopReading();
    cancelWriting?.();
  });
}
