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

function stageOf(body: Body, orbitPicture?: HTMLImageElement): PostProcessStage {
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
  private orbitPicture: "awaited" | "shown" | "none" = "none";

  constructor(
    private readonly body: Body,
    private readonly stages: PostProcessStageCollection,
    redraw: () => void,
  ) {
    this.stage = stageOf(body);
    stages.add(this.stage);
    if (body.has_orbit_picture) void this.loadOrbitPicture().finally(redraw);
  }

  get isComplete(): boolean {
    return this.stage.ready && this.orbitPicture !== "awaited";
  }

  seeFrom(eye: Eye, isNatural: boolean): void {
    const radiusM = this.body.radius_m;
    const position = scale(eye.unflattened(eye.position), 1 / radiusM);
    // The sun is over the viewer's left shoulder, so that no place is ever in the dark.
    const sun = unit(add(unit(position), add(scale(eye.right, -0.62), scale(eye.up, 0.36))));
    Object.assign(this.stage.uniforms as object, {
      u_eye: cartesian(position),
      u_height: length(position) - 1,
      u_forward: cartesian(eye.unflattened(eye.forward)),
      u_right: cartesian(eye.unflattened(scale(eye.right, eye.size.width / 2 / eye.focalPx))),
      u_up: cartesian(eye.unflattened(scale(eye.up, eye.size.height / 2 / eye.focalPx))),
      u_sun: cartesian(sun),
      u_orbit: smoothstep(Math.log(0.004), Math.log(0.8), Math.log(Math.max(length(position) - 1, 1e-9))),
      u_natural: isNatural ? 1 : 0,
      // Clouds clear on the way down, before they could blur or hide what the viewer has come to see.
      u_weather: isNatural && this.orbitPicture === "shown" ? smoothstep(0.8, 1.7, length(position) - 1) : 0,
    });
  }

  /** The globe does well enough without it, so a failure is not reported. */
  private async loadOrbitPicture(): Promise<void> {
    this.orbitPicture = "awaited";
    const picture = new Image();
    picture.src = bodyUrl(this.body.key, "orbit.png", { v: this.body.version });
    try {
      await picture.decode();
    } catch {
      this.orbitPicture = "none";
      return;
    }
    if (this.stages.isDestroyed()) return;
    // A stage whose picture is changed would draw its next frame without one, and fail.
    this.stages.remove(this.stage);
    this.stage = stageOf(this.body, picture);
    this.stages.add(this.stage);
    this.orbitPicture = "shown";
  }
}
