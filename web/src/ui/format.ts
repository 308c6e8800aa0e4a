import type { LonLat } from "../surface";

/** With commas between thousands, and a true minus sign. */
export function formatNumber(value: number, decimals = 0): string {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const text = Math.abs(value).toLocaleString("en", digits);
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/** As "840,000" or "2.4 billion". */
export function formatPopulation(people: number): string {
  const short = { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 3 } as const;
  return people < 1e6 ? formatNumber(people) : people.toLocaleString("en", short);
}

export function formatDistance(distanceM: number): string {
  if (distanceM < 1000) return `${formatNumber(distanceM)} m`;
  return `${formatNumber(distanceM / 1000, distanceM < 1e4 ? 2 : distanceM < 1e5 ? 1 : 0)} km`;
}

/** As "12.07° N, 31.42° W". */
export function formatPlace({ lon, lat }: LonLat, decimals = 2): string {
  const east = lon > 180 ? lon - 360 : lon;
  const degrees = (angle: number) => `${Math.abs(angle).toFixed(decimals)}°`;
  return `${degrees(lat)} ${lat < 0 ? "S" : "N"}, ${degrees(east)} ${east < 0 ? "W" : "E"}`;
}

/** As "1 moon" or "3 moons". */
export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}
