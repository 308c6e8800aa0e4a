// What the tests of a body's page share.
import type { Locator, Page } from "@playwright/test";
import { expect, terrella } from "./harness";

/** Of GJ144d in examples/ran.md. */
export const kallastRadiusM = 6_200_000;

export const mapOf = (page: Page) => page.getByRole("application");
export const readoutOf = (page: Page) => page.getByRole("region", { name: "This place" });
export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
export const queryOf = (page: Page) => new URLSearchParams(new URL(page.url()).hash.split("?")[1]);

/** Waits until the map has drawn a frame with every tile that it wants. */
export async function settle(page: Page): Promise<void> {
  await expect(mapOf(page)).toHaveAttribute("aria-busy", "false", { timeout: 180_000 });
}

export async function openBody(page: Page, atlasUrl: string, address: string): Promise<void> {
  await page.goto(`${atlasUrl}#/body/${address}`);
  await settle(page);
}

/** Grows by the URL of each request that the page makes from now on. */
export function recordRequests(page: Page): string[] {
  const urls: string[] = [];
  page.on("request", (request) => urls.push(request.url()));
  return urls;
}

export const deepestZoomIn = (urls: readonly string[], extension: "png" | "bin") =>
  Math.max(...urls.map((url) => Number(new RegExp(`/(\\d+)/\\d+/\\d+\\.${extension}`).exec(url)?.[1] ?? -1)));

/** The first number in a text, as the page writes numbers. */
export const numberIn = (text: string) => parseFloat(text.replaceAll(",", "").replace("−", "-"));

export async function middleOf(locator: Locator): Promise<{ x: number; y: number }> {
  const box = await locator.boundingBox();
  if (!box) throw new Error("It is not on the screen.");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** The height in the readout is the one that `terrella sample` prints for the place in the readout. */
export async function expectTrueHeight(page: Page, source: string[]): Promise<void> {
  const text = await readoutOf(page).innerText();
  const place = /[\d.]+° [NS], [\d.]+° [EW]/.exec(text)?.[0] ?? "";
  const sampledM = Number(terrella(["sample", ...source], `${place.replaceAll("° ", "°")}\n`));
  expect(text).toMatch(/^−?[\d,]+\.\d m/);
  expect(Math.abs(numberIn(text) - sampledM)).toBeLessThan(0.051);
}

export type Color = [red: number, green: number, blue: number];

/** The pixels of the map itself along the row through its middle. */
export async function middleRow(page: Page): Promise<Color[]> {
  const { x, y } = await middleOf(mapOf(page));
  const png = await page.screenshot({
    clip: { x: 0, y: Math.floor(y), width: 2 * x, height: 1 },
    style: ".body-page * { visibility: hidden } .body-page canvas { visibility: visible }",
  });
  return page.evaluate(
    async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(picture.width, 1).getContext("2d");
      context?.drawImage(picture, 0, 0);
      const values = [...(context?.getImageData(0, 0, picture.width, 1).data ?? [])];
      return Array.from({ length: picture.width }, (_, x) => values.slice(4 * x, 4 * x + 3) as Color);
    },
    [...png],
  );
}

export const isSpace = (color: Color) => color.join() === "11,15,22";
