import type { Body } from "../../api/types";
import type { Ground } from "./ground";
import type { Place } from "../../sphere";
import type { Pyramid } from "./pyramid";
import type { TileLoader } from "./tile-loader";
import type { Point, Size, View } from "./view";

export type Shape = "globe" | "flat";

export interface Imagery {
  readonly pyramid: Pyramid;
  /** Air and sunlight would falsify colours that have a legend. */
  readonly isNatural: boolean;
}

export interface StageParts {
  readonly canvas: HTMLCanvasElement;
  readonly body: Body;
  readonly ground: Ground;
  readonly loader: TileLoader;
  /** Asks for a frame. */
  readonly redraw: () => void;
}

/** One way to draw a body. It draws only when told to, and handles no input. */
export interface Stage {
  /** Whether the last frame had every tile that it wanted. */
  readonly isComplete: boolean;
  /** The distance across the screen at which the map repeats, if it does. */
  readonly periodPx: number | undefined;

  /** The view of the whole body, with `middle` in the middle. */
  whole(middle: Place, size: Size): View;
  /** Takes the nearest view that it can show, and returns it. The methods below answer for that view. */
  look(view: View, size: Size): View;
  /** Nothing where the place is hidden. The point may be off the screen. */
  toScreen(place: Place): Point | undefined;
  toPlace(point: Point): Place | undefined;
  /** The view in which the ground at `from` has come to `to`. */
  dragged(from: Point, to: Point): View;
  /** The view from another range, with the same ground at `about`. */
  zoomed(about: Point, rangeM: number): View;

  show(imagery: Imagery): void;
  draw(): void;
  destroy(): void;
}
