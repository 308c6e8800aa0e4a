import {
  Cartesian2,
  Cartesian3,
  Color,
  PostProcessStage,
  type PostProcessStageCollection,
  PostProcessStageSampleMode,
} from "cesium";
import { bodyUrl } from "../../api/client";
import type { Body } from "../../api/types";
import { add, length, scale, smoothstep, unit, type Vector } from "../../sphere";
import type { StageParts } from "../map/stage";
import type { Eye } from "./eye";
import fragmentShader from "./surroundings.glsl?raw";

/** In radii. About twice Earth's, so that the limb shows on a small globe. */
const scaleHeight = 0.0026;

export const cartesian = ([x, y, z]: Vector) => new Cartesian3(x, y, z);

function stripOf(colors: readonly string[]): HTMLCanvasElement {
  const strip = Object.assign(document.createElement("canvas"), {
    width: Math.max(colors.length, 1),
    height: 1,
  });
  const context = strip.getContext("2d");
  for (const [x, color] of colors.entries()) {
    if (!context) break;
    context.fillStyle = color;
    context.fillRect(x, 0, 1, 1);
  }
  return strip;
}

function canvasOf(bitmap: ImageBitmap): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: bitmap.width,
    height: bitmap.height,
  });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  bitmap.close();
  return canvas;
}

function stageOf(body: Body, orbitPicture?: HTMLCanvasElement): PostProcessStage {
  const { rings, radius_m: radiusM, sky_color: skyColor } = body;
  const vectorOf = (code: string) => {
    const { red, green, blue } = Color.fromCssColorString(code);
    return new Cartesian3(red, green, blue);
  };
  return new PostProcessStage({
    fragmentShader,
    sampleMode: PostProcessStageSampleMode.NEAREST,
    uniforms: {
      u_ringColors: stripOf(rings?.colors ?? []),
      u_rings: new Cartesian2((rings?.inner_m ?? 0) / radiusM, (rings?.outer_m ?? 0) / radiusM),
      u_orbitPicture: orbitPicture ?? stripOf([]),
      u_cloudColor: vectorOf(body.cloud_color),
      u_radiusM: radiusM,
      u_floor: (body.has_sea ? 0 : Math.min(body.lowest_m, 0)) / radiusM - 0.002,
      u_airColor: vectorOf(skyColor ?? "white"),
      u_scaleHeight: skyColor ? scaleHeight / (body.has_ground ? 1 : 3) : 0,
      ...Object.fromEntries(
        ["u_eye", "u_forward", "u_right", "u_up", "u_sun"].map((name) => [name, Cartesian3.ZERO]),
      ),
      ...Object.fromEntries(["u_height", "u_orbit", "u_natural", "u_weather"].map((name) => [name, 0])),
    },
  });
}

/** A body's air, clouds, light and rings. */
export class Surroundings {
  private stage: PostProcessStage;
  private orbitPicture: "unasked" | "awaited" | "shown" | "none";

  constructor(
    private readonly parts: StageParts,
    private readonly stages: PostProcessStageCollection,
  ) {
    this.stage = stageOf(parts.body);
    stages.add(this.stage);
    this.orbitPicture = parts.body.has_orbit_picture ? "unasked" : "none";
  }

  get isComplete(): boolean {
    return this.stage.ready && this.orbitPicture !== "awaited";
  }

  seeFrom(eye: Eye, isNatural: boolean): void {
    const radiusM = this.parts.body.radius_m;
    const position = scale(eye.unflattened(eye.position), 1 / radiusM);
    // The sun is over the viewer's left shoulder, so that no place is ever in the dark.
    const sun = unit(add(unit(position), add(scale(eye.right, -0.62), scale(eye.up, 0.36))));
    // Clouds clear on the way down, before they could blur or hide what the viewer has come to see.
    const weather = isNatural ? smoothstep(0.8, 1.7, length(position) - 1) : 0;
    if (weather > 0 && this.orbitPicture === "unasked" && this.parts.loader.hasRoom)
      void this.loadOrbitPicture().finally(this.parts.redraw);
    Object.assign(this.stage.uniforms as object, {
      u_eye: cartesian(position),
      u_height: length(position) - 1,
      u_forward: cartesian(eye.unflattened(eye.forward)),
      u_right: cartesian(eye.unflattened(scale(eye.right, eye.size.width / 2 / eye.focalPx))),
      u_up: cartesian(eye.unflattened(scale(eye.up, eye.size.height / 2 / eye.focalPx))),
      u_sun: cartesian(sun),
      u_orbit: smoothstep(Math.log(0.004), Math.log(0.8), Math.log(Math.max(length(position) - 1, 1e-9))),
      u_natural: isNatural ? 1 : 0,
      u_weather: this.orbitPicture === "shown" ? weather : 0,
    });
  }

  private async loadOrbitPicture(): Promise<void> {
    const { body, loader } = this.parts;
    this.orbitPicture = "awaited";
    try {
      // It goes with the topmost tile, which is never out of sight.
      const bytes = await loader.load(bodyUrl(body.key, "orbit.png", { v: body.version }), {
        zoom: 0,
        x: 0,
        y: 0,
      });
      const picture = bytes && canvasOf(await createImageBitmap(bytes));
      this.orbitPicture = picture ? "shown" : "unasked";
      if (!picture || this.stages.isDestroyed()) return;
      // A stage whose picture is changed would draw its next frame without one, and fail.
      this.stages.remove(this.stage);
      this.stage = stageOf(body, picture);
      this.stages.add(this.stage);
    } catch {
      // The loader has said why.
      this.orbitPicture = "none";
    }
  }
}
