import { useCallback } from "preact/hooks";
import { explain } from "../api/client";
import type { Body, Layer } from "../api/types";
import { getLegend, type Legend } from "./api";
import { useLatest } from "./hooks";
import { layerName } from "./map/pyramid";

type Scale = NonNullable<Legend["scales"]>[number];

const mostLabels = 7;

function ColorScale({ scale: { caption, colors, labels } }: { scale: Scale }) {
  const written = labels.flatMap((text, index) =>
    text ? [{ text, share: (index + 1) / colors.length }] : [],
  );
  const stride = Math.ceil(written.length / mostLabels);
  return (
    <figure class="color-scale">
      <div class="colors">
        {colors.map((color, index) => (
          <span key={index} style={{ backgroundColor: color }} />
        ))}
      </div>
      <div class="labels">
        {written
          .filter((_, index) => index % stride === 0)
          .map(({ text, share }) => (
            <span key={share} style={{ left: `${100 * share}%` }}>
              {text}
            </span>
          ))}
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

function MonthSlider({ month, onMonth }: { month: number; onMonth: (month: number) => void }) {
  const text = month > 0 ? `Month ${month}` : "Whole year";
  return (
    <label
      class="month"
      title="A month is a twelfth of this world's year. The northern spring equinox is in month 3."
    >
      <span>{text}</span>
      <input
        type="range"
        min={0}
        max={12}
        value={month}
        aria-label="Month"
        aria-valuetext={text}
        onInput={(event) => onMonth(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}

/** What the layer's colours mean, and which month they are for. */
export function LegendCard({
  body,
  layer,
  month,
  onMonth,
}: {
  body: Body;
  layer: Layer;
  month: number;
  onMonth: (month: number) => void;
}) {
  const name = layerName(layer, month);
  const { value: legend, error } = useLatest(
    useCallback((signal) => getLegend(body, name, signal), [body, name]),
  );
  return (
    <details class="card legend" open>
      <summary>{layer.name}</summary>
      <div class="legend-key" role="group" aria-label="Legend">
        {error !== undefined && <p class="muted">{explain(error)}</p>}
        {legend?.scales?.map((scale) => (
          <ColorScale key={scale.caption} scale={scale} />
        ))}
        {legend?.entries && legend.entries.length > 0 && (
          <ul class="entries">
            {legend.entries.map(({ code, name, color }) => (
              <li key={`${code} ${name}`}>
                <i style={{ backgroundColor: color }} />
                {layer.id === "koppen" && <b>{code}</b>}
                {name}
              </li>
            ))}
          </ul>
        )}
        {layer.has_months && <MonthSlider month={month} onMonth={onMonth} />}
      </div>
    </details>
  );
}
