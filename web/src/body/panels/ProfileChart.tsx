import { formatDistance, formatNumber } from "../../ui/format";
import type { Profile } from "../api";
import { clamp, mix } from "../../sphere";
import { axisFor, shareOf } from "../numbers";

const [width, left, right, top, bottom] = [308, 44, 304, 20, 116];

interface Props {
  profile: Profile;
  hasSea: boolean;
  /** The index of the sample that is pointed at. */
  pointed: number | undefined;
  onPoint: (index: number | undefined) => void;
}

export function ProfileChart({ profile, hasSea, pointed, onPoint }: Props) {
  const heights = profile.height_m.map((heightM) => heightM ?? 0);
  const last = heights.length - 1;
  const isWet = hasSea && heights.some((heightM) => heightM < 0);
  const axis = axisFor(isWet ? [0, ...heights] : heights, 5);
  const xOf = (index: number) => mix(left, right, index / last);
  const yOf = (heightM: number) => mix(bottom, top, shareOf(axis, heightM));
  const outline = heights
    .map((heightM, index) => `${xOf(index).toFixed(1)},${yOf(heightM).toFixed(1)}`)
    .join(" ");
  const point = (event: PointerEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * width;
    onPoint(Math.round(clamp((x - left) / (right - left), 0, 1) * last));
  };
  return (
    <svg
      class="chart profile"
      viewBox={`0 0 ${width} 134`}
      role="img"
      aria-label="Height profile"
      onPointerMove={point}
      onPointerDown={point}
      onPointerLeave={() => onPoint(undefined)}
    >
      {isWet && <rect class="sea" x={left} y={yOf(0)} width={right - left} height={bottom - yOf(0)} />}
      <polygon class="land" points={`${left},${bottom} ${outline} ${right},${bottom}`} />
      {axis.ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${yOf(tick)})`}>
          <line class="rule" x1={left} x2={right} />
          <text x={left - 5} dy="0.35em" text-anchor="end">
            {formatNumber(tick)}
          </text>
        </g>
      ))}
      <polyline class="skyline" points={outline} />
      <text x={left - 5} y={9} text-anchor="end">
        m
      </text>
      <text x={left} y={bottom + 14}>
        0
      </text>
      <text x={right} y={bottom + 14} text-anchor="end">
        {formatDistance(profile.length_m)}
      </text>
      {pointed !== undefined && (
        <>
          <circle class="mark-dot" cx={xOf(pointed)} cy={yOf(heights[pointed] ?? 0)} r={3.5} />
          <text class="pointed" x={right} y={9} text-anchor="end">
            {formatNumber(heights[pointed] ?? 0)} m at {formatDistance(profile.distance_m[pointed] ?? 0)}
          </text>
        </>
      )}
    </svg>
  );
}
