import { angleBetweenRad, between, clamp, mix, type Place, radians, smoothstep, wrapDeg } from "../../sphere";

/** CSS pixels from the map's top left corner. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The place in the middle of the map, and where it is seen from. The flat map ignores heading and tilt. */
export interface View extends Place {
  /** From the eye to the ground there. */
  readonly rangeM: number;
  /** The bearing that is up on the screen. */
  readonly headingDeg: number;
  /** 0 looks straight down. */
  readonly tiltDeg: number;
}

export const greatestTiltDeg = 82;
/** The width of ground that spans the map's shorter side, for each metre of range. */
export const spanPerRange = 2 * Math.tan(radians(20));

export const middleOf = (size: Size): Point => ({ x: size.width / 2, y: size.height / 2 });

export function metresPerPixel(view: View, size: Size): number {
  return (view.rangeM * spanPerRange) / Math.min(size.width, size.height);
}

/** How many decimals of a degree tell apart places that are `stepM` apart. */
export function decimalsFor(stepM: number, radiusM: number): number {
  return clamp(Math.ceil(Math.log10(radians(radiusM) / stepM)), 1, 7);
}

export function rounded(place: Place, decimals: number): Place {
  return { lat: Number(place.lat.toFixed(decimals)), lon: Number(place.lon.toFixed(decimals)) };
}

export interface Flight {
  readonly durationMs: number;
  at(share: number): View;
}

/** Rises, travels and descends so that the ground seems to move evenly (van Wijk and Nuij 2003, with ρ² = 2). */
export function flight(from: View, to: View, radiusM: number): Flight {
  const [near, far] = [from.rangeM, to.rangeM];
  const wayM = Math.max(angleBetweenRad(from, to) * radiusM, 1e-4 * Math.min(near, far));
  const start = -Math.asinh((far ** 2 - near ** 2 + 4 * wayM ** 2) / (4 * near * wayM));
  const end = -Math.asinh((far ** 2 - near ** 2 - 4 * wayM ** 2) / (4 * far * wayM));
  return {
    durationMs: clamp(350 + 330 * Math.abs(end - start), 350, 4500),
    at(share) {
      if (share >= 1) return to;
      const eased = smoothstep(0, 1, share);
      const now = mix(start, end, eased);
      const gone = (near * Math.sinh(now - start)) / (2 * wayM * Math.cosh(now));
      return {
        ...between(from, to, clamp(gone, 0, 1)),
        rangeM: (near * Math.cosh(start)) / Math.cosh(now),
        headingDeg: from.headingDeg + wrapDeg(to.headingDeg - from.headingDeg) * eased,
        tiltDeg: mix(from.tiltDeg, to.tiltDeg, eased),
      };
    },
  };
}
