import type { Body } from "../../api/types";
import { FlatStage } from "./flat-stage";
import { Ground } from "./ground";
import type { Shape, Stage, StageParts } from "./stage";
import { TileLoader } from "./tile-loader";

export type StageClass = new (parts: StageParts) => Stage;

/** CesiumJS is fetched only if a globe is shown. */
export async function loadStageClass(shape: Shape): Promise<StageClass> {
  return shape === "flat" ? FlatStage : (await import("../globe/globe-stage")).GlobeStage;
}

/** One body in one shape, with its own canvas and tiles. */
export class Scenery {
  readonly canvas = document.createElement("canvas");
  readonly loader: TileLoader;
  readonly ground: Ground;
  readonly stage: Stage;
  readonly startedMs = performance.now();

  constructor(
    readonly body: Body,
    readonly shape: Shape,
    stageClass: StageClass,
    redraw: () => void,
  ) {
    this.loader = new TileLoader(redraw);
    this.ground = new Ground(body, this.loader);
    this.stage = new stageClass({
      canvas: this.canvas,
      body,
      ground: this.ground,
      loader: this.loader,
      redraw,
    });
  }

  destroy(): void {
    this.loader.dropAll();
    this.canvas.remove();
    this.stage.destroy();
  }
}
