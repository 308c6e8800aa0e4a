// Lines on the ground as SVG paths.
import {
  add,
  angleBetweenRad,
  between,
  bearingOf,
  directionOf,
  dot,
  type Place,
  radians,
  type Vector,
  wrapDeg,
} from "../../sphere";
import type { Stage } from "./stage";
import type { Point, Size } from "./view";

export interface Sight {
  readonly stage: Stage;
  readonly size: Size;
  readonly middle: Place;
  readonly radiansPerPixel: number;
}

/** Steps along the great circles: a few pixels long in the middle of the view, and longer away from it. */
function steps(corners: readonly Place[], { middle, radiansPerPixel }: Sight): Place[] {
  const places = corners.slice(0, 1);
  const walk = (from: Place, to: Place) => {
    const stepRad = Math.min(
      radians(2),
      Math.max(10 * radiansPerPixel, 0.08 * angleBetweenRad(from, middle)),
    );
    if (angleBetweenRad(from, to) > stepRad) {
      const half = between(from, to, 0.5);
      walk(from, half);
      walk(half, to);
    } else places.push(to);
  };
  corners.slice(1).forEach((corner, index) => walk(corners[index] ?? corner, corner));
  return places;
}

/** Holds a line just outside the screen, since browsers are slow to draw millions of pixels that nobody sees. */
function clipped(line: readonly Point[], isClosed: boolean, { width, height }: Size): readonly Point[] {
  const margin = 40;
  const depths = [
    ({ x }: Point) => x,
    ({ y }: Point) => y,
    ({ x }: Point) => width - x,
    ({ y }: Point) => height - y,
  ];
  return depths.reduce(
    (points, depthOf) =>
      points.flatMap((to, index) => {
        const from = (index > 0 || isClosed ? points.at(index - 1) : to) ?? to;
        const [before, after] = [depthOf(from) + margin, depthOf(to) + margin];
        const share = before / (before - after);
        const crossing = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
        return [...(before < 0 !== after < 0 ? [crossing] : []), ...(after < 0 ? [] : [to])];
      }),
    line,
  );
}

/** On a map that repeats, a line runs on over the edge and is drawn again a turn to each side. */
function repeated(places: readonly Place[], isClosed: boolean, stage: Stage, periodPx: number): Point[][] {
  const line: Point[] = [];
  for (const { x, y } of places.flatMap((place) => stage.toScreen(place) ?? [])) {
    line.push({ x: x + periodPx * Math.round(((line.at(-1)?.x ?? x) - x) / periodPx), y });
  }
  const [first, last] = [line[0], line.at(-1)];
  if (isClosed && first && last && Math.abs(last.x - first.x) > periodPx / 2) {
    const isNorthern = places.reduce((sum, { lat }) => sum + lat, 0) > 0;
    const y = stage.toScreen({ lat: isNorthern ? 90 : -90, lon: 0 })?.y ?? 0;
    line.push({ x: last.x, y }, { x: first.x, y });
  }
  return [-periodPx, 0, periodPx].map((shift) => line.map(({ x, y }) => ({ x: x + shift, y })));
}

function visibleRuns(places: readonly Place[], stage: Stage): Point[][] {
  const runs: Point[][] = [[]];
  for (const place of places) {
    const point = stage.toScreen(place);
    if (point) runs.at(-1)?.push(point);
    else runs.push([]);
  }
  return runs;
}

function surrounds(ring: readonly Place[], middle: Place): boolean {
  const bearings = ring.map((place) => bearingOf(middle, directionOf(place)));
  const turnedDeg = bearings.reduce(
    (sum, bearing, index) => sum + wrapDeg(bearing - (bearings.at(index - 1) ?? 0)),
    0,
  );
  const mean = ring.reduce<Vector>((sum, place) => add(sum, directionOf(place)), [0, 0, 0]);
  return Math.abs(turnedDeg) > 180 && dot(mean, directionOf(middle)) > 0;
}

/** Where the way from the middle of the view to a hidden place goes out of sight. */
function lastSeen(hidden: Place, { stage, middle }: Sight): Point | undefined {
  let [near, far] = [middle, hidden];
  for (
    let round = 0;
    round < 30 && angleBetweenRad(near, far) > 0.02 * angleBetweenRad(middle, far);
    ++round
  ) {
    const half = between(near, far, 0.5);
    if (stage.toScreen(half)) near = half;
    else far = half;
  }
  return stage.toScreen(near);
}

function visibleRing(places: readonly Place[], sight: Sight): Point[] {
  const points = places.map((place) => sight.stage.toScreen(place));
  if (!points.some(Boolean) && !surrounds(places, sight.middle)) return [];
  return places.flatMap((place, index) => points[index] ?? lastSeen(place, sight) ?? []);
}

export function svgPath(corners: readonly Place[], isClosed: boolean, sight: Sight): string {
  const { stage, size } = sight;
  const places = steps(isClosed ? [...corners, ...corners.slice(0, 1)] : corners, sight);
  const lines = stage.periodPx
    ? repeated(places, isClosed, stage, stage.periodPx)
    : isClosed
      ? [visibleRing(places, sight)]
      : visibleRuns(places, stage);
  return lines
    .map((line) => clipped(line, isClosed, size))
    .filter((line) => line.length > 1)
    .map(
      (line) =>
        `M${line.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}${isClosed ? "Z" : ""}`,
    )
    .join("");
}
