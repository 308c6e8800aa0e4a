// The document of docs/settlements.md. Entries are never changed in place, and keep keys that are not ours.
import type { LonLat } from "../surface";

export type Id = string | number;
export type Point = [lon: number, lat: number, ...rest: unknown[]];

export interface Entry {
  id: Id;
  name?: string | null;
  notes?: string | null;
  kind?: string | null;
  color?: string | null;
  population?: number | null;
  lon?: number;
  lat?: number;
  points?: Point[];
  more_rings?: Point[][] | null;
  [key: string]: unknown;
}

/** A ring needs `fewestPoints`. `kinds` are those that have a look of their own. */
export const lists = {
  settlements: { one: "settlement", fewestPoints: 1, color: "#ffffff", kinds: ["capital", "outpost"] },
  markers: { one: "marker", fewestPoints: 1, color: "#7fd4d0", kinds: [] },
  roads: { one: "road", fewestPoints: 2, color: "#f2d9a6", kinds: ["track", "rail", "sea"] },
  regions: { one: "region", fewestPoints: 3, color: "#d98a6a", kinds: [] },
} as const;

export type List = keyof typeof lists;
export const listNames = Object.keys(lists) as List[];
export type Sidecar = Record<List, Entry[]>;

export const emptySidecar: Sidecar = { settlements: [], markers: [], roads: [], regions: [] };

export interface Feature {
  list: List;
  entry: Entry;
}

export const isSpot = (list: List) => lists[list].fewestPoints === 1;
export const keyOf = ({ list, entry }: Feature) => `${list}/${JSON.stringify(entry.id)}`;
export const nameOf = ({ list, entry }: Feature) => entry.name || `Unnamed ${lists[list].one}`;
export const colorOf = ({ list, entry }: Feature) => entry.color ?? lists[list].color;

/** Any value of an entry, to be read. */
export const textOf = (value: unknown) =>
  typeof value === "string" ? value : JSON.stringify(value, undefined, 1);

export function featuresOf(sidecar: Sidecar): Feature[] {
  return listNames.flatMap((list) => sidecar[list].map((entry) => ({ list, entry })));
}

/** Random, so that it cannot meet one that another program adds meanwhile. */
export function newId(list: List): string {
  return `${lists[list].one}-${Math.random().toString(36).slice(2, 8)}`;
}

export const lonLatOf = ([lon, lat]: Point): LonLat => ({ lon, lat });

/** To a few centimetres on an Earth, which keeps the file readable. */
export function pointOf({ lon, lat }: LonLat): Point {
  return [Number(lon.toFixed(7)), Number(lat.toFixed(7))];
}

/** Every shape as lists of points: a settlement is one list of one. */
export function ringsOf({ list, entry }: Feature): Point[][] {
  if (isSpot(list)) return [[[entry.lon ?? 0, entry.lat ?? 0]]];
  return [entry.points ?? [], ...((list === "regions" && entry.more_rings) || [])];
}

export function withRings({ list, entry }: Feature, [points = [], ...more]: Point[][]): Entry {
  if (isSpot(list)) return { ...entry, lon: points[0]?.[0], lat: points[0]?.[1] };
  return more.length > 0 ? { ...entry, points, more_rings: more } : { ...entry, points };
}
