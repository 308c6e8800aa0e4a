import { bodyUrl } from "../../api/client";
import type { Body, CloseUp, Layer } from "../../api/types";
import { ancestorOf, boundsOf, pathOf, type Tile } from "./tile-grid";

/** As the server names it. Month 0 is the whole year. */
export const layerName = (layer: Layer, month: number) =>
  layer.has_months && month > 0 ? `${layer.id}-${month}` : layer.id;

function meets(tile: Tile, box: CloseUp): boolean {
  const { west, north, width, height } = boundsOf(tile);
  const meetsAt = (start: number) => start < box.east_deg && start + width > box.west_deg;
  return north > box.south_deg && north - height < box.north_deg && (meetsAt(west) || meetsAt(west + 360));
}

/** Which tiles of heights or of one layer there are, and where to fetch them. */
export class Pyramid {
  readonly deepestZoom: number;

  private constructor(
    readonly urlOf: (tile: Tile) => string,
    private readonly maxZoom: number,
    private readonly closeUps: readonly CloseUp[],
  ) {
    this.deepestZoom = Math.max(maxZoom, ...closeUps.map((box) => box.max_zoom));
  }

  static ofHeights({ key, version, heights, close_ups }: Body): Pyramid | undefined {
    const urlOf = (tile: Tile) => bodyUrl(key, `heights/${pathOf(tile)}.bin`, { v: version });
    return heights ? new Pyramid(urlOf, heights.max_zoom, close_ups) : undefined;
  }

  static ofLayer({ key, version, close_ups }: Body, layer: Layer, month: number): Pyramid {
    const name = layerName(layer, month);
    const urlOf = (tile: Tile) => bodyUrl(key, `tiles/${name}/${pathOf(tile)}.png`, { v: version });
    return new Pyramid(
      urlOf,
      layer.max_zoom,
      close_ups.filter((box) => box.layers.includes(name)),
    );
  }

  /** Whether any finer tile lies within this one. */
  goesBelow(tile: Tile): boolean {
    return tile.zoom < this.depthAt(tile);
  }

  /** The tile if there is one, and otherwise the finest that holds it. */
  sourceOf(tile: Tile): Tile {
    let source = tile;
    while (source.zoom > this.depthAt(source)) source = ancestorOf(source, source.zoom - 1);
    return source;
  }

  private depthAt(tile: Tile): number {
    return Math.max(
      this.maxZoom,
      ...this.closeUps.filter((box) => meets(tile, box)).map((box) => box.max_zoom),
    );
  }
}
