import type { MapSurface } from "../surface";
import type { Editor } from "./Editor";
import { Handles } from "./Handles";
import { placeAll, type Placed } from "./labels";
import { Mark } from "./marks";
import { shapeOf } from "./shape";
import { colorOf, isSpot, keyOf, nameOf, type Feature } from "./sidecar";

/** Anything smaller would be a speck. */
const leastWidthPx = 4;

function pathOf(surface: MapSurface, feature: Feature): string {
  const { rings, widthRad } = shapeOf(feature);
  if (widthRad * surface.radiusM < leastWidthPx * surface.metresPerPixel()) return "";
  return rings.map((ring) => surface.path(ring, feature.list === "regions")).join("");
}

interface Look {
  isSelected: boolean;
  onPick: () => void;
}

function Line({ feature, path, isSelected, onPick }: Look & { feature: Feature; path: string }) {
  return (
    <g
      class={`people-line ${feature.list} ${isSelected ? "selected" : ""}`}
      data-kind={feature.entry.kind}
      style={{ color: colorOf(feature) }}
    >
      <path class="casing" d={path} />
      <path class="ink" d={path} />
      <path class="reach" d={path} onClick={onPick} />
    </g>
  );
}

function Name({ feature, symbol, label, isSelected, onPick }: Look & Placed) {
  return (
    <g class={`people-name ${feature.list} ${isSelected ? "selected" : ""}`} onClick={onPick}>
      {!label && <title>{nameOf(feature)}</title>}
      {symbol && (
        <g transform={`translate(${symbol.x} ${symbol.y})`}>
          <circle class="reach" r={10} />
          <Mark feature={feature} />
        </g>
      )}
      {label && (
        <text
          transform={`translate(${label.x} ${label.y}) rotate(${label.turnDegrees})`}
          style={{ font: label.font, letterSpacing: `${label.spacingPx}px`, color: colorOf(feature) }}
        >
          {label.text}
        </text>
      )}
    </g>
  );
}

/** The road or region that is being drawn. */
function Draft({ editor: { tool, surface } }: { editor: Editor }) {
  if (tool?.action !== "add") return null;
  const isClosed = tool.list === "regions" && tool.points.length > 2;
  const last = tool.points.at(-1);
  return (
    <g class={`people-draft ${isClosed ? "closed" : ""}`}>
      {tool.points.length > 1 && <path d={surface.path(tool.points, isClosed)} />}
      {last && tool.pointer && <path class="next" d={surface.path([last, tool.pointer], false)} />}
      {tool.points.map((place, i) => {
        const at = surface.project(place);
        return at && <circle key={i} cx={at.x} cy={at.y} r={4} />;
      })}
    </g>
  );
}

/** The human layer over the map. It is drawn again for each frame, and for each change. */
export function Overlay({ editor }: { editor: Editor }) {
  if (!editor.isShown) return null;
  const { surface, features, tool } = editor;
  const selected = editor.isPanelOpen ? editor.selected : undefined;
  const isSelected = ({ list, entry }: Feature) => list === selected?.list && entry.id === selected.entry.id;
  const lookOf = (feature: Feature): Look => ({
    isSelected: isSelected(feature),
    onPick() {
      editor.select(feature);
      editor.showPanel();
    },
  });
  // Regions are ranked above roads, so they are drawn under them.
  const lines = features
    .filter(({ list }) => !isSpot(list))
    .map((line) => (selected && isSelected(line) ? selected : line));

  return (
    <svg class="people-overlay" role="group" aria-label="Settlements, markers, roads and regions">
      {lines.map((feature) => {
        const path = pathOf(surface, feature);
        return path && <Line key={keyOf(feature)} feature={feature} path={path} {...lookOf(feature)} />;
      })}
      {placeAll(surface, features, selected).map((placed) => (
        <Name key={keyOf(placed.feature)} {...placed} {...lookOf(placed.feature)} />
      ))}
      <Draft editor={editor} />
      {selected && editor.canEdit && !tool && <Handles editor={editor} feature={selected} />}
    </svg>
  );
}
