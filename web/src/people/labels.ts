// Chooses which symbols and names to show, so that none lies on another. The more important go first.
import type { MapSurface, Pixel } from "../surface";
import { shapeOf } from "./shape";
import { isSpot, keyOf, type Feature } from "./sidecar";

export interface Label extends Pixel {
  text: string;
  /** The CSS shorthand. */
  font: string;
  spacingPx: number;
  turnDegrees: number;
}

export interface Placed {
  feature: Feature;
  /** Only settlements and markers have one. */
  symbol?: Pixel;
  /** Its pixel is the middle of the text. */
  label?: Label;
}

interface Box extends Pixel {
  halfWidth: number;
  halfHeight: number;
}

const cellPx = 64;
const maxSymbols = 400;
const maxNameLength = 40;
/** Round each name. More would be lost, and less would read as one name. */
const marginPx = 3;

/** The boxes that are taken, filed by the cells that they touch. */
class Space {
  private readonly boxesOfCell = new Map<number, Box[]>();

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {}

  holds({ x, y, halfWidth, halfHeight }: Box): boolean {
    return x >= halfWidth && x <= this.width - halfWidth && y >= halfHeight && y <= this.height - halfHeight;
  }

  isFree(box: Box): boolean {
    const overlaps = (other: Box) =>
      Math.abs(box.x - other.x) < box.halfWidth + other.halfWidth &&
      Math.abs(box.y - other.y) < box.halfHeight + other.halfHeight;
    return !this.cellsUnder(box).some((boxes) => boxes.some(overlaps));
  }

  take(box: Box): void {
    for (const boxes of this.cellsUnder(box)) boxes.push(box);
  }

  private cellsUnder({ x, y, halfWidth, halfHeight }: Box): Box[][] {
    const cells = [];
    for (let row = Math.floor((y - halfHeight) / cellPx); row * cellPx <= y + halfHeight; row++) {
      for (let column = Math.floor((x - halfWidth) / cellPx); column * cellPx <= x + halfWidth; column++) {
        const boxes = this.boxesOfCell.get(row * 1024 + column) ?? [];
        this.boxesOfCell.set(row * 1024 + column, boxes);
        cells.push(boxes);
      }
    }
    return cells;
  }
}

/** From 0 for a hamlet to 3 for a great city or a capital. */
export function sizeClassOf({ list, entry }: Feature): number {
  if (list !== "settlements") return 1;
  if (entry.kind === "capital") return 3;
  if (entry.population == null) return entry.kind === "outpost" ? 0 : 1;
  return [1e4, 5e5, 5e6].filter((people) => (entry.population ?? 0) >= people).length;
}

export const symbolRadiusPx = (feature: Feature) => 3 + 0.75 * sizeClassOf(feature);

function importanceOf(feature: Feature): number {
  const classOfList = { settlements: sizeClassOf(feature), regions: 2.5, markers: 0.9, roads: 0.5 };
  return classOfList[feature.list] * 1e12 + (feature.entry.population ?? 0);
}

export function byImportance(features: Feature[]): Feature[] {
  const ranked = features.map((feature) => ({ feature, importance: importanceOf(feature) }));
  return ranked.sort((a, b) => b.importance - a.importance).map(({ feature }) => feature);
}

const ruler = document.createElement("canvas").getContext("2d");

function letteringOf(feature: Feature, name: string) {
  const size = sizeClassOf(feature);
  const [sans, serif] = ['"Inter Variable", sans-serif', '"Source Serif 4 Variable", serif'];
  const { weight, sizePx, family, spacingPx } = {
    settlements: { weight: size >= 2 ? 600 : 500, sizePx: 11 + size, family: sans, spacingPx: 0 },
    markers: { weight: 500, sizePx: 13, family: serif, spacingPx: 0 },
    roads: { weight: 500, sizePx: 11, family: sans, spacingPx: 0.4 },
    regions: { weight: 600, sizePx: 13, family: serif, spacingPx: 2 },
  }[feature.list];
  const letters = Array.from(name.replace(/\s+/g, " "));
  const short = letters.slice(0, maxNameLength).join("") + (letters.length > maxNameLength ? "…" : "");
  const text = feature.list === "regions" ? short.toUpperCase() : short;
  const font = `${weight} ${sizePx}px ${family}`;
  if (ruler) ruler.font = font;
  const widthPx = (ruler?.measureText(text).width ?? 0) + spacingPx * text.length;
  return { text, font, spacingPx, halfWidth: widthPx / 2 + marginPx, halfHeight: sizePx / 2 + marginPx };
}

