import {
  add,
  angleBetweenRad,
  between,
  bearingVector,
  directionOf,
  dot,
  placeOf,
  rotate,
  scale,
} from "../sphere";
import type { LonLat } from "../surface";
import { lonLatOf, pointOf, type Point } from "./sidecar";

export function centreOf(places: LonLat[]): LonLat {
  return placeOf(places.map(directionOf).reduce(add, [0, 0, 0]));
}

/** Neighbouring items, with the last and first if `isClosed`. */
export function pairsOf<T>(items: T[], isClosed: boolean): [T, T][] {
  return items
    .slice(0, isClosed ? undefined : -1)
    .map((item, i) => [item, items[(i + 1) % items.length] ?? item]);
}

export function lengthRad(places: LonLat[]): number {
  return pairsOf(places, false).reduce((sum, [from, to]) => sum + angleBetweenRad(from, to), 0);
}

/** The place that lies a share of the way along a line. */
export function along(places: LonLat[], share: number): LonLat {
  let left = share * lengthRad(places);
  for (const [from, to] of pairsOf(places, false)) {
    const angle = angleBetweenRad(from, to);
    if (left < angle) return between(from, to, left / angle);
    left -= angle;
  }
  return places.at(-1) ?? { lon: 0, lat: 0 };
}

/** Turns the sphere so that `from` comes to `to`, which keeps a shape's size even over a pole. */
export function carry(rings: Point[][], from: LonLat, to: LonLat): Point[][] {
  const turn = (place: LonLat) => placeOf(rotate(directionOf(place), directionOf(from), directionOf(to)));
  return rings.map((ring) => ring.map((point) => movedTo(point, turn(lonLatOf(point)))));
}

/** Keeps whatever follows a point's two numbers. */
export function movedTo([, , ...rest]: Point, place: LonLat): Point {
  return [...pointOf(place), ...rest] as Point;
}

type Flat = readonly [x: number, y: number];

/** How far inside the edges a point is. It is negative outside. */
function depthIn(edges: [Flat, Flat][], [x, y]: Flat): number {
  let isInside = false;
  let nearest = Infinity;
  for (const [[ax, ay], [bx, by]] of edges) {
    const [dx, dy] = [bx - ax, by - ay];
    if (ay > y !== by > y && x < ax + ((y - ay) * dx) / dy) isInside = !isInside;
    const share = Math.min(1, Math.max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
    nearest = Math.min(nearest, Math.hypot(x - ax - share * dx, y - ay - share * dy));
  }
  return isInside ? nearest : -nearest;
}

/** Where a region's name goes: deep inside it, since the centre of a crescent or a ring is not in it. */
export function heartOf(rings: LonLat[][]): LonLat {
  const centre = centreOf(rings[0] ?? []);
  const [up, east, north] = [directionOf(centre), bearingVector(centre, 90), bearingVector(centre, 0)];
  const flatten = (place: LonLat): Flat => {
    const v = directionOf(place);
    return [dot(v, east) / (1 + dot(v, up)), dot(v, north) / (1 + dot(v, up))]; // Stereographic.
  };
  const edges = rings.flatMap((ring) => pairsOf(ring.map(flatten), true));
  const steps = 6;
  const step = edges.reduce((most, [from]) => Math.max(most, Math.hypot(...from)), 0) / steps;
  let best = { x: 0, y: 0, depth: depthIn(edges, [0, 0]) };
  for (let row = -steps; row <= steps; row++) {
    for (let column = -steps; column <= steps; column++) {
      const [x, y] = [column * step, row * step];
      const depth = depthIn(edges, [x, y]);
      if (depth > best.depth) best = { x, y, depth };
    }
  }
  const { x, y } = best;
  return placeOf([scale(up, 1 - x * x - y * y), scale(east, 2 * x), scale(north, 2 * y)].reduce(add));
}
