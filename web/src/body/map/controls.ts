// The mouse, fingers and keys.
import type { BodyMap } from "./body-map";
import { degrees, wrapDeg } from "../../sphere";
import { middleOf, type Point } from "./view";

/** A press that moves less than this is a click. */
const slackPx = 6;
const keyStepPx = 60;

const midway = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const apart = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

function turn(map: BodyMap, rightDeg: number, upDeg: number): void {
  map.jumpTo({ ...map.view, headingDeg: map.view.headingDeg + rightDeg, tiltDeg: map.view.tiltDeg + upDeg });
}

function slide(map: BodyMap, right: number, down: number): void {
  const middle = middleOf(map.size);
  map.setView(map.stage.dragged(middle, { x: middle.x + right, y: middle.y + down }));
}

/** Zooms over a few frames, so that the notches of a wheel add up to one smooth move. */
export class Zoomer {
  private doublingsLeft = 0;
  private lastMs = 0;

  constructor(private readonly map: BodyMap) {}

  zoomIn(doublings: number, about?: Point): void {
    if (performance.now() - this.lastMs > 500) this.doublingsLeft = 0;
    this.lastMs = performance.now();
    this.doublingsLeft += doublings;
    this.map.move((elapsedMs) => {
      const share = Math.abs(this.doublingsLeft) < 0.01 ? 1 : 1 - Math.exp(-elapsedMs / 80);
      this.map.zoomBy(2 ** (-this.doublingsLeft * share), about);
      this.doublingsLeft *= 1 - share;
      return share < 1;
    });
  }
}

class Pointers {
  private readonly pressed = new Map<number, Point>();
  private isDragging = false;
  private isTurning = false;
  private isOnMap = false;
  /** In pixels a millisecond. */
  private speed: Point = { x: 0, y: 0 };
  private lastMoveMs = 0;

  constructor(private readonly map: BodyMap) {}

  pointOf(event: MouseEvent): Point {
    const { left, top } = this.map.element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  press(event: PointerEvent): void {
    if (event.isPrimary) this.pressed.clear();
    this.pressed.set(event.pointerId, this.pointOf(event));
    this.isDragging = this.pressed.size > 1;
    this.isTurning = event.button !== 0 || event.shiftKey || event.ctrlKey;
    this.isOnMap = !this.map.overlay.contains(event.target as Node);
    this.speed = { x: 0, y: 0 };
    this.map.halt();
  }

  move(event: PointerEvent): void {
    const { map } = this;
    const [from, to] = [this.pressed.get(event.pointerId), this.pointOf(event)];
    if (!from || event.buttons === 0) {
      if (event.pointerType !== "touch") map.hover(to);
      return;
    }
    if (!this.isDragging && apart(from, to) < slackPx) return;
    this.isDragging = true;
    if (map.cursor) map.hover(to);
    map.element.setPointerCapture(event.pointerId);
    const other = [...this.pressed].find(([id]) => id !== event.pointerId)?.[1];
    this.pressed.set(event.pointerId, to);
    if (other) this.pinch(from, to, other);
    else if (this.isTurning) turn(map, 0.3 * (to.x - from.x), 0.25 * (from.y - to.y));
    else {
      map.jumpTo(map.stage.dragged(from, to));
      const elapsedMs = Math.max(event.timeStamp - this.lastMoveMs, 8);
      this.speed = midway(this.speed, { x: (to.x - from.x) / elapsedMs, y: (to.y - from.y) / elapsedMs });
    }
    this.lastMoveMs = event.timeStamp;
  }

  release(event: PointerEvent): void {
    if (!this.pressed.delete(event.pointerId) || event.type === "pointercancel") return;
    if (this.isDragging) {
      if (this.pressed.size === 0 && event.timeStamp - this.lastMoveMs < 50) this.coast();
    } else if (this.isOnMap && event.button === 0) this.map.tap(this.pointOf(event));
  }

  /** Two fingers zoom and turn the map, and tilt it when they move up or down side by side. */
  private pinch(from: Point, to: Point, other: Point): void {
    const { map } = this;
    const slopeDeg = (finger: Point) => degrees(Math.atan2(finger.y - other.y, finger.x - other.x));
    const isTilting =
      map.scenery.shape === "globe" && Math.abs(to.x - other.x) > 2 * Math.abs(to.y - other.y);
    const [before, after] = [midway(from, other), midway(to, other)];
    map.zoomBy(Math.max(apart(from, other), 1) / Math.max(apart(to, other), 1), before);
    map.setView(map.stage.dragged(before, isTilting ? { x: after.x, y: before.y } : after));
    turn(map, wrapDeg(slopeDeg(from) - slopeDeg(to)), isTilting ? 0.4 * (before.y - after.y) : 0);
  }

  private coast(): void {
    const fadeMs = 180;
    let left = { x: this.speed.x * fadeMs, y: this.speed.y * fadeMs };
    this.map.move((elapsedMs) => {
      if (elapsedMs > 500) return false;
      const kept = Math.exp(-elapsedMs / fadeMs);
      slide(this.map, left.x * (1 - kept), left.y * (1 - kept));
      left = { x: left.x * kept, y: left.y * kept };
      return Math.hypot(left.x, left.y) > 2;
    });
  }
}

const arrows: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Returns whether the key means anything. */
function obey(map: BodyMap, zoomer: Zoomer, { key, shiftKey }: KeyboardEvent): boolean {
  const arrow = arrows[key];
  if (arrow && shiftKey) turn(map, 10 * arrow.x, -6 * arrow.y);
  else if (arrow) {
    map.halt();
    slide(map, -keyStepPx * arrow.x, -keyStepPx * arrow.y);
  } else if (key === "+" || key === "=") zoomer.zoomIn(1);
  else if (key === "-" || key === "_") zoomer.zoomIn(-1);
  else if (key === "n") map.glideTo({ ...map.view, headingDeg: 0, tiltDeg: 0 });
  else if (key === "Home") map.glideTo(map.stage.whole(map.view, map.size));
  else if (key === "Enter") map.tap(middleOf(map.size));
  else return false;
  return true;
}

export function listenTo(map: BodyMap, signal: AbortSignal): void {
  const [pointers, zoomer] = [new Pointers(map), new Zoomer(map)];
  const on = <Name extends keyof HTMLElementEventMap>(
    name: Name,
    listener: (event: HTMLElementEventMap[Name]) => void,
  ) => map.element.addEventListener(name, listener, { signal, passive: false });

  on("pointerdown", (event) => pointers.press(event));
  on("pointermove", (event) => pointers.move(event));
  on("pointerup", (event) => pointers.release(event));
  on("pointercancel", (event) => pointers.release(event));
  on("pointerleave", () => map.hover(undefined));
  on("contextmenu", (event) => event.preventDefault());
  on("dblclick", (event) => {
    if (!map.hasTool && !map.overlay.contains(event.target as Node))
      zoomer.zoomIn(event.shiftKey ? -1.5 : 1.5, pointers.pointOf(event));
  });
  on("wheel", (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small steps with Ctrl held.
    const pixels =
      event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33) * (event.ctrlKey ? 3 : 1);
    zoomer.zoomIn(-pixels / 200, pointers.pointOf(event));
  });
  on("keydown", (event) => {
    if (event.target !== map.element || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!obey(map, zoomer, event)) return;
    event.preventDefault();
    if (event.key !== "Enter") map.pinAt(undefined);
  });
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || !map.hasTool) return;
      event.preventDefault();
      map.cancelTool();
    },
    { signal, capture: true },
  );
}
