import { formatNumber } from "../ui/format";
import type { Climate } from "./api";
import { mix } from "../sphere";
import { axisFor, shareOf } from "./numbers";

const [left, right, top, bottom] = [30, 222, 8, 72];
const monthWidth = (right - left) / 12;

/** Rain as bars and temperature as a line. `month`, from 1 to 12, is picked out. */
export function Climograph({
  climate: { months },
  month,
  isDry,
}: {
  climate: Climate;
  month: number;
  isDry: boolean;
}) {
  const temperatures = months.map((weather) => weather.temperature_c);
  const rains = months.map((weather) => weather.rain_mm);
  const [warmth, wetness] = [axisFor(temperatures, 10), axisFor([0, ...rains], 50)];
  const xOf = (index: number) => left + (index + 0.5) * monthWidth;
  const yOf = (share: number) => mix(bottom, top, share);
  const range = (values: number[]) =>
    `${formatNumber(Math.min(...values))} to ${formatNumber(Math.max(...values))}`;
  return (
    <svg
      class="chart climograph"
      viewBox="0 0 252 88"
      role="img"
      aria-label={`Climograph: ${range(temperatures)} °C, and ${range(rains)} mm of rain a month`}
    >
      {month > 0 && (
        <rect class="chosen" x={xOf(month - 1.5)} y={top} width={monthWidth} height={bottom - top} />
      )}
      {warmth.ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${yOf(shareOf(warmth, tick))})`}>
          <line class="rule" x1={left} x2={right} />
          <text class="warm" x={left - 4} dy="0.35em" text-anchor="end">
            {formatNumber(tick)}°
          </text>
        </g>
      ))}
      {(isDry ? [] : [0, 0.5, 1]).map((share) => (
        <text key={share} class="wet" x={right + 4} y={yOf(share)} dy="0.35em">
          {formatNumber(share * wetness.most)}
        </text>
      ))}
      {rains.map((rainMm, index) => {
        const y = yOf(shareOf(wetness, rainMm));
        return (
          <g key={index}>
            <rect class="rain" x={xOf(index) - 5.5} y={y} width={11} height={bottom - y} rx={1} />
            <text x={xOf(index)} y={bottom + 13} text-anchor="middle">
              {index + 1}
            </text>
          </g>
        );
      })}
      <polyline
        class="temperature"
        points={temperatures.map((value, index) => `${xOf(index)},${yOf(shareOf(warmth, value))}`).join(" ")}
      />
    </svg>
  );
}
