import type { Body, Layer } from "../api/types";
import { degrees } from "../sphere";
import { IconButton } from "../ui/controls";
import { formatNumber, formatPlace } from "../ui/format";
import type { Climate, PlaceReport, Weather } from "./api";
import { Climograph } from "./Climograph";
import type { BodyMap } from "./map/body-map";
import { Dot, OnMap } from "./Marks";
import { useReading } from "./useReading";

function Height({ report, isExact, decimals }: { report: PlaceReport; isExact: boolean; decimals: number }) {
  if (report.height_m === null) return <span class="muted">No data</span>;
  return (
    <output class="height" aria-label="Height" aria-live="off">
      {!isExact && <small>about </small>}
      {formatNumber(report.height_m, isExact && decimals >= 4 ? 1 : 0)} m
    </output>
  );
}

const compassPoint = (bearingDeg: number) =>
  ["N", "NE", "E", "SE", "S", "SW", "W", "NW"].at(Math.round(bearingDeg / 45) % 8) ?? "";

function currentText({ current_east_m_s: east, current_north_m_s: north }: Weather): string {
  const towards = compassPoint(degrees(Math.atan2(east, north)));
  return east === 0 && north === 0
    ? "none"
    : `${formatNumber(Math.hypot(east, north), 2)} m/s to the ${towards}`;
}

/** A layer's value in words. The colours of winds and currents show their speed, and only this their direction. */
const valueTexts: Partial<Record<string, (weather: Weather) => string>> = {
  temperature: (weather) => `${formatNumber(weather.temperature_c, 1)} °C`,
  rain: (weather) => `${formatNumber(weather.rain_mm)} mm`,
  snow: (weather) => `${formatNumber(100 * weather.snow)}%`,
  wind: (weather) =>
    `${formatNumber(weather.wind_speed_m_s, 1)} m/s from the ${compassPoint(weather.wind_from_deg)}`,
  current: currentText,
};

function ClimateLines({ climate, layer, month }: { climate: Climate; layer: Layer; month: number }) {
  const { year, months, koppen } = climate;
  const value = valueTexts[layer.id]?.(months[month - 1] ?? year);
  const isDry = months.every((weather) => weather.rain_mm === 0);
  return (
    <div class="readout-climate">
      <Climograph climate={climate} month={month} isDry={isDry} />
      <p class="readout-line">
        <span class="warm">Mean {formatNumber(year.temperature_c, 1)} °C</span>
        {!isDry && koppen?.code && <abbr title={`Köppen class: ${koppen.name}`}>{koppen.code}</abbr>}
        <span class="wet" title="In 365 days. The bars are twelfths of that time.">
          {isDry ? "No rain" : `${formatNumber(year.rain_mm)} mm a year`}
        </span>
      </p>
      {value && (month > 0 || !["temperature", "rain"].includes(layer.id)) && (
        <p class="readout-line layer-value">
          <span class="muted">
            {layer.name}
            {month > 0 && `, month ${month}`}
          </span>
          {value}
        </p>
      )}
    </div>
  );
}

/** The place under the cursor: its height, biome and climate. */
export function Readout({
  map,
  body,
  layer,
  month,
}: {
  map: BodyMap;
  body: Body;
  layer: Layer;
  month: number;
}) {
  const reading = useReading(map, body);
  if (!reading) return null;
  const { place, decimals, source, report } = reading;
  const cover = report?.climate?.biome?.name ?? (report?.is_sea ? "Sea" : undefined);
  return (
    <section
      class={`card readout ${source}`}
      aria-label="This place"
      aria-live={source === "pin" ? "polite" : "off"}
    >
      {report && (
        <p class="readout-line">
          <Height report={report} isExact={body.can.place === true} decimals={decimals} />
          <span class="cover">{cover}</span>
        </p>
      )}
      <p class="readout-line muted">
        <span class="coordinates">{formatPlace(place, decimals)}</span>
        {source === "middle" && <span>centre</span>}
        {source === "pin" && (
          <IconButton icon="close" label="Clear this place" onClick={() => map.pinAt(undefined)} />
        )}
      </p>
      {report?.climate && (
        <ClimateLines climate={report.climate} layer={layer} month={layer.has_months ? month : 0} />
      )}
      <OnMap map={map}>{map.pin && <Dot map={map} place={map.pin} />}</OnMap>
    </section>
  );
}
