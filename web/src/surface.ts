/** Degrees, east and north positive. */
export interface LonLat {
  lon: number;
  lat: number;
}

/** CSS pixels from the top left corner of a surface's overlay. */
export interface Pixel {
  x: number;
  y: number;
}

/** The globe or the flat map, as whatever is laid over it sees it. One surface serves for both. */
export interface MapSurface {
  /** Covers the map, and lets the pointer through to it. Children opt in with `pointer-events: auto`. */
  readonly overlay: HTMLElement;
  readonly radiusM: number;

  /** Where a place on the ground is, which may be off the screen. Nothing if it is behind the horizon. */
  project(place: LonLat): Pixel | undefined;
  /** The place under a pixel. Nothing for the sky. */
  pick(x: number, y: number): LonLat | undefined;
  /**
   * An SVG path along great circles, on the ground, cut at the horizon. A closed one can be filled, and so follows
   * the horizon where it is cut.
   */
  path(points: readonly LonLat[], isClosed: boolean): string;
  /** At the centre of the view. */
  metresPerPixel(): number;
  centre(): LonLat;
  flyTo(place: LonLat, widthM?: number): void;

  /** Calls the listener after each frame. Returns a function that stops it. */
  onViewChange(listener: () => void): () => void;
  /**
   * Gives a tool the map's clicks and taps, and Enter at its centre, until the returned function is called.
   * `onCancel` hears that Escape was pressed, or that another tool took over.
   */
  captureClicks(handler: (place: LonLat) => void, onCancel?: () => void): () => void;
}
