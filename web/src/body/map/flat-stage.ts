import { Recent } from "./recent";
import { clamp, degrees, mix, type Place, radians, smoothstep, wrapDeg } from "../../sphere";
import type { Imagery, Stage, StageParts } from "./stage";
import { ancestorOf, boundsOf, columnsIn, numberOf, rowAt, type Tile, tilePx } from "./tile-grid";
import { metresPerPixel, middleOf, type Point, type Size, spanPerRange, type View } from "./view";

interface Slot {
  readonly tile: Tile;
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** An equirectangular map on a plain canvas. Close up, its true parallel follows the view, so shapes are true. */
export class FlatStage implements Stage {
  isComplete = false;
  private view: View = { lat: 0, lon: 0, rangeM: 1, headingDeg: 0, tiltDeg: 0 };
  private size: Size = { width: 1, height: 1 };
  /** Pixels to a degree of longitude and of latitude. */
  private scale: Point = { x: 1, y: 1 };
  private imagery: Imagery | undefined;
  /** Stands in until the new layer has loaded, so that months can be stepped through without a flash. */
  private lastComplete: Imagery | undefined;
  private readonly pictures = new Recent<string, ImageBitmap>(600, (picture) => {
    picture.close();
  });
  private readonly asked = new Set<string>();
  private readonly failed = new Set<string>();

  constructor(private readonly parts: StageParts) {}

  get periodPx(): number {
    return 360 * this.scale.x;
  }

  whole({ lon }: Place, size: Size): View {
    const spanM = (2 * Math.PI * this.parts.body.radius_m * Math.min(size.width, size.height)) / size.width;
    return { lat: 0, lon, rangeM: spanM / spanPerRange, headingDeg: 0, tiltDeg: 0 };
  }

  look(view: View, size: Size): View {
    const rangeM = Math.min(view.rangeM, this.whole(view, size).rangeM);
    const y = 1 / degrees(metresPerPixel({ ...view, rangeM }, size) / this.parts.body.radius_m);
    const farthestLat = Math.max(0, 90 - size.height / 2 / y);
    const lat = clamp(view.lat, -farthestLat, farthestLat);
    const x = y * mix(Math.cos(radians(lat)), 1, smoothstep(2, 50, size.height / y));
    this.scale = { x: Math.max(x, size.width / 360), y };
    this.size = size;
    return (this.view = { lat, lon: wrapDeg(view.lon), rangeM, headingDeg: 0, tiltDeg: 0 });
  }

  toScreen({ lat, lon }: Place): Point {
    const { x, y } = middleOf(this.size);
    return {
      x: x + wrapDeg(lon - this.view.lon) * this.scale.x,
      y: y - (lat - this.view.lat) * this.scale.y,
    };
  }

  toPlace(point: Point): Place | undefined {
    const { lat, lon } = this.dragged(point, middleOf(this.size));
    return Math.abs(lat) <= 90 ? { lat, lon: wrapDeg(lon) } : undefined;
  }

  dragged(from: Point, to: Point): View {
    const { lat, lon } = this.view;
    return {
      ...this.view,
      lat: lat + (to.y - from.y) / this.scale.y,
      lon: lon - (to.x - from.x) / this.scale.x,
    };
  }

  zoomed(about: Point, rangeM: number): View {
    const middle = middleOf(this.size);
    const anchor = this.dragged(about, middle);
    this.look({ ...this.view, rangeM }, this.size);
    const lat = anchor.lat + (about.y - middle.y) / this.scale.y;
    this.look({ ...this.view, lat }, this.size);
    return { ...this.view, lon: anchor.lon - (about.x - middle.x) / this.scale.x };
  }

  show(imagery: Imagery): void {
    this.imagery = imagery;
    this.parts.loader.dropAll();
  }

