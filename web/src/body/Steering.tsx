import { useMemo } from "preact/hooks";
import { IconButton, Segmented } from "../ui/controls";
import { formatNumber } from "../ui/format";
import { Icon } from "../ui/Icon";
import { useFrames } from "./hooks";
import type { BodyMap } from "./map/body-map";
import { Zoomer } from "./map/controls";
import type { Shape } from "./map/stage";
import { roundDown } from "./numbers";

const shapes = [
  { value: "globe", label: "Globe" },
  { value: "flat", label: "Flat" },
] as const;

const slantDeg = 68;

function ScaleBar({ map }: { map: BodyMap }) {
  const lengthM = roundDown(110 * map.metresPerPixel());
  return (
    <div
      class="scale-bar"
      title="True in the middle of the view"
      style={{ width: lengthM / map.metresPerPixel() }}
    >
      {lengthM < 1000 ? `${lengthM} m` : `${formatNumber(lengthM / 1000)} km`}
    </div>
  );
}

function PathButton({
  label,
  onClick,
  children,
  disabled,
}: {
  label: string;
  onClick: () => void;
  children: preact.ComponentChildren;
  disabled?: boolean;
}) {
  return (
    <button
      type="button"
      class="button quiet square"
      aria-label={label}
      title={label}
      onClick={onClick}
      disabled={disabled}
    >
      {children}
    </button>
  );
}

function TurnButtons({ map }: { map: BodyMap }) {
  const { headingDeg, tiltDeg, rangeM } = map.view;
  const isTilted = tiltDeg > 10;
  // From orbit there is no horizon to see, so tilting also descends.
  const tilted = { tiltDeg: slantDeg, rangeM: Math.min(rangeM, 0.2 * map.radiusM) };
  return (
    <>
      <PathButton
        label={isTilted ? "Look straight down" : "Look towards the horizon"}
        onClick={() => map.glideTo({ ...map.view, ...(isTilted ? { tiltDeg: 0 } : tilted) })}
      >
        <Icon path={isTilted ? "M5 5h14v14H5zM12 5v14M5 12h14" : "M7 7h10l5 11H2zM12 7v11M5 11.5h14"} />
      </PathButton>
      <PathButton label="Turn north up" onClick={() => map.glideTo({ ...map.view, headingDeg: 0 })}>
        <svg
          class="icon compass"
          viewBox="0 0 24 24"
          aria-hidden="true"
          style={{ rotate: `${-headingDeg}deg` }}
        >
          <path d="M12 22l-4-10h8z" />
          <path d="M12 2l-4 10h8z" />
        </svg>
      </PathButton>
    </>
  );
}

/** The scale, and buttons for all that the mouse and fingers can do to the view. */
export function Steering({
  map,
  shape,
  onShape,
}: {
  map: BodyMap;
  shape: Shape;
  onShape: (shape: Shape) => void;
}) {
  useFrames(map);
  const zoomer = useMemo(() => new Zoomer(map), [map]);
  return (
    <div class="steering">
      <ScaleBar map={map} />
      <div class="card shapes">
        <Segmented label="Shape of the map" options={shapes} value={shape} onChange={onShape} />
      </div>
      <div class="card turning" role="group" aria-label="View">
        {shape === "globe" && <TurnButtons map={map} />}
        <IconButton
          icon="globe"
          label="See the whole world"
          onClick={() => map.glideTo(map.stage.whole(map.view, map.size))}
        />
        <span class="zooming">
          <IconButton icon="minus" label="Zoom out" onClick={() => zoomer.zoomIn(-1)} />
          <IconButton icon="plus" label="Zoom in" onClick={() => zoomer.zoomIn(1)} />
        </span>
      </div>
    </div>
  );
}
