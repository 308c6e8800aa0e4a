// Geometry on the unit sphere. X points to 0° N 0° E, Y to 90° E and Z to the north pole.

export interface Place {
  readonly lat: number;
  readonly lon: number;
}

export type Vector = readonly [number, number, number];

export const radians = (angleDeg: number) => (angleDeg * Math.PI) / 180;
export const degrees = (angleRad: number) => (angleRad * 180) / Math.PI;
export const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);
export const mix = (from: number, to: number, share: number) => from + (to - from) * share;
/** The same angle, from -180 to 180. */
export const wrapDeg = (angleDeg: number) => angleDeg - 360 * Math.round(angleDeg / 360.000000001);

export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

export const add = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vector, b: Vector): Vector => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vector, by: number): Vector => [a[0] * by, a[1] * by, a[2] * by];
export const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vector) => Math.sqrt(dot(a, a));
export const unit = (a: Vector) => scale(a, 1 / length(a));
export const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** From `a` towards `b`, which is at right angles to it. */
export const turnTowards = (a: Vector, b: Vector, angleRad: number) =>
  add(scale(a, Math.cos(angleRad)), scale(b, Math.sin(angleRad)));

export function directionOf({ lat, lon }: Place): Vector {
  const across = Math.cos(radians(lat));
  return [across * Math.cos(radians(lon)), across * Math.sin(radians(lon)), Math.sin(radians(lat))];
}

export function placeOf([x, y, z]: Vector): Place {
  return { lat: degrees(Math.atan2(z, Math.hypot(x, y))), lon: degrees(Math.atan2(y, x)) };
}

/** Level, and clockwise from north. At a pole, north is the way that the place's own meridian was going. */
export function bearingVector(place: Place, bearingDeg: number): Vector {
  const east: Vector = [-Math.sin(radians(place.lon)), Math.cos(radians(place.lon)), 0];
  return turnTowards(cross(directionOf(place), east), east, radians(bearingDeg));
}

export function bearingOf(place: Place, along: Vector): number {
  return degrees(Math.atan2(dot(along, bearingVector(place, 90)), dot(along, bearingVector(place, 0))));
}

export function angleBetweenRad(from: Place, to: Place): number {
  const [a, b] = [directionOf(from), directionOf(to)];
  return Math.atan2(length(cross(a, b)), dot(a, b));
}

export function travel(from: Place, bearingDeg: number, angleRad: number): Place {
  return placeOf(turnTowards(directionOf(from), bearingVector(from, bearingDeg), angleRad));
}

/** Along the great circle. */
export function between(from: Place, to: Place, share: number): Place {
  return travel(from, bearingOf(from, directionOf(to)), share * angleBetweenRad(from, to));
}

/** Applies the least rotation that takes the unit vector `from` to `to`. They must not be opposite. */
export function rotate(vector: Vector, from: Vector, to: Vector): Vector {
  const axis = cross(from, to);
  const sideways = cross(axis, vector);
  return add(add(vector, sideways), scale(cross(axis, sideways), 1 / (1 + dot(from, to))));
}
