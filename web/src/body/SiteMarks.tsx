import type { NamedPlace } from "../api/types";
import { Icon } from "../ui/Icon";
import { useFrames } from "./hooks";
import type { BodyMap } from "./map/body-map";
import { visit } from "./panels/AboutPanel";

/** A button over each volcanic site, until the site itself is large enough to see. */
export function SiteMarks({ map, places }: { map: BodyMap; places: readonly NamedPlace[] }) {
  useFrames(map);
  const { width, height } = map.size;
  return (
    <>
      {places.map((place) => {
        const point = map.project({ lat: place.lat_deg, lon: place.lon_deg });
        const isInSight = point && point.x > 0 && point.y > 0 && point.x < width && point.y < height;
        if (!isInSight || place.width_m / map.metresPerPixel() > 200) return null;
        return (
          <button
            key={place.name}
            type="button"
            class="site-mark"
            style={{ left: point.x, top: point.y }}
            aria-label={`Fly to ${place.name}`}
            onClick={() => visit(map, place)}
          >
            <Icon path="M3 20l6-11h6l6 11zM12 5V2M8 5.5L6.5 3.5M16 5.5l1.500-2" />
            {place.name}
          </button>
        );
      })}
    </>
  );
}
