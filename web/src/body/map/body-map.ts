import type { Body, Layer } from "../../api/types";
import type { MapSurface } from "../../surface";
import { Listeners } from "./listeners";
import { svgPath } from "./paths";
import { Pyramid } from "./pyramid";
import { Scenery, type StageClass } from "./scenery";
import type { Place } from "../../sphere";
import type { Shape } from "./stage";
import { pixelSpanM } from "./tile-grid";
import {
  decimalsFor,
  flight,
  metresPerPixel,
  middleOf,
  type Point,
  rounded,
  type Size,
  spanPerRange,
  type View,
} from "./view";

/** Moves the view on by a frame. Returns whether it has more to do. */
export type Motion = (elapsedMs: number) => boolean;

interface Tool {
  readonly onClick: (place: Place) => void;
  readonly onCancel?: () => void;
}

/** How long the last picture may stand in for the next while that loads. */
const standInMs = 2500;

const wantsStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Holds the view, and draws a frame whenever something has changed. Its shape and its body can be replaced. */
export class BodyMap implements MapSurface {
  readonly frames = new Listeners();
  /** Hears that the cursor or the pin has changed. */
  readonly pointings = new Listeners();
  /** Hears that the stage broke, as when the browser takes its WebGL away. */
  readonly failures = new Listeners<[unknown]>();
  scenery: Scenery;
  view: View;
  size: Size;
  /** Where the mouse is, while it is over the map. */
  cursor: Point | undefined;
  /** The place that was last clicked or tapped. */
  pin: Place | undefined;
  private standIn: Scenery | undefined;
  private layer: [Layer, month: number] | undefined;
  private leastRangeM = 0;
  private motion: Motion | undefined;
  private tool: Tool | undefined;
  private frame: number | undefined;
  private timer: number | undefined;
  private lastFrameMs = 0;
  private isDestroyed = false;
  private readonly resizing = new ResizeObserver(() => this.redraw());

  constructor(
    readonly element: HTMLElement,
    readonly overlay: HTMLElement,
    body: Body,
    shape: Shape,
    stageClass: StageClass,
  ) {
    this.scenery = this.build(body, shape, stageClass);
    this.size = this.measure();
    this.view = this.stage.whole({ lat: 0, lon: 0 }, this.size);
    this.resizing.observe(element);
  }

  get stage() {
    return this.scenery.stage;
  }

  get radiusM(): number {
    return this.scenery.body.radius_m;
  }

  get isSettled(): boolean {
    return this.stage.isComplete && !this.motion && this.frame === undefined;
  }

  get isWhole(): boolean {
    return this.view.rangeM > 0.8 * this.stage.whole(this.view, this.size).rangeM;
  }

  get hasTool(): boolean {
    return this.tool !== undefined;
  }

  /** Shows another body or shape from the same place. `showLayer` must follow. */
  replace(body: Body, shape: Shape, stageClass: StageClass): void {
    const [old, wasWhole] = [this.scenery, this.isWhole];
    if (old.body === body && old.shape === shape) return;
    this.scenery = this.build(body, shape, stageClass);
    this.layer = undefined;
    old.loader.dropAll();
    if (this.standIn) old.destroy();
    else this.standIn = old;
    const isNewOutline = old.shape !== shape || old.body.radius_m !== body.radius_m;
    this.jumpTo(wasWhole && isNewOutline ? this.stage.whole(this.view, this.size) : this.view);
  }

  showLayer(layer: Layer, month: number): void {
    if (this.layer?.[0] === layer && this.layer[1] === month) return;
    this.layer = [layer, month];
    const { body, ground } = this.scenery;
    const pyramid = Pyramid.ofLayer(body, layer, month);
    const deepestZoom = Math.max(
      pyramid.deepestZoom,
      ...body.layers.map(({ max_zoom }) => max_zoom),
      ground.pyramid?.deepestZoom ?? 0,
    );
    this.leastRangeM = Math.max(40, 60 * pixelSpanM(deepestZoom, body.radius_m));
    this.stage.show({ pyramid, isNatural: layer.id === "photographic" });
    this.redraw();
  }

  halt(): void {
    this.motion = undefined;
  }

  jumpTo(view: View): void {
    this.halt();
    this.setView(view);
  }

  setView(view: View): void {
    this.view = this.stage.look({ ...view, rangeM: Math.max(view.rangeM, this.leastRangeM) }, this.size);
    this.redraw();
  }

  zoomBy(factor: number, about = middleOf(this.size)): void {
    const before = this.view;
    this.setView({ ...before, rangeM: before.rangeM * factor });
    const { rangeM } = this.view;
    this.setView(before);
    this.setView(this.stage.zoomed(about, rangeM));
  }

