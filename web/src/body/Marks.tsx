// What the page's own tools draw on the map.
import type { ComponentChildren } from "preact";
import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useFrames } from "./hooks";
import type { BodyMap } from "./map/body-map";
import type { Place } from "../sphere";

/** Puts its children in an SVG over the map, wherever it stands in the page. */
export function OnMap({ map, children }: { map: BodyMap; children: ComponentChildren }) {
  const [holder] = useState(() => document.createElement("div"));
  useLayoutEffect(() => {
    map.overlay.append(holder);
    return () => {
      render(null, holder);
      holder.remove();
    };
  }, [map, holder]);
  useLayoutEffect(() =>
    render(
      <svg class="marks" aria-hidden="true">
        {children}
      </svg>,
      holder,
    ),
  );
  return null;
}

export function Line({
  map,
  corners,
  isClosed = false,
}: {
  map: BodyMap;
  corners: readonly Place[];
  isClosed?: boolean;
}) {
  useFrames(map);
  const path = map.path(corners, isClosed);
  return (
    <>
      <path class="mark-casing" d={path} />
      <path class={`mark-line ${isClosed ? "closed" : ""}`} d={path} />
    </>
  );
}

/** With `onDrag`, it is a handle. */
export function Dot({ map, place, onDrag }: { map: BodyMap; place: Place; onDrag?: (to: Place) => void }) {
  useFrames(map);
  const point = map.project(place);
  if (!point) return null;
  const grab = (event: PointerEvent) => {
    event.stopPropagation();
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
  };
  const drag = (event: PointerEvent) => {
    if (!(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    const { left, top } = map.overlay.getBoundingClientRect();
    const to = map.pick(event.clientX - left, event.clientY - top);
    if (to) onDrag?.(to);
  };
  return (
    <g transform={`translate(${point.x} ${point.y})`}>
      <circle class={onDrag ? "mark-handle" : "mark-dot"} r={5} />
      {onDrag && <circle class="mark-grip" r={16} onPointerDown={grab} onPointerMove={drag} />}
    </g>
  );
}
