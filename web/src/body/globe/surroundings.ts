import { Cartesian2, Cartesian3, Color, PostProcessStage, PostProcessStageSampleMode } from "cesium";
import type { Body } from "../../api/types";
import { add, length, scale, smoothstep, unit, type Vector } from "../../sphere";
import type { Eye } from "./eye";
import fragmentShader from "./surroundings.glsl?raw";

/** In radii. About twice Earth's, so that the limb shows on a small globe. */
const scaleHeight = 0.0026;

export const cartesian = ([x, y, z]: Vector) => new Cartesian3(x, y, z);

function ringStrip(colors: readonly string[]): HTMLCanvasElement {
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

/** A body's air, light and rings. */
export class Surroundings {
  readonly stage: PostProcessStage;

  constructor(private readonly body: Body) {
    const { rings, radius_m: radiusM, sky_color: skyColor } = body;
    const air = Color.fromCssColorString(skyColor ?? "white");
    this.stage = new PostProcessStage({
      fragmentShader,
      sampleMode: PostProcessStageSampleMode.NEAREST,
      uniforms: {
        u_ringColors: ringStrip(rings?.colors ?? []),
        u_rings: new Cartesian2((rings?.inner_m ?? 0) / radiusM, (rings?.outer_m ?? 0) / radiusM),
        u_radiusM: radiusM,
        u_floor: (body.has_sea ? 0 : Math.min(body.lowest_m, 0)) / radiusM - 0.002,
        u_airColor: new Cartesian3(air.red, air.green, air.blue),
        u_scaleHeight: skyColor ? scaleHeight / (body.has_ground ? 1 : 3) : 0,
        ...Object.fromEntries(
          ["u_eye", "u_forward", "u_right", "u_up", "u_sun"].map((name) => [name, Cartesian3.ZERO]),
        ),
        ...Object.fromEntries(["u_height", "u_orbit", "u_natural"].map((name) => [name, 0])),
      },
    });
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
    });
  }
}
