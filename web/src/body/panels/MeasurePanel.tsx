import { useCallback, useState } from "preact/hooks";
import { explain } from "../../api/client";
import type { Body } from "../../api/types";
import { Button, Loading, Notice } from "../../ui/controls";
import { formatDistance, formatNumber } from "../../ui/format";
import { getProfile, mostProfileCorners } from "../api";
import { pause, useClicks, useLatest } from "../hooks";
import type { BodyMap } from "../map/body-map";
import { angleBetweenRad, type Place } from "../../sphere";
import { Dot, Line, OnMap } from "../Marks";
import { ProfileChart } from "./ProfileChart";

interface Props {
  map: BodyMap;
  body: Body;
  corners: readonly Place[];
}

function Heights({ map, body, corners }: Props) {
  const [pointed, setPointed] = useState<number>();
  const load = useCallback(
    (signal: AbortSignal) => pause(signal).then(() => getProfile(body, corners, signal)),
    [body, corners],
  );
  const { value: profile, error, isLoading } = useLatest(load);
  if (error) return <Notice kind="error">{explain(error)}</Notice>;
  if (!profile) return <Loading text="Reading the heights…" />;
  const heights = profile.height_m.filter((heightM) => heightM !== null);
  if (heights.length === 0) return <p class="muted">There are no heights along this line.</p>;
  const [lat, lon] = [profile.lat_deg[pointed ?? -1], profile.lon_deg[pointed ?? -1]];
  return (
    <div class={isLoading ? "stale" : ""} aria-busy={isLoading}>
      <ProfileChart profile={profile} hasSea={body.has_sea} pointed={pointed} onPoint={setPointed} />
      <p class="readout-line muted">
        <span>Lowest {formatNumber(Math.min(...heights))} m</span>
        <span>Highest {formatNumber(Math.max(...heights))} m</span>
      </p>
      <OnMap map={map}>
        {lat !== undefined && lon !== undefined && <Dot map={map} place={{ lat, lon }} />}
      </OnMap>
    </div>
  );
}

export function MeasurePanel({
  map,
  body,
  corners,
  onCorners,
  onClose,
}: Props & { onCorners: (corners: readonly Place[]) => void; onClose: () => void }) {
  useClicks(
    map,
    (place) => onCorners([...corners, map.rounded(place)].slice(0, mostProfileCorners)),
    onClose,
  );
  const lengthM =
    body.radius_m *
    corners.reduce((sum, corner, index) => sum + angleBetweenRad(corners[index - 1] ?? corner, corner), 0);
  return (
    <>
      {corners.length < 2 ? (
        <p class="muted">
          Choose {corners.length === 0 ? "a place on the map to start from" : "the next place"}.
        </p>
      ) : (
        <p class="distance">
          <output aria-label="Distance">{formatDistance(lengthM)}</output>
          <span class="muted">Drag a point, or add more.</span>
        </p>
      )}
      {lengthM > 0 && body.has_ground && body.can.profile && (
        <Heights map={map} body={body} corners={corners} />
      )}
      <div class="row">
        <Button icon="undo" disabled={corners.length === 0} onClick={() => onCorners(corners.slice(0, -1))}>
          Undo
        </Button>
        <Button icon="trash" disabled={corners.length === 0} onClick={() => onCorners([])}>
          Clear
        </Button>
      </div>
      <OnMap map={map}>
        <Line map={map} corners={corners} />
        {corners.map((corner, index) => (
          <Dot
            key={index}
            map={map}
            place={corner}
            onDrag={(to) => onCorners(corners.with(index, map.rounded(to)))}
          />
        ))}
      </OnMap>
    </>
  );
}
