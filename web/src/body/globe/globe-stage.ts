import {
  Color,
  Credit,
  CreditDisplay,
  Ellipsoid,
  Globe,
  type ImageryLayer,
  PerspectiveFrustum,
  Ray,
  Scene,
  ShadowMode,
  Transforms,
} from "cesium";
import { clamp, degrees, directionOf, type Place, placeOf, radians, smoothstep, wrapDeg } from "../../sphere";
import type { Imagery, Stage, StageParts } from "../map/stage";
import { numberOf } from "../map/tile-grid";
import { greatestTiltDeg, type Point, type Size, spanPerRange, type View } from "../map/view";
import { Eye, type Figure } from "./eye";
import { adaptGlobe, MergedLayer } from "./merged-tiling";
import { Pictures, Terrain } from "./providers";
import { cartesian, Surroundings } from "./surroundings";

// These would fetch a logo that is never shown, and tables of Earth's wobble.
CreditDisplay.cesiumCredit = new Credit("CesiumJS");
Transforms.computeIcrfToCentralBodyFixedMatrix = (date, result) =>
  Transforms.computeTemeToPseudoFixedMatrix(date, result);

function isDrawnByProcessor(gl: WebGL2RenderingContext): boolean {
  const names = gl.getExtension("WEBGL_debug_renderer_info");
  return /swiftshader|llvmpipe|software|basic render/i.test(
    String(gl.getParameter(names?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)),
  );
}

/** The body in three dimensions, at its true size. Throws if the browser has no WebGL 2. */
export class GlobeStage implements Stage {
  isComplete = false;
  readonly periodPx = undefined;
  private readonly scene: Scene;
  private readonly gl: WebGL2RenderingContext;
  private readonly isSlow: boolean;
  private readonly surroundings: Surroundings;
  private readonly figure: Figure;
  private readonly considered = new Set<number>();
  private eye: Eye;
  private imagery: Imagery | undefined;
  private lastComplete: ImageryLayer | undefined;

  constructor(private readonly parts: StageParts) {
    const { canvas, body, ground } = parts;
    const gl = canvas.getContext("webgl2", { alpha: false, stencil: true, antialias: false });
    if (!gl) throw new Error("This browser has no WebGL 2.");
    this.gl = gl;
    this.isSlow = isDrawnByProcessor(gl);
    this.figure = {
      radiusM: body.radius_m,
      flattening: body.flattening,
      surfaceAt: (place) => ground.surfaceAt(place),
    };
    this.eye = new Eye(this.whole({ lat: 0, lon: 0 }), { width: 1, height: 1 }, this.figure);

    const ellipsoid = new Ellipsoid(body.radius_m, body.radius_m, body.radius_m * (1 - body.flattening));
    Ellipsoid.default = ellipsoid;
    const unseen = document.createElement("div");
    this.scene = new Scene({
      canvas,
      ellipsoid,
      creditContainer: unseen,
      creditViewport: unseen,
      scene3DOnly: true,
      orderIndependentTranslucency: false,
      msaaSamples: this.isSlow ? 1 : 4,
    });
    this.scene.rethrowRenderErrors = true;
    this.scene.backgroundColor = Color.TRANSPARENT;
    this.scene.fog.enabled = false;
    this.scene.screenSpaceCameraController.enableInputs = false;
    this.surroundings = new Surroundings(parts, this.scene.postProcessStages);

    const globe = new Globe(ellipsoid);
    globe.terrainProvider = new Terrain(parts, ellipsoid);
    globe.baseColor = Color.fromCssColorString("#1b2029");
    globe.showGroundAtmosphere = false;
    globe.depthTestAgainstTerrain = true;
    globe.shadows = ShadowMode.DISABLED;
    globe.tileCacheSize = 400;
    adaptGlobe(globe, {
      consider: (tile) => {
        this.considered.add(numberOf(tile));
        ground.keep(tile);
      },
      canSplit: (tile) => [this.imagery?.pyramid, ground.pyramid].some((pyramid) => pyramid?.goesBelow(tile)),
    });
    this.scene.globe = globe;
  }

  whole({ lat, lon }: Place): View {
    const { radius_m: radiusM, rings } = this.parts.body;
    const distanceM = Math.max(
      radiusM * Math.hypot(1, 2 / (0.8 * spanPerRange)),
      (rings?.outer_m ?? 0) * 3.1,
    );
    return { lat, lon, rangeM: distanceM - radiusM, headingDeg: 0, tiltDeg: 0 };
  }

