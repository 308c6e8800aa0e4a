// Tiles of longitude and latitude whose columns merge towards the poles, so that each is about square on the ground
// and only four touch a pole. Columns count east from 180° W, and rows south from the north pole.
import { clamp, type Place } from "../../sphere";

export interface Tile {
  readonly zoom: number;
  readonly x: number;
  readonly y: number;
}

export interface Bounds {
  readonly west: number;
  readonly north: number;
  readonly width: number;
  readonly height: number;
}

export const tilePx = 256;

export const pathOf = ({ zoom, x, y }: Tile) => [zoom, x, y].join("/");

/** Each tile has its own. */
export const numberOf = ({ zoom, x, y }: Tile) => (y * 2 ** (zoom + 1) + x) * 32 + zoom;

export function columnsIn(zoom: number, y: number): number {
  const rowsFromPole = Math.min(y, 2 ** zoom - 1 - y);
  return zoom === 0 ? 2 : 4 << (32 - Math.clz32(rowsFromPole));
}

export function rowAt(lat: number, zoom: number): number {
  return clamp(Math.floor(((90 - lat) / 180) * 2 ** zoom), 0, 2 ** zoom - 1);
}

export function tileAt({ lat, lon }: Place, zoom: number): Tile {
  const y = rowAt(lat, zoom);
  const columns = columnsIn(zoom, y);
  return { zoom, x: clamp(Math.floor(((lon + 180) / 360) * columns), 0, columns - 1), y };
}

/** In degrees. */
export function boundsOf({ zoom, x, y }: Tile): Bounds {
  const width = 360 / columnsIn(zoom, y);
  const height = 180 / 2 ** zoom;
  return { west: x * width - 180, north: 90 - y * height, width, height };
}

/** The tile itself, if it is no deeper than `zoom`. */
export function ancestorOf(tile: Tile, zoom: number): Tile {
  const { west, north, width, height } = boundsOf(tile);
  return tileAt({ lat: north - height / 2, lon: west + width / 2 }, Math.min(zoom, tile.zoom));
}

/** The ground that a pixel of imagery spans from north to south. */
export const pixelSpanM = (zoom: number, radiusM: number) => (Math.PI * radiusM) / (tilePx * 2 ** zoom);