  draw(): void {
    const { imagery } = this;
    const { canvas, loader } = this.parts;
    const context = canvas.getContext("2d");
    if (!context || !imagery) return;
    const density = Math.min(devicePixelRatio, 2);
    canvas.width = Math.round(this.size.width * density);
    canvas.height = Math.round(this.size.height * density);
    const zoom = Math.ceil(Math.log2((this.scale.y * 180 * Math.sqrt(density)) / tilePx) - 0.3);
    const slots = this.slotsAt(clamp(zoom, 0, imagery.pyramid.deepestZoom), density);
    for (const slot of slots)
      if (!this.paint(context, slot, imagery)) this.paint(context, slot, this.lastComplete);

    // A few coarse tiles come first, so that there is something to see while the fine ones are drawn.
    const fine = slots.map(({ tile }) => imagery.pyramid.sourceOf(tile));
    const wanted = [...fine.map((tile) => ancestorOf(tile, Math.max(0, tile.zoom - 3))), ...fine];
    loader.keepOnly(new Set(wanted.map(numberOf)));
    const missing = wanted.filter((tile) => !this.has(imagery.pyramid.urlOf(tile)));
    for (const tile of missing) if (loader.hasRoom) void this.load(imagery.pyramid.urlOf(tile), tile);
    this.isComplete = missing.length === 0;
    if (this.isComplete) this.lastComplete = imagery;
  }

  destroy(): void {
    this.pictures.trimTo(0);
  }

  /** The tiles in sight and their places on the canvas, from the middle outwards. */
  private slotsAt(zoom: number, density: number): Slot[] {
    const { view, scale } = this;
    const middle = middleOf(this.size);
    const toX = (lon: number) => Math.round((middle.x + (lon - view.lon) * scale.x) * density);
    const toY = (lat: number) => Math.round((middle.y - (lat - view.lat) * scale.y) * density);
    const [reachLon, reachLat] = [middle.x / scale.x, middle.y / scale.y];
    const slots: Slot[] = [];
    for (let y = rowAt(view.lat + reachLat, zoom); y <= rowAt(view.lat - reachLat, zoom); ++y) {
      const columns = columnsIn(zoom, y);
      const columnAt = (lon: number) => ((lon + 180) / 360) * columns;
      for (let x = Math.floor(columnAt(view.lon - reachLon)); x < columnAt(view.lon + reachLon); ++x) {
        const { west, north, width, height } = boundsOf({ zoom, x, y });
        const tile = { zoom, x: (x + columns) % columns, y };
        slots.push({
          tile,
          left: toX(west),
          top: toY(north),
          right: toX(west + width),
          bottom: toY(north - height),
        });
      }
    }
    const offCentre = ({ left, top, right, bottom }: Slot) =>
      Math.hypot(left + right - 2 * toX(view.lon), top + bottom - 2 * toY(view.lat));
    return slots.sort((a, b) => offCentre(a) - offCentre(b));
  }

  /** From the tile's own picture, or failing that from part of a coarser one. */
  private paint(context: CanvasRenderingContext2D, slot: Slot, imagery: Imagery | undefined): boolean {
    const part = boundsOf(slot.tile);
    for (let zoom = slot.tile.zoom; imagery && zoom >= 0; --zoom) {
      const source = ancestorOf(slot.tile, zoom);
      const picture = this.pictures.get(imagery.pyramid.urlOf(source));
      if (!picture) continue;
      const all = boundsOf(source);
      const [perLon, perLat] = [picture.width / all.width, picture.height / all.height];
      const [x, y] = [(part.west - all.west) * perLon, (all.north - part.north) * perLat];
      const { left, top, right, bottom } = slot;
      context.drawImage(
        picture,
        x,
        y,
        part.width * perLon,
        part.height * perLat,
        left,
        top,
        right - left,
        bottom - top,
      );
      return true;
    }
    return false;
  }

  private has(url: string): boolean {
    return this.pictures.get(url) !== undefined || this.failed.has(url);
  }

  private async load(url: string, tile: Tile): Promise<void> {
    if (this.asked.has(url)) return;
    this.asked.add(url);
    try {
      const bytes = await this.parts.loader.load(url, tile);
      if (bytes) this.pictures.set(url, await createImageBitmap(bytes));
    } catch {
      this.failed.add(url);
    }
    this.asked.delete(url);
    this.parts.redraw();
  }
}
