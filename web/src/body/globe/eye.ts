// The camera's geometry. CesiumJS's own controls turn about the planet's axis, which makes them spin near a pole.
import {
  add,
  bearingOf,
  bearingVector,
  cross,
  directionOf,
  dot,
  length,
  type Place,
  placeOf,
  radians,
  rotate,
  scale,
  smoothstep,
  subtract,
  turnTowards,
  unit,
  type Vector,
  wrapDeg,
} from "../../sphere";
import { metresPerPixel, middleOf, type Point, type Size, spanPerRange, type View } from "../map/view";

export interface Figure {
  readonly radiusM: number;
  readonly flattening: number;
  surfaceAt(place: Place): number;
}

/** A view, in metres from the body's centre. */
export class Eye {
  readonly position: Vector;
  readonly forward: Vector;
  readonly up: Vector;
  readonly right: Vector;
  /** The screen's distance from the eye, in pixels. */
  readonly focalPx: number;
  /** Of the ground in the middle of the view. */
  readonly groundM: number;

  constructor(
    readonly view: View,
    readonly size: Size,
    private readonly figure: Figure,
  ) {
    this.groundM = figure.surfaceAt(view);
    this.focalPx = Math.min(size.width, size.height) / spanPerRange;
    const target = this.pointAt(view, this.groundM);
    const back = turnTowards(
      directionOf(view),
      bearingVector(view, view.headingDeg + 180),
      radians(view.tiltDeg),
    );
    const wanted = add(target, scale(back, view.rangeM));
    const leastM = figure.radiusM + figure.surfaceAt(placeOf(wanted)) + 0.08 * view.rangeM;
    this.position = scale(wanted, Math.max(1, leastM / length(this.unflattened(wanted))));
    this.forward = unit(subtract(target, this.position));
    this.right = bearingVector(view, view.headingDeg + 90);
    this.up = cross(this.right, this.forward);
  }

  /** Stretches space so that the body is a sphere. */
  unflattened([x, y, z]: Vector): Vector {
    return [x, y, z / (1 - this.figure.flattening)];
  }

  rayThrough({ x, y }: Point): Vector {
    const middle = middleOf(this.size);
    const across = add(scale(this.right, x - middle.x), scale(this.up, middle.y - y));
    return unit(add(scale(this.forward, this.focalPx), across));
  }

  toScreen(place: Place): Point | undefined {
    const heightM = this.figure.surfaceAt(place);
    const way = subtract(this.pointAt(place, heightM), this.position);
    const depthM = dot(way, this.forward);
    if (depthM < 1e-3 * this.view.rangeM || this.passesBelow(way, Math.min(heightM, this.groundM)))
      return undefined;
    const { x, y } = middleOf(this.size);
    const pxPerM = this.focalPx / depthM;
    return { x: x + dot(way, this.right) * pxPerM, y: y - dot(way, this.up) * pxPerM };
  }

  /** The direction in which a ray meets the level `heightM`, unless it misses or is flatter than `leastSlope`. */
  hit(point: Point, heightM: number, leastSlope = 0): Vector | undefined {
    const from = this.unflattened(this.position);
    const ray = unit(this.unflattened(this.rayThrough(point)));
    const levelM = this.figure.radiusM + heightM;
    const nearestM = -dot(from, ray);
    const insideM = Math.sqrt(levelM ** 2 - dot(from, from) + nearestM ** 2);
    if (!(insideM > leastSlope * levelM && nearestM > insideM)) return undefined;
    return unit(add(from, scale(ray, nearestM - insideM)));
  }

  dragged(from: Point, to: Point): View {
    const [held, under] = [from, to].map((point) => this.hit(point, this.groundM, 0.25));
    if (held && under) return this.turned(under, held);
    const step = add(
      scale(this.right, from.x - to.x),
      scale(bearingVector(this.view, this.view.headingDeg), to.y - from.y),
    );
    const middle = directionOf(this.view);
    return this.turned(
      middle,
      unit(add(middle, scale(step, metresPerPixel(this.view, this.size) / this.figure.radiusM))),
    );
  }

  /** The view once the eye has gone round the body from over one direction to over another. */
  turned(from: Vector, to: Vector): View {
    const { view } = this;
    const place = placeOf(rotate(directionOf(view), from, to));
    const carriedDeg = bearingOf(place, rotate(bearingVector(view, view.headingDeg), from, to));
    // North stays where it is, except near a pole, where that would make the ground spin.
    const freedom = smoothstep(60, 80, Math.max(Math.abs(view.lat), Math.abs(place.lat)));
    return {
      ...view,
      ...place,
      headingDeg: view.headingDeg + freedom * wrapDeg(carriedDeg - view.headingDeg),
    };
  }

  private pointAt(place: Place, heightM: number): Vector {
    const normal = directionOf(place);
    const squashed: Vector = [normal[0], normal[1], normal[2] * (1 - this.figure.flattening) ** 2];
    return add(
      scale(squashed, this.figure.radiusM / Math.sqrt(dot(normal, squashed))),
      scale(normal, heightM),
    );
  }

  private passesBelow(way: Vector, heightM: number): boolean {
    const [from, along] = [this.unflattened(this.position), this.unflattened(way)];
    const share = -dot(from, along) / dot(along, along);
    return share > 0 && share < 1 && length(add(from, scale(along, share))) < this.figure.radiusM + heightM;
  }
}
