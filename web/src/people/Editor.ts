import type { LonLat, MapSurface } from "../surface";
import { isSame } from "./changes";
import { byImportance } from "./labels";
import { shapeOf } from "./shape";
import {
  emptySidecar,
  featuresOf,
  isSpot,
  keyOf,
  lists,
  nameOf,
  newId,
  pointOf,
  ringsOf,
  withRings,
  type Entry,
  type Feature,
  type List,
  type Point,
  type Sidecar,
} from "./sidecar";
import { carry } from "./geometry";
import type { Store } from "./Store";
import { Watched } from "./Watched";

/** What the next click on the map does. */
export type Tool = { action: "add"; list: List; points: LonLat[]; pointer?: LonLat } | { action: "move" };

export interface Corner {
  ring: number;
  index: number;
}

const snapPx = 12;

/** What the user is doing to a body's human layer. The map and the panel are two views of it. */
export class Editor extends Watched {
  tool?: Tool;
  /** The point of the selected road or region that was last touched. */
  corner?: Corner;
  /** The entry that was just added, whose name is wanted next. */
  newborn?: string;
  isPanelOpen = false;
  isShown = true;
  /** Kept here so that the list is as it was left, on coming back from an entry. */
  searchText = "";

  private selectedKey?: string;
  /** The selected feature while it is being dragged. */
  private dragged?: Feature;
  private releaseClicks?: () => void;
  private ranked: { of?: Sidecar; features: Feature[]; featureOfKey: Map<string, Feature> } = {
    features: [],
    featureOfKey: new Map(),
  };

  constructor(
    readonly store: Store,
    readonly surface: MapSurface,
    readonly canEdit: boolean,
    readonly showPanel: () => void,
  ) {
    super();
  }

  override watch(listener: () => void): () => void {
    const stops = [super.watch(listener), this.store.watch(listener)];
    return () => stops.forEach((stop) => stop());
  }

  /** In order of importance. */
  get features(): Feature[] {
    return this.ranking().features;
  }

  get selected(): Feature | undefined {
    return this.dragged ?? this.ranking().featureOfKey.get(this.selectedKey ?? "");
  }

  set(changes: Partial<Pick<Editor, "corner" | "isPanelOpen" | "isShown" | "searchText">>): void {
    Object.assign(this, changes);
    this.notify();
  }

  select(feature?: Feature): void {
    this.selectedKey = feature && keyOf(feature);
    this.corner = this.dragged = this.newborn = undefined;
    this.useTool(undefined);
  }

  flyTo(feature: Feature): void {
    const { centre, widthRad } = shapeOf(feature);
    const { radiusM, overlay } = this.surface;
    const viewWidthM = this.surface.metresPerPixel() * overlay.clientWidth;
    this.surface.flyTo(
      centre,
      isSpot(feature.list) ? Math.min(viewWidthM, radiusM / 6) : Math.max(2 * widthRad * radiusM, 100),
    );
  }

  useTool(tool: Tool | undefined): void {
    this.releaseClicks?.();
    this.tool = tool;
    this.isShown ||= tool !== undefined;
    this.releaseClicks =
      tool &&
      this.surface.captureClicks(
        (place) => this.clickWithTool(place),
        () => this.useTool(undefined),
      );
    this.notify();
  }

  startAdding(list: List): void {
    this.select(undefined);
    this.useTool({ action: "add", list, points: [] });
  }

  /** The line that is being drawn runs on to the pointer. */
  pointAt(place: LonLat | undefined): void {
    if (this.tool?.action !== "add" || this.tool.points.length === 0) return;
    this.tool.pointer = place && this.tool.list === "roads" ? this.snap(place) : place;
    this.notify();
  }

  get canFinish(): boolean {
    return this.tool?.action === "add" && this.tool.points.length >= lists[this.tool.list].fewestPoints;
  }

