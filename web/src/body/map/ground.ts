import { request } from "../../api/client";
import type { Body } from "../../api/types";
import { Pyramid } from "./pyramid";
import { Recent } from "./recent";
import { clamp, mix, type Place } from "../../sphere";
import { boundsOf, numberOf, pathOf, type Tile, tileAt } from "./tile-grid";
import type { TileLoader } from "./tile-loader";

/** The heights that have been fetched so far. */
export class Ground {
  /** Along the side of a tile. */
  readonly samples: number;
  /** Nothing for a giant. */
  readonly pyramid: Pyramid | undefined;
  private readonly tiles = new Recent<number, Float32Array>(1500);

  constructor(
    private readonly body: Body,
    private readonly loader: TileLoader,
  ) {
    this.samples = body.heights?.samples ?? 33;
    this.pyramid = Pyramid.ofHeights(body);
  }

  /** Saves a tile that is in sight from being forgotten. */
  keep(tile: Tile): void {
    this.tiles.get(numberOf(tile));
  }

  /** The land or the sea's surface, from the finest tile at hand. */
  surfaceAt(place: Place): number {
    for (let zoom = this.pyramid?.deepestZoom ?? -1; zoom >= 0; --zoom) {
      const tile = tileAt(place, zoom);
      const heights = this.tiles.peek(numberOf(tile));
      if (heights) return this.surfaceOver(this.interpolate(heights, tile, place));
    }
    return 0;
  }

  /** The land or the sea's floor, from the finest tile that there is. */
  async fetchHeightAt(place: Place, signal: AbortSignal): Promise<number | undefined> {
    if (!this.pyramid) return undefined;
    const tile = this.pyramid.sourceOf(tileAt(place, this.pyramid.deepestZoom));
    // The loader would drop this tile, which is usually finer than any in sight.
    const heights =
      this.tiles.get(numberOf(tile)) ??
      (await this.remember(tile, await request(this.pyramid.urlOf(tile), { signal })));
    return this.interpolate(heights, tile, place);
  }

  /** The surface to draw, for a tile of any depth. Gives nothing if the request was dropped. */
  async fetchSurface(tile: Tile): Promise<Float32Array | undefined> {
    const surface = new Float32Array(this.samples ** 2);
    if (!this.pyramid) return surface;
    const source = this.pyramid.sourceOf(tile);
    const heights = await this.fetchTile(this.pyramid, source);
    if (!heights) return undefined;
    if (source.zoom === tile.zoom) return heights.map((heightM) => this.surfaceOver(heightM));
    const { west, north, width, height } = boundsOf(tile);
    const last = this.samples - 1;
    return surface.map((_, index) => {
      const lat = north - (height * Math.floor(index / this.samples)) / last;
      const lon = west + (width * (index % this.samples)) / last;
      return this.surfaceOver(this.interpolate(heights, source, { lat, lon }));
    });
  }

  private async fetchTile(pyramid: Pyramid, tile: Tile): Promise<Float32Array | undefined> {
    const known = this.tiles.get(numberOf(tile));
    if (known) return known;
    const bytes = await this.loader.load(pyramid.urlOf(tile), tile);
    return bytes && this.remember(tile, bytes);
  }

  private async remember(tile: Tile, bytes: Blob | Response): Promise<Float32Array> {
    const heights = new Float32Array(await bytes.arrayBuffer());
    if (heights.length !== this.samples ** 2)
      throw new Error(`The heights of tile ${pathOf(tile)} are damaged.`);
    this.tiles.set(numberOf(tile), heights);
    return heights;
  }

  private surfaceOver(heightM: number): number {
    return Number.isNaN(heightM) || (this.body.has_sea && heightM < 0) ? 0 : heightM;
  }

  private interpolate(heights: Float32Array, tile: Tile, { lat, lon }: Place): number {
    const { west, north, width, height } = boundsOf(tile);
    const last = this.samples - 1;
    const x = clamp((lon - west) / width, 0, 1) * last;
    const y = clamp((north - lat) / height, 0, 1) * last;
    const [column, row] = [Math.min(Math.floor(x), last - 1), Math.min(Math.floor(y), last - 1)];
    const along = (start: number) => mix(heights[start] ?? 0, heights[start + 1] ?? 0, x - column);
    return mix(along(row * this.samples + column), along((row + 1) * this.samples + column), y - row);
  }
}
