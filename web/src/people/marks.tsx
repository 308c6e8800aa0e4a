import { sizeClassOf, symbolRadiusPx } from "./labels";
import { colorOf, type Feature } from "./sidecar";

/** The mark of a settlement or marker, round (0, 0) of an SVG. */
export function Mark({ feature }: { feature: Feature }) {
  const r = symbolRadiusPx(feature);
  const fill = colorOf(feature);
  if (feature.list === "markers") return <path class="people-mark" fill={fill} d="M0-6L5 0 0 6-5 0z" />;
  if (feature.entry.kind === "outpost") {
    return <rect class="people-mark" fill={fill} x={-r} y={-r} width={2 * r} height={2 * r} />;
  }
  return (
    <>
      <circle class="people-mark" fill={fill} r={r} />
      {sizeClassOf(feature) === 3 && (
        <circle r={2.2} fill={feature.entry.kind === "capital" ? "#b8352c" : "#10151e"} />
      )}
    </>
  );
}

/** A feature's look on the map, for a list. */
export function Swatch({ feature }: { feature: Feature }) {
  const color = colorOf(feature);
  return (
    <svg class="people-swatch" viewBox="-10 -10 20 20" aria-hidden="true">
      {feature.list === "roads" ? (
        <path d="M-7 5C0 5 0-5 7-5" fill="none" stroke={color} stroke-width="2" />
      ) : feature.list === "regions" ? (
        <path d="M-6-4L1-7 7-2 4 6-5 6z" fill={color} fill-opacity="0.3" stroke={color} />
      ) : (
        <Mark feature={feature} />
      )}
    </svg>
  );
}
