import { angleBetweenRad } from "../sphere";
import type { LonLat } from "../surface";
import { lonLatOf, ringsOf, type Entry, type Feature } from "./sidecar";
import { along, centreOf, heartOf } from "./geometry";

/** What drawing needs of a feature, whatever the view. */
export interface Shape {
  rings: LonLat[][];
  centre: LonLat;
  /** The width of a circle round the centre that holds it. */
  widthRad: number;
  /** Where its name may go, best first. For a road, `toward` gives the direction. */
  anchors: { place: LonLat; toward?: LonLat }[];
}

const shapeOfEntry = new WeakMap<Entry, Shape>();

function anchorsOf({ list }: Feature, rings: LonLat[][], centre: LonLat): Shape["anchors"] {
  if (list === "regions") return [{ place: heartOf(rings) }];
  if (list !== "roads") return [{ place: centre }];
  const line = rings[0] ?? [];
  return [0.5, 0.3, 0.7, 0.15, 0.85].map((share) => ({
    place: along(line, share),
    toward: along(line, share + 0.01),
  }));
}

export function shapeOf(feature: Feature): Shape {
  let shape = shapeOfEntry.get(feature.entry);
  if (!shape) {
    const rings = ringsOf(feature).map((ring) => ring.map(lonLatOf));
    const places = rings.flat();
    const centre = centreOf(places);
    const widthRad = 2 * places.reduce((most, place) => Math.max(most, angleBetweenRad(centre, place)), 0);
    shape = { rings, centre, widthRad, anchors: anchorsOf(feature, rings, centre) };
    shapeOfEntry.set(feature.entry, shape);
  }
  return shape;
}