  look(view: View, size: Size): View {
    const rangeM = Math.min(view.rangeM, 3 * this.whole(view).rangeM);
    // On the way out to orbit the view comes upright, or the body would slide off the screen.
    const mostTiltDeg = greatestTiltDeg * (1 - smoothstep(0.2, 2, rangeM / this.figure.radiusM));
    const possible = {
      lat: clamp(view.lat, -90, 90),
      lon: wrapDeg(view.lon),
      rangeM,
      headingDeg: wrapDeg(view.headingDeg),
      tiltDeg: clamp(view.tiltDeg, 0, mostTiltDeg),
    };
    this.eye = new Eye(possible, size, this.figure);
    return possible;
  }

  toScreen(place: Place): Point | undefined {
    return this.eye.toScreen(place);
  }

  toPlace(point: Point): Place | undefined {
    const { eye, scene } = this;
    const drawn = scene.globe.pick(new Ray(cartesian(eye.position), cartesian(eye.rayThrough(point))), scene);
    if (drawn) {
      const { latitude, longitude } = scene.ellipsoid.cartesianToCartographic(drawn);
      return { lat: degrees(latitude), lon: degrees(longitude) };
    }
    const level = eye.hit(point, eye.groundM);
    return level && placeOf(level);
  }

  dragged(from: Point, to: Point): View {
    return this.eye.dragged(from, to);
  }

  zoomed(about: Point, rangeM: number): View {
    const anchor = this.toPlace(about);
    const heightM = anchor ? this.figure.surfaceAt(anchor) : 0;
    let view = { ...this.eye.view, rangeM };
    if (!anchor || !this.eye.hit(about, heightM, 0.1)) return view;
    for (let round = 0; round < 2; ++round) {
      const eye = new Eye(view, this.eye.size, this.figure);
      const under = eye.hit(about, heightM, 0.1);
      if (under) view = eye.turned(under, directionOf(anchor));
    }
    return view;
  }

  show(imagery: Imagery): void {
    this.parts.loader.dropAll();
    this.dropLayersBut(this.lastComplete);
    this.imagery = imagery;
    const pictures = new Pictures(this.parts, this.scene.ellipsoid, imagery.pyramid);
    this.scene.imageryLayers.add(new MergedLayer(pictures, imagery.pyramid, this.isSlow ? 4 : 16));
  }

  draw(): void {
    const { scene, eye, considered } = this;
    this.aim(eye);
    this.surroundings.seeFrom(eye, this.imagery?.isNatural ?? true);
    // Pixels of the screen to one of imagery. Ground that is seen aslant needs fewer.
    scene.globe.maximumScreenSpaceError =
      (devicePixelRatio > 1.5 ? 1.1 : 1.45) *
      this.density *
      (1 + 0.6 * Math.sin(radians(eye.view.tiltDeg)) ** 2);
    considered.clear();
    for (const x of [0, 1]) considered.add(numberOf({ zoom: 0, x, y: 0 }));
    scene.render();
    this.parts.loader.keepOnly(considered);
    this.isComplete = scene.globe.tilesLoaded && this.surroundings.isComplete;
    const newest = scene.imageryLayers.get(scene.imageryLayers.length - 1);
    if (this.isComplete) this.dropLayersBut((this.lastComplete = newest));
  }

  destroy(): void {
    this.scene.destroy();
    // Browsers allow only a few contexts, and would free this one late.
    this.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  private get density(): number {
    return this.isSlow ? 1 : Math.min(devicePixelRatio, 2);
  }

  private aim({ position, forward, up, right, size, focalPx, view }: Eye): void {
    const { camera, canvas } = this.scene;
    const [width, height] = [Math.round(size.width * this.density), Math.round(size.height * this.density)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    camera.position = cartesian(position);
    camera.direction = cartesian(forward);
    camera.up = cartesian(up);
    camera.right = cartesian(right);
    // The surroundings read depth from one frustum, and CesiumJS cuts it in two past a ratio of 10^9.
    const far = view.rangeM + 2.5 * this.figure.radiusM;
    camera.frustum = new PerspectiveFrustum({
      fov: 2 * Math.atan(Math.max(size.width, size.height) / 2 / focalPx),
      aspectRatio: size.width / size.height,
      near: Math.max(0.01 * view.rangeM, 2e-9 * far),
      far,
    });
  }

  private dropLayersBut(kept: ImageryLayer | undefined): void {
    const layers = this.scene.imageryLayers;
    for (let index = layers.length - 1; index >= 0; --index)
      if (layers.get(index) !== kept) layers.remove(layers.get(index));
  }
}
