import type { BodyMap } from "../map/body-map";
import { angleBetweenRad, degrees, type Place, travel } from "../../sphere";
import { Dot, Line, OnMap } from "../Marks";

/** A window: a north-up square on the azimuthal equidistant plane that touches the body at its middle. */
export interface Square extends Place {
  readonly widthKm: number;
}

/** Round the square in quarters of its side, from the north-west corner, in halves of its width. */
const outline = [-1, -0.5, 0, 0.5].flatMap((_, side) =>
  [-1, -0.5, 0, 0.5].map((along) => ({
    bearingDeg: 90 * side + degrees(Math.atan(along)),
    reach: Math.hypot(1, along),
  })),
);

/** The middle moves it, and the corners resize it. */
export function ExportSquare({
  map,
  square,
  onChange,
}: {
  map: BodyMap;
  square: Square;
  onChange: (change: Partial<Square>) => void;
}) {
  const halfRad = (500 * square.widthKm) / map.radiusM;
  const edge = outline.map(({ bearingDeg, reach }) => travel(square, bearingDeg, reach * halfRad));
  const resize = (corner: Place) => {
    const widthKm = (Math.SQRT2 * angleBetweenRad(square, corner) * map.radiusM) / 1000;
    onChange({ widthKm: Number(widthKm.toPrecision(2)) });
  };
  return (
    <OnMap map={map}>
      <Line map={map} corners={edge} isClosed />
      {edge.map(
        (place, index) => index % 4 === 0 && <Dot key={index} map={map} place={place} onDrag={resize} />,
      )}
      <Dot map={map} place={square} onDrag={(to) => onChange(map.rounded(to))} />
    </OnMap>
  );
}
