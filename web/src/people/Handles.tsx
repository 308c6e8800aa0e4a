import { useRef } from "preact/hooks";
import type { LonLat, MapSurface, Pixel } from "../surface";
import type { Corner, Editor } from "./Editor";
import { shapeOf } from "./shape";
import { isSpot, nameOf, pointOf, ringsOf, type Feature, type Point } from "./sidecar";
import { centreOf, movedTo, pairsOf } from "./geometry";

const leastGapPx = 16;
const leastDragPx = 3;
const stepOfKey: Record<string, Pixel | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** A point of a feature, or the middle of an edge, where one can be added. */
interface Grip {
  corner: Corner;
  isNew: boolean;
  place: LonLat;
  at: Pixel;
}

/** Those on the screen, thinned where a line has more points than there is room for. */
function gripsOf(surface: MapSurface, feature: Feature, current?: Corner): Grip[] {
  const { clientWidth, clientHeight } = surface.overlay;
  const grips: Grip[] = [];
  const offer = (place: LonLat, corner: Corner, isNew: boolean) => {
    const at = surface.project(place);
    if (!at || at.x < 0 || at.y < 0 || at.x > clientWidth || at.y > clientHeight) return;
    const isCurrent = !isNew && corner.ring === current?.ring && corner.index === current.index;
    const isCrowded = grips.some((grip) => Math.hypot(grip.at.x - at.x, grip.at.y - at.y) < leastGapPx);
    if (isCurrent || !isCrowded) grips.push({ corner, isNew, place, at });
  };
  const { rings } = shapeOf(feature);
  rings.forEach((places, ring) => places.forEach((place, index) => offer(place, { ring, index }, false)));
  rings.forEach((places, ring) =>
    pairsOf(places, feature.list === "regions").forEach((ends, i) =>
      offer(centreOf(ends), { ring, index: i + 1 }, true),
    ),
  );
  return grips;
}

function ringsWith(feature: Feature, { corner, isNew }: Grip, place: LonLat): Point[][] {
  const rings = ringsOf(feature).map((ring) => [...ring]);
  const old = isNew ? undefined : rings[corner.ring]?.[corner.index];
  rings[corner.ring]?.splice(corner.index, old ? 1 : 0, old ? movedTo(old, place) : pointOf(place));
  return rings;
}

/** The grips by which the selected feature is moved and reshaped, with a pointer or with the arrow keys. */
export function Handles({ editor, feature }: { editor: Editor; feature: Feature }) {
  const { surface } = editor;
  const group = useRef<SVGGElement>(null);
  const drag = useRef<{ feature: Feature; grip: Grip; from: Pixel; rings?: Point[][] }>();

  const startDrag = (event: PointerEvent, grip: Grip) => {
    if (event.button !== 0) return;
    event.stopPropagation();
    // The group holds the pointer, since the grip itself may be drawn anew.
    group.current?.setPointerCapture(event.pointerId);
    drag.current = { feature, grip, from: { x: event.clientX, y: event.clientY } };
    if (!grip.isNew) editor.set({ corner: grip.corner });
  };
  const continueDrag = (event: PointerEvent) => {
    if (!drag.current) return;
    const { feature: original, grip, from, rings } = drag.current;
    const [dx, dy] = [event.clientX - from.x, event.clientY - from.y];
    const place = surface.pick(grip.at.x + dx, grip.at.y + dy);
    if (!place || (!rings && Math.hypot(dx, dy) < leastDragPx)) return;
    drag.current.rings = ringsWith(original, grip, original.list === "roads" ? editor.snap(place) : place);
    editor.corner = grip.corner;
    editor.preview(original, drag.current.rings);
  };
  const endDrag = (event: PointerEvent) => {
    if (!drag.current) return;
    event.stopPropagation();
    const { feature: original, grip, rings } = drag.current;
    drag.current = undefined;
    editor.corner = grip.corner;
    if (event.type === "pointerup" && (rings ?? grip.isNew))
      editor.reshape(original, rings ?? ringsWith(original, grip, grip.place));
    else editor.preview(original, undefined);
  };
  const press = (event: KeyboardEvent, grip: Grip) => {
    const step = stepOfKey[event.key];
    const distancePx = event.shiftKey ? 1 : 8;
    const place = step && surface.pick(grip.at.x + distancePx * step.x, grip.at.y + distancePx * step.y);
    if (place) editor.reshape(feature, ringsWith(feature, grip, place));
    else if (event.key === "Enter" && grip.isNew)
      editor.reshape(feature, ringsWith(feature, grip, grip.place));
    else if (event.key === "Delete" && !isSpot(feature.list)) editor.removeCorner();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  return (
    <g ref={group} onPointerMove={continueDrag} onPointerUp={endDrag} onPointerCancel={endDrag}>
      {gripsOf(surface, feature, editor.corner).map((grip) => {
        const { corner, isNew, at } = grip;
        const isCurrent =
          !isNew && corner.ring === editor.corner?.ring && corner.index === editor.corner.index;
        const look = isSpot(feature.list) ? "spot" : isNew ? "new" : isCurrent ? "current" : "";
        const label = isSpot(feature.list)
          ? `Move ${nameOf(feature)}`
          : isNew
            ? `Add a point after ${corner.index}`
            : `Point ${corner.index + 1}`;
        return (
          <g
            key={`${corner.ring} ${corner.index} ${isNew}`}
            class={`people-grip ${look}`}
            transform={`translate(${at.x} ${at.y})`}
            role="button"
            tabindex={0}
            aria-label={label}
            onPointerDown={(event) => startDrag(event, grip)}
            onKeyDown={(event) => press(event, grip)}
            onFocus={() => editor.set({ corner: isNew ? undefined : corner })}
          >
            <circle class="reach" r={14} />
            <circle r={isSpot(feature.list) ? 10 : isNew ? 3.5 : 5} />
          </g>
        );
      })}
    </g>
  );
}
