import type { Atlas, Body, NamedPlace } from "../../api/types";
import { bodyHref } from "../../route";
import { Button, Notice } from "../../ui/controls";
import { formatDistance } from "../../ui/format";
import type { BodyMap } from "../map/body-map";
import { spanPerRange } from "../map/view";

export function visit(map: BodyMap, { lat_deg: lat, lon_deg: lon, width_m: widthM }: NamedPlace): void {
  map.glideTo({ lat, lon, rangeM: (0.9 * widthM) / spanPerRange, headingDeg: 0, tiltDeg: 45 });
}

const hints = [
  ["Move", "Drag, or the arrow keys"],
  ["Zoom", "Scroll, pinch, or + and −"],
  ["Turn and tilt", "Right drag, two fingers, or Shift and the arrows"],
];

function Facts({ rows }: { rows: string[][] }) {
  return (
    <dl class="body-facts">
      {rows.map(([label, text]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function AboutPanel({ atlas, body, map }: { atlas: Atlas; body: Body; map: BodyMap }) {
  const key = body.trial?.of ?? body.key;
  const system = atlas.systems.find(({ bodies }) => bodies.some((entry) => entry.key === key));
  const neighbours = system?.name ? system.bodies.filter((entry) => entry.key !== key) : [];
  return (
    <>
      {body.notes && <p>{body.notes}</p>}
      {body.warnings.map((warning) => (
        <Notice key={warning} kind="warning">
          {warning}
        </Notice>
      ))}
      <Facts rows={body.facts.map(({ label, text }) => [label, text])} />
      {body.places.length > 0 && <h3>Places to fly to</h3>}
      {body.places.map((place) => (
        <Button key={place.name} icon="marker" onClick={() => visit(map, place)}>
          {place.name} <span class="muted">{formatDistance(place.width_m)} across</span>
        </Button>
      ))}
      {neighbours.length > 0 && (
        <>
          <h3>Also in {system?.name}</h3>
          <div class="row neighbours">
            {neighbours.map((entry) => (
              <a key={entry.key} class="button" href={bodyHref(entry.key)}>
                {entry.name}
              </a>
            ))}
          </div>
        </>
      )}
      <h3>Getting about</h3>
      <Facts rows={hints} />
    </>
  );
}