type Lettering = ReturnType<typeof letteringOf>;
type Position = Pixel & { turnDegrees: number };

/** Right, left, above and below. */
function positionsBeside(
  { x, y }: Pixel,
  radiusPx: number,
  { halfWidth, halfHeight }: Lettering,
): Position[] {
  const [across, down] = [radiusPx + halfWidth + 2.5, radiusPx + halfHeight + 2.5];
  return [
    { x: x + across, y },
    { x: x - across, y },
    { x, y: y - down },
    { x, y: y + down },
  ].map((pixel) => ({ ...pixel, turnDegrees: 0 }));
}

function positionsOn(
  surface: MapSurface,
  feature: Feature,
  { halfWidth, halfHeight }: Lettering,
): Position[] {
  const { anchors, widthRad } = shapeOf(feature);
  if ((widthRad * surface.radiusM) / surface.metresPerPixel() < 2 * halfWidth) return [];
  return anchors.flatMap(({ place, toward }) => {
    const at = surface.project(place);
    if (!at) return [];
    if (!toward)
      return [0, -2, 2, -4, 4].map((lines) => ({ x: at.x, y: at.y + lines * halfHeight, turnDegrees: 0 }));
    const ahead = surface.project(toward);
    if (!ahead) return [];
    // Just above the road, and never upside down.
    const turn = Math.atan((ahead.y - at.y) / (ahead.x - at.x)) || 0;
    return {
      x: at.x + halfHeight * Math.sin(turn),
      y: at.y - halfHeight * Math.cos(turn),
      turnDegrees: (turn * 180) / Math.PI,
    };
  });
}

/** A slanting name is a row of squares. */
function boxesOf({ x, y, turnDegrees }: Position, { halfWidth, halfHeight }: Lettering): Box[] {
  if (turnDegrees === 0) return [{ x, y, halfWidth, halfHeight }];
  const turn = (turnDegrees * Math.PI) / 180;
  const count = Math.ceil(halfWidth / halfHeight) + 1;
  return Array.from({ length: count }, (_, i) => {
    const offset = (halfWidth - halfHeight) * ((2 * i) / (count - 1) - 1);
    return {
      x: x + offset * Math.cos(turn),
      y: y + offset * Math.sin(turn),
      halfWidth: halfHeight,
      halfHeight,
    };
  });
}

function placeLabel(space: Space, surface: MapSurface, feature: Feature, symbol?: Pixel): Label | undefined {
  if (!feature.entry.name) return undefined;
  const lettering = letteringOf(feature, feature.entry.name);
  const positions = symbol
    ? positionsBeside(symbol, symbolRadiusPx(feature), lettering)
    : positionsOn(surface, feature, lettering);
  for (const position of positions) {
    const boxes = boxesOf(position, lettering);
    if (!boxes.every((box) => space.holds(box) && space.isFree(box))) continue;
    for (const box of boxes) space.take(box);
    return { ...lettering, ...position };
  }
  return undefined;
}

/** `features` are in order of importance. The selected one always shows. */
export function placeAll(surface: MapSurface, features: Feature[], selected?: Feature): Placed[] {
  const space = new Space(surface.overlay.clientWidth, surface.overlay.clientHeight);
  const others = features.filter(
    (feature) => feature.entry.id !== selected?.entry.id || keyOf(feature) !== keyOf(selected),
  );
  const placed: Placed[] = [];
  let symbols = 0;
  for (const feature of selected ? [selected, ...others] : others) {
    if (!isSpot(feature.list)) {
      const label = placeLabel(space, surface, feature);
      if (label) placed.push({ feature, label });
      continue;
    }
    const symbol = symbols < maxSymbols && surface.project(shapeOf(feature).centre);
    if (!symbol) continue;
    const square = (half: number) => ({ ...symbol, halfWidth: half, halfHeight: half });
    const radiusPx = symbolRadiusPx(feature);
    if (!space.holds(square(0)) || !space.isFree(square(radiusPx + 4))) continue;
    space.take(square(radiusPx + 2));
    symbols += 1;
    placed.push({ feature, symbol, label: placeLabel(space, surface, feature, symbol) });
  }
  return placed;
}