  /** For someone who has asked for stillness, it is all done in one frame. */
  move(motion: Motion): void {
    this.motion = wantsStillness() ? undefined : motion;
    if (!this.motion) motion(1e6);
    this.lastFrameMs = performance.now();
    this.redraw();
  }

  glideTo(view: View): void {
    const way = flight(this.view, { ...view, rangeM: Math.max(view.rangeM, this.leastRangeM) }, this.radiusM);
    let share = 0;
    this.move((elapsedMs) => {
      this.setView(way.at((share += elapsedMs / way.durationMs)));
      return share < 1;
    });
  }

  hover(cursor: Point | undefined): void {
    this.cursor = cursor;
    this.pointings.tell();
  }

  pinAt(place: Place | undefined): void {
    this.pin = place;
    this.hover(undefined);
  }

  /** A click or a tap, which goes to the tool in use if there is one. */
  tap(point: Point): void {
    const place = this.stage.toPlace(point);
    if (!this.tool) this.pinAt(place);
    else if (place) this.tool.onClick(place);
  }

  /** With only the decimals that a pixel can tell apart. */
  rounded(place: Place): Place {
    return rounded(place, decimalsFor(this.metresPerPixel(), this.radiusM));
  }

  cancelTool(): void {
    const { tool } = this;
    this.setTool(undefined);
    tool?.onCancel?.();
  }

  destroy(): void {
    this.isDestroyed = true;
    this.resizing.disconnect();
    this.standIn?.destroy();
    this.scenery.destroy();
  }

  project(place: Place): Point | undefined {
    return this.stage.toScreen(place);
  }

  pick(x: number, y: number): Place | undefined {
    return this.stage.toPlace({ x, y });
  }

  path(points: readonly Place[], isClosed: boolean): string {
    const { stage, size, view } = this;
    return svgPath(points, isClosed, {
      stage,
      size,
      middle: view,
      radiansPerPixel: this.metresPerPixel() / this.radiusM,
    });
  }

  metresPerPixel(): number {
    return metresPerPixel(this.view, this.size);
  }

  centre(): Place {
    return { lat: this.view.lat, lon: this.view.lon };
  }

  flyTo({ lat, lon }: Place, widthM?: number): void {
    this.glideTo({ ...this.view, lat, lon, rangeM: widthM ? widthM / spanPerRange : this.view.rangeM });
  }

  onViewChange(listener: () => void): () => void {
    return this.frames.add(listener);
  }

  captureClicks(onClick: (place: Place) => void, onCancel?: () => void): () => void {
    this.cancelTool();
    const tool = { onClick, onCancel };
    this.setTool(tool);
    return () => {
      if (this.tool === tool) this.setTool(undefined);
    };
  }

  private setTool(tool: Tool | undefined): void {
    this.tool = tool;
    this.element.toggleAttribute("data-tool", tool !== undefined);
  }

  private build(body: Body, shape: Shape, stageClass: StageClass): Scenery {
    const scenery = new Scenery(body, shape, stageClass, () => this.redraw());
    scenery.canvas.addEventListener("webglcontextlost", () => {
      if (scenery === this.scenery && !this.isDestroyed)
        this.failures.tell(new Error("The browser stopped WebGL."));
    });
    this.element.prepend(scenery.canvas);
    return scenery;
  }

  private measure(): Size {
    return { width: Math.max(this.element.clientWidth, 1), height: Math.max(this.element.clientHeight, 1) };
  }

  private redraw(): void {
    this.element.ariaBusy = "true";
    this.frame ??= requestAnimationFrame(() => {
      try {
        if (!this.isDestroyed) this.draw();
      } catch (error) {
        this.frame = undefined;
        this.failures.tell(error);
      }
    });
  }

  private draw(): void {
    const nowMs = performance.now();
    const hasMoved = this.motion !== undefined;
    this.size = this.measure();
    if (this.motion && !this.motion(nowMs - this.lastFrameMs)) this.motion = undefined;
    this.lastFrameMs = nowMs;
    // The ground under the eye changes as finer heights arrive.
    this.setView(this.view);
    this.frame = undefined;
    if (!this.layer) return;
    this.stage.draw();

    if (this.stage.isComplete || hasMoved || nowMs - this.scenery.startedMs > standInMs) {
      this.standIn?.destroy();
      this.standIn = undefined;
    }
    // While tiles are on their way, each arrival asks for a frame, and more would only slow the server.
    clearTimeout(this.timer);
    if (this.motion || (!this.stage.isComplete && !this.scenery.loader.isBusy)) this.redraw();
    else if (!this.stage.isComplete) this.timer = window.setTimeout(() => this.redraw(), 400);
    this.element.ariaBusy = String(!this.isSettled);
    this.frames.tell();
  }
}
