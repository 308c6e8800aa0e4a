// The server's heights and imagery, as CesiumJS asks for them. To a request, `undefined` means "ask again later".
import {
  CustomHeightmapTerrainProvider,
  type Ellipsoid,
  HeightmapTerrainData,
  type ImageryTypes,
  type Request,
  RequestState,
  type TerrainData,
  UrlTemplateImageryProvider,
} from "cesium";
import type { Pyramid } from "../map/pyramid";
import type { StageParts } from "../map/stage";
import { pixelSpanM, type Tile } from "../map/tile-grid";
import { MergedTiling, tileOfNode } from "./merged-tiling";

/** CesiumJS asks again for a tile only if it finds the failed request marked as cancelled. */
async function deliver<Result>(
  loading: Promise<Result | undefined>,
  request: Request | undefined,
  redraw: () => void,
) {
  const result = await loading.finally(redraw);
  if (result) return result;
  if (request) Object.assign(request, { state: RequestState.CANCELLED });
  throw new Error("The tile is no longer wanted.");
}

const ignore = () => undefined;

export class Terrain extends CustomHeightmapTerrainProvider {
  constructor(
    private readonly parts: StageParts,
    ellipsoid: Ellipsoid,
  ) {
    const { samples } = parts.ground;
    super({
      width: samples,
      height: samples,
      tilingScheme: new MergedTiling({ ellipsoid }),
      callback: ignore,
    });
    // The loader reports failures, which would otherwise also fill the console.
    this.errorEvent.addEventListener(ignore);
  }

  /** Tiles are split by the size of their imagery's pixels on the screen. */
  override getLevelMaximumGeometricError(level: number): number {
    return pixelSpanM(level, this.parts.body.radius_m);
  }

  override requestTileGeometry(x: number, y: number, level: number, request?: Request) {
    const tile = tileOfNode(x, y, level);
    return tile && this.parts.loader.hasRoom
      ? deliver(this.load(tile), request, this.parts.redraw)
      : undefined;
  }

  private async load(tile: Tile): Promise<TerrainData | undefined> {
    const buffer = await this.parts.ground.fetchSurface(tile);
    const { samples } = this.parts.ground;
    return buffer && new HeightmapTerrainData({ buffer, width: samples, height: samples });
  }
}

export class Pictures extends UrlTemplateImageryProvider {
  constructor(
    private readonly parts: StageParts,
    ellipsoid: Ellipsoid,
    private readonly pyramid: Pyramid,
  ) {
    super({ url: "unused", tilingScheme: new MergedTiling({ ellipsoid }) });
    this.errorEvent.addEventListener(ignore);
  }

  override requestImage(x: number, y: number, level: number, request?: Request) {
    const tile = tileOfNode(x, y, level);
    return tile && this.parts.loader.hasRoom
      ? deliver(this.load(tile), request, this.parts.redraw)
      : undefined;
  }

  private async load(tile: Tile): Promise<ImageryTypes | undefined> {
    const bytes = await this.parts.loader.load(this.pyramid.urlOf(tile), tile);
    return bytes && createImageBitmap(bytes, { imageOrientation: "flipY", premultiplyAlpha: "none" });
  }
}