  finishAdding(): void {
    if (this.tool?.action !== "add" || !this.canFinish) return;
    const { list, points } = this.tool;
    const entry = withRings({ list, entry: { id: newId(list), name: "" } }, [points.map(pointOf)]);
    this.store.edit({ label: `add a ${lists[list].one}`, changes: [{ list, id: entry.id, after: entry }] });
    this.select({ list, entry });
    this.newborn = this.selectedKey;
  }

  /** Takes back the last point of what is being drawn, or else the last edit. */
  undo(): void {
    if (this.tool?.action === "add" && this.tool.points.pop()) this.notify();
    else this.store.undo();
  }

  /** `feature` is as the user saw it when they began, which is what tells of a conflict. */
  change(feature: Feature, verb: string, after: Entry | undefined): void {
    const { list, entry: before } = feature;
    if (isSame(before, after)) return;
    const index = this.store.sidecar?.[list].findIndex(({ id }) => id === before.id) ?? -1;
    this.store.edit({
      label: `${verb} ${nameOf(feature)}`,
      changes: [{ list, id: before.id, before, after, index: index < 0 ? undefined : index }],
    });
  }

  deleteSelected(): void {
    if (this.selected) this.change(this.selected, "delete", undefined);
    this.select(undefined);
  }

  /** Shows the feature in another shape, without saving it. */
  preview(feature: Feature, rings: Point[][] | undefined): void {
    this.dragged = rings && { ...feature, entry: withRings(feature, rings) };
    this.notify();
  }

  reshape(feature: Feature, rings: Point[][], verb = isSpot(feature.list) ? "move" : "reshape"): void {
    this.change(feature, verb, withRings(feature, rings));
    this.preview(feature, undefined);
  }

  get canRemoveCorner(): boolean {
    const { selected, corner } = this;
    if (!selected || !corner) return false;
    return (
      (ringsOf(selected)[corner.ring]?.length ?? 0) >
      Math.max(corner.index, lists[selected.list].fewestPoints)
    );
  }

  removeCorner(): void {
    const { selected, corner } = this;
    if (!selected || !corner || !this.canRemoveCorner) return;
    this.corner = undefined;
    this.reshape(
      selected,
      ringsOf(selected).map((ring, r) => ring.filter((_, i) => r !== corner.ring || i !== corner.index)),
    );
  }

  /** The settlement under a place on the screen, or else the place: roads should end on towns exactly. */
  snap(place: LonLat): LonLat {
    const towns = this.features
      .filter(({ list }) => list === "settlements")
      .map((town) => shapeOf(town).centre);
    let best = { place, distancePx: snapPx };
    for (const town of towns) {
      const distancePx = this.pixelsBetween(town, place);
      if (distancePx < best.distancePx) best = { place: town, distancePx };
    }
    return best.place;
  }

  private pixelsBetween(from: LonLat | undefined, to: LonLat): number {
    const [a, b] = [from && this.surface.project(from), this.surface.project(to)];
    return a && b ? Math.hypot(a.x - b.x, a.y - b.y) : Infinity;
  }

  private clickWithTool(place: LonLat): void {
    const { tool, selected } = this;
    if (tool?.action === "move" && selected) {
      this.reshape(selected, carry(ringsOf(selected), shapeOf(selected).centre, place), "move");
      this.useTool(undefined);
    }
    if (tool?.action !== "add") return;

    const next = tool.list === "roads" ? this.snap(place) : place;
    const ends = tool.list === "regions" ? [tool.points[0], tool.points.at(-1)] : [tool.points.at(-1)];
    const isOnEnd = ends.some((end) => this.pixelsBetween(end, next) < snapPx / 2);
    if (!isOnEnd) tool.points.push(next);
    if (isOnEnd || isSpot(tool.list)) this.finishAdding();
    this.notify();
  }

  private ranking() {
    const { sidecar } = this.store;
    if (this.ranked.of !== sidecar) {
      const features = byImportance(featuresOf(sidecar ?? emptySidecar));
      this.ranked = {
        of: sidecar,
        features,
        featureOfKey: new Map(features.map((feature) => [keyOf(feature), feature])),
      };
    }
    return this.ranked;
  }
}
