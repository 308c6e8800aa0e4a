import { useEffect, useRef, useState } from "preact/hooks";
import type { Body, Layer } from "../api/types";
import { followAddress } from "./address";
import { BodyMap } from "./map/body-map";
import { listenTo } from "./map/controls";
import { loadStageClass } from "./map/scenery";
import type { Shape } from "./map/stage";

interface Props {
  body: Body;
  shape: Shape;
  layer: Layer;
  month: number;
  onReady: (map: BodyMap) => void;
  onFailure: (error: unknown) => void;
}

/** Owns the map, and keeps it showing what the page has chosen. */
export function MapView({ body, shape, layer, month, onReady, onFailure }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const overlay = useRef<HTMLDivElement>(null);
  const made = useRef<BodyMap>();
  const [life] = useState(() => new AbortController());
  useEffect(() => () => life.abort(), [life]);

  useEffect(() => {
    let isWanted = true;
    const show = async () => {
      const stageClass = await loadStageClass(shape);
      if (!isWanted || !element.current || !overlay.current) return;
      const isNew = !made.current;
      const map = (made.current ??= new BodyMap(element.current, overlay.current, body, shape, stageClass));
      map.replace(body, shape, stageClass);
      map.showLayer(layer, month);
      if (!isNew) return;
      life.signal.addEventListener("abort", () => map.destroy());
      map.failures.add(onFailure);
      listenTo(map, life.signal);
      followAddress(map, life.signal);
      onReady(map);
    };
    show().catch(onFailure);
    return () => {
      isWanted = false;
    };
  }, [body, shape, layer, month, life, onReady, onFailure]);

  return (
    <div
      ref={element}
      class="map"
      role="application"
      tabIndex={0}
      aria-label={`${shape === "flat" ? "Map" : "Globe"} of ${body.name}`}
      aria-description="Arrows move, plus and minus zoom, Shift with arrows turns and tilts, and Enter clicks the middle."
    >
      <div ref={overlay} class="map-overlay" />
    </div>
  );
}
