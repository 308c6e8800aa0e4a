// Teaches CesiumJS the grid of tile-grid.ts. In its own grid a pole is ringed by 2^(zoom + 1) slivers, all in sight
// at once, so it never settles there. In ours a polar tile has three children. CesiumJS's quadtree gives every tile
// four, so the fourth is a void, which is never visible and so never loaded or split.
//
// This file holds all use of CesiumJS's private members. The tests at the poles fail if an upgrade changes them.
import * as Cesium from "cesium";
import {
  Cartesian4,
  GeographicTilingScheme,
  type Globe,
  ImageryLayer,
  type ImageryProvider,
  Rectangle,
  Visibility,
} from "cesium";
import type { Pyramid } from "../map/pyramid";
import { boundsOf, columnsIn, type Tile } from "../map/tile-grid";

interface QuadtreeNode {
  readonly x: number;
  readonly y: number;
  readonly level: number;
  readonly data: { readonly imagery: unknown[] };
}

interface GlobeInternals {
  readonly _surface: {
    _loadQueueTimeSlice: number;
    readonly tileProvider: {
      computeTileVisibility: (node: QuadtreeNode, ...rest: unknown[]) => Visibility;
      canRefine: (node: QuadtreeNode) => boolean;
    };
  };
}

interface LayerInternals {
  getImageryFromCache(x: number, y: number, level: number): unknown;
}

const { TileImagery } = Cesium as unknown as {
  TileImagery: new (imagery: unknown, part: Cartesian4, isMercator: boolean) => unknown;
};

/** A node's column counts as if none were merged. In each quarter of its row, the first few are tiles. */
export function tileOfNode(x: number, y: number, zoom: number): Tile | undefined {
  if (zoom === 0) return { zoom, x, y };
  const [nodes, tiles] = [2 ** (zoom - 1), columnsIn(zoom, y) / 4];
  return x % nodes < tiles ? { zoom, x: Math.floor(x / nodes) * tiles + (x % nodes), y } : undefined;
}

export class MergedTiling extends GeographicTilingScheme {
  override tileXYToRectangle(x: number, y: number, level: number, result = new Rectangle()): Rectangle {
    const { west, south, east, north } = this.tileXYToNativeRectangle(x, y, level);
    return Rectangle.fromDegrees(west, south, east, north, result);
  }

  override tileXYToNativeRectangle(x: number, y: number, level: number, result = new Rectangle()): Rectangle {
    const tile = tileOfNode(x, y, level);
    if (!tile) return Rectangle.fromRadians(NaN, NaN, NaN, NaN, result);
    const { west, north, width, height } = boundsOf(tile);
    return Rectangle.clone(new Rectangle(west, north - height, west + width, north), result);
  }
}

/** Lays one picture on each tile of terrain: its own or, past the deepest, an ancestor's. */
export class MergedLayer extends ImageryLayer {
  constructor(
    provider: ImageryProvider,
    private readonly pyramid: Pyramid,
    maximumAnisotropy: number,
  ) {
    super(provider, { maximumAnisotropy });
  }

  _createTileImagerySkeletons(node: QuadtreeNode, _terrain: unknown, at = node.data.imagery.length): boolean {
    const tile = tileOfNode(node.x, node.y, node.level);
    if (!tile) return false;
    const climb = tile.zoom - this.pyramid.sourceOf(tile).zoom;
    const cache = this as unknown as LayerInternals;
    const imagery = cache.getImageryFromCache(node.x >> climb, node.y >> climb, node.level - climb);
    node.data.imagery.splice(at, 0, new TileImagery(imagery, new Cartesian4(0, 0, 1, 1), false));
    return true;
  }
}

export interface Traversal {
  /** Hears of every tile that a frame thinks of drawing. */
  consider(tile: Tile): void;
  canSplit(tile: Tile): boolean;
}

export function adaptGlobe(globe: Globe, traversal: Traversal): void {
  const quadtree = (globe as unknown as GlobeInternals)._surface;
  const visibility = quadtree.tileProvider.computeTileVisibility.bind(quadtree.tileProvider);
  quadtree.tileProvider.computeTileVisibility = (node, ...rest) => {
    const tile = tileOfNode(node.x, node.y, node.level);
    if (!tile) return Visibility.NONE;
    traversal.consider(tile);
    return visibility(node, ...rest);
  };
  quadtree.tileProvider.canRefine = (node) => {
    const tile = tileOfNode(node.x, node.y, node.level);
    return tile !== undefined && traversal.canSplit(tile);
  };
  // Milliseconds a frame for tiles that have arrived. With the usual 5, a slow machine draws many frames for each.
  quadtree._loadQueueTimeSlice = 20;
}
