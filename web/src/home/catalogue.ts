import type { Atlas, BodyEntry, StarSystem } from "../api/types";
import { compareNames, fold, matcher, searchable, type Words } from "../ui/search";

export const orders = {
  system: { label: "By system", compare: undefined },
  name: { label: "By name", compare: (a: BodyEntry, b: BodyEntry) => compareNames(a.name, b.name) },
  size: { label: "By size", compare: (a: BodyEntry, b: BodyEntry) => (b.radius_m ?? 0) - (a.radius_m ?? 0) },
  people: {
    label: "By population",
    compare: (a: BodyEntry, b: BodyEntry) => (b.population ?? 0) - (a.population ?? 0),
  },
};

export type Order = keyof typeof orders;

export interface Search {
  text: string;
  /** Empty for all. */
  kind: string;
  order: Order;
}

/** A planet's class, or else what sort of file it is, in words. */
export function kindOf(body: BodyEntry): string {
  return (body.planet_class ?? body.kind).replaceAll("_", " ");
}

export function allBodies(atlas: Atlas): BodyEntry[] {
  return atlas.systems.flatMap((system) => system.bodies);
}

const wordsOfBody = new WeakMap<BodyEntry, Words>();

/** Figures are left out, or "Kepler 16" would find every planet with 16 in its radius. */
function wordsOf(body: BodyEntry): Words {
  let words = wordsOfBody.get(body);
  if (!words) {
    const facts = body.facts.map(({ text }) => text.replace(/,? ?[−-]?\d.*/, ""));
    const about = [kindOf(body), body.description, body.notes, ...facts];
    words = searchable([body.name, body.id, body.system], about);
    wordsOfBody.set(body, words);
  }
  return words;
}

/** The systems that have bodies to show, with only those. */
export function findSystems(atlas: Atlas, { text, kind }: Search): StarSystem[] {
  const matches = matcher(text);
  const isWanted = (body: BodyEntry) => (kind === "" || kindOf(body) === kind) && matches(wordsOf(body));
  return atlas.systems
    .map((system) => ({ ...system, bodies: system.bodies.filter(isWanted) }))
    .filter((system) => system.bodies.length > 0)
    .sort((a, b) => Number(a.name === "") - Number(b.name === "") || compareNames(a.name, b.name));
}

/** The body that Enter opens: one of that very name, or one that starts so, or the first. */
export function bestMatch(bodies: BodyEntry[], text: string): BodyEntry | undefined {
  const wanted = fold(text.trim());
  return (
    bodies.find((body) => fold(body.name) === wanted || fold(body.id) === wanted) ??
    bodies.find((body) => fold(body.name).startsWith(wanted)) ??
    bodies[0]
  );
}
