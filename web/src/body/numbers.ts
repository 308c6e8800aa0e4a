/** To 1, 2 or 5 times a power of ten. */
export function roundDown(value: number): number {
  const power = 10 ** Math.floor(Math.log10(value));
  return Number((power * ([5, 2].find((step) => step * power <= value) ?? 1)).toPrecision(1));
}

export interface Axis {
  readonly least: number;
  readonly most: number;
  readonly ticks: readonly number[];
}

/** Round limits that hold the values, at least `leastSpan` apart, and about four round steps between them. */
export function axisFor(values: readonly number[], leastSpan: number): Axis {
  const lowest = Math.min(...values);
  const highest = Math.max(...values, lowest + leastSpan);
  const step = roundDown((highest - lowest) / 1.6);
  const [first, last] = [Math.floor(lowest / step), Math.ceil(highest / step)];
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  return { least: first * step, most: last * step, ticks };
}

export const shareOf = ({ least, most }: Axis, value: number) => (value - least) / (most - least);
