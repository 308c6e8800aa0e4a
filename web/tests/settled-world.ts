// A small world in a folder of its own, with its sidecar as another program sees it and its page as a user does.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { Sidecar } from "../src/people/sidecar";
import { test as base, expect } from "./harness";

export const coarse = ["--nside", "16"];

const radiusKm = 2000;
const pixelsPerDegree = 10;

/** Where the view is centred. It is on the equator, where the flat map's degrees are square. */
const middleLon = 180;

export class SettledWorld {
  readonly panel: Locator;
  readonly overlay: Locator;
  private readonly file: string;

  constructor(
    private readonly page: Page,
    readonly folder: string,
  ) {
    const definition = { id: "Ode", planet_class: "barren", radius_km: radiusKm };
    writeFileSync(join(folder, "Ode_def.json"), JSON.stringify(definition));
    this.file = join(folder, "Ode_settlements.json");
    this.panel = page.getByRole("region", { name: "People" });
    this.overlay = page.getByRole("group", { name: "Settlements, markers, roads and regions" });
  }

  get text(): string {
    return existsSync(this.file) ? readFileSync(this.file, "utf8") : "{}";
  }

  get saved(): Partial<Sidecar> {
    return JSON.parse(this.text) as Partial<Sidecar>;
  }

  write(contents: object | string): void {
    writeFileSync(`${this.file}.new`, typeof contents === "string" ? contents : JSON.stringify(contents));
    renameSync(`${this.file}.new`, this.file);
  }

  /** Looks at the 180th meridian, so that every test crosses it. */
  async open(atlasUrl: string, view: "flat" | "globe" = "flat"): Promise<void> {
    const heightM = ((this.size.height / pixelsPerDegree) * Math.PI * radiusKm * 1000) / 180;
    const range = heightM / (2 * Math.tan(Math.PI / 9));
    await this.page.goto(`${atlasUrl}#/body/Ode?view=${view}&lat=0&lon=${middleLon}&range=${range}`);
    await this.page.getByRole("button", { name: "People" }).click();
    await expect(this.panel.getByLabel("Show on the map")).toBeVisible();
  }

  button(name: string | RegExp): Locator {
    return this.panel.getByRole("button", { name });
  }

  async click(lon: number, lat: number): Promise<void> {
    await this.page.mouse.click(...this.pixelOf(lon, lat));
  }

  async drag(from: [lon: number, lat: number], to: [lon: number, lat: number]): Promise<void> {
    await this.page.mouse.move(...this.pixelOf(...from));
    await this.page.mouse.down();
    await this.page.mouse.move(...this.pixelOf(...to), { steps: 2 });
    await this.page.mouse.up();
  }

  async type(label: string, text: string): Promise<void> {
    await this.panel.getByLabel(label, { exact: true }).fill(text);
    await this.page.keyboard.press("Enter");
  }

  private get size() {
    return this.page.viewportSize() ?? { width: 0, height: 0 };
  }

  private pixelOf(lon: number, lat: number): [x: number, y: number] {
    const east = ((lon - middleLon + 540) % 360) - 180;
    return [this.size.width / 2 + east * pixelsPerDegree, this.size.height / 2 - lat * pixelsPerDegree];
  }
}

export const test = base.extend<{ world: SettledWorld }>({
  world: async ({ page, scratch }, use) => {
    await use(new SettledWorld(page, scratch));
  },
});
