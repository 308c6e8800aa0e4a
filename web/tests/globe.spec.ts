import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  deepestZoomIn,
  expectTrueHeight,
  isSpace,
  mapOf,
  middleOf,
  middleRow,
  openBody,
  press,
  queryOf,
  readoutOf,
  recordRequests,
  settle,
} from "./body";
import { expect, test } from "./harness";

// The time goes on pixels.
test.use({ viewport: { width: 480, height: 360 } });

test("the example system opens, and at the ground the height is that of `terrella sample`", async ({
  page,
  ran,
}) => {
  const requests = recordRequests(page);
  await page.goto(ran.url);
  await page
    .getByRole("link", { name: /Kallast/ })
    .first()
    .click();
  await settle(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Kallast");
  // The globe spans four fifths of the map's shorter side, and its air a little more.
  const { x, y } = await middleOf(mapOf(page));
  const share = (await middleRow(page)).filter((color) => !isSpace(color)).length / (2 * y);
  expect(share).toBeGreaterThan(0.78);
  expect(share).toBeLessThan(0.9);

  await page.goto(`${ran.url}#/body/GJ144d?lat=48&lon=95`);
  await page.mouse.move(x + 3, y - 2);
  await page.mouse.wheel(0, -6000);
  await expect.poll(() => Number(queryOf(page).get("range") ?? Infinity)).toBeLessThan(100);
  await settle(page);
  expect(deepestZoomIn(requests, "bin")).toBeGreaterThanOrEqual(18);
  expect(deepestZoomIn(requests, "png")).toBeGreaterThanOrEqual(17);
  await expect(readoutOf(page)).toContainText(/\.\d{6,}° [NS]/);
  await expect(page.getByLabel("Height")).not.toContainText("−");
  await expectTrueHeight(page, [ran.page, "--body", "GJ144d"]);
});

for (const [pole, lat] of [
  ["north", 90],
  ["south", -90],
] as const) {
  test(`straight down on the ${pole} pole from 1 km, it settles within 1000 requests`, async ({
    page,
    ran,
  }) => {
    const requests = recordRequests(page);
    await openBody(page, ran.url, `GJ144d?lat=${lat}&lon=0&range=1000`);
    console.log(`The ${pole} pole settled after ${requests.length} requests.`);
    expect(requests.length).toBeLessThan(1000);
    // A pixel of the screen is 2.4 m here, and one of zoom 14 is 4.6 m: the poles are as sharp as anywhere.
    expect(deepestZoomIn(requests, "png")).toBeGreaterThanOrEqual(15);
    expect((await middleRow(page)).filter((color) => Math.max(...color) < 45)).toEqual([]);
    await expect(readoutOf(page)).toContainText(`90.00000° ${lat > 0 ? "N" : "S"}`);
    await expectTrueHeight(page, [ran.page, "--body", "GJ144d"]);
  });
}

test("clouds show from far off, and clear on the way down", async ({ page, ran }) => {
  const whitePixelsAt = async (view: string) => {
    await page.goto("about:blank");
    await openBody(page, ran.url, `GJ144d?lat=0&lon=60&${view}`);
    await expect(page.getByText("could not be drawn")).toHaveCount(0);
    return (await middleRow(page)).filter((color) => Math.min(...color) > 150).length;
  };
  expect(await whitePixelsAt("range=14000000")).toBeGreaterThan(15);
  expect(await whitePixelsAt("range=4000000")).toBeLessThan(3);
});

test("a giant is a globe with rings and without ground", async ({ page, ran }) => {
  const requests = recordRequests(page);
  await openBody(page, ran.url, "GJ144g");
  expect(requests.filter((url) => url.includes("/heights/"))).toEqual([]);
  expect((await middleRow(page)).filter((color) => !isSpace(color)).length).toBeGreaterThan(150);
  await expect(readoutOf(page)).toContainText("° N");
  await expect(page.getByLabel("Height")).toHaveCount(0);
  await expect(page.getByRole("navigation", { name: "Tools" }).getByRole("button")).toHaveText([
    "Layers",
    "Measure",
    "Try",
    "About",
  ]);
});

test("a volcanic site is a place to fly to", async ({ page, scratch, serve }) => {
  const moon = { id: "moon", planet_class: "volcanic", radius_km: 1800, sites: ["vent.toml"] };
  const recipe = `
    [site]
    name = "vent"
    size_m = 2048
    cell_m = 16
    [base]
    source = "moon_def.json"
    lat = 30
    lon = -20
    [[cone]]
    centre = [0, 0]
    radius_m = 400`;
  writeFileSync(join(scratch, "moon_def.json"), JSON.stringify(moon));
  writeFileSync(join(scratch, "vent.toml"), recipe);
  await openBody(page, (await serve(scratch)).url, "moon");
  await press(page, "Fly to vent");
  await expect.poll(() => [queryOf(page).get("lat"), queryOf(page).get("lon")]).toEqual(["30", "-20"]);
  expect(Number(queryOf(page).get("range"))).toBeLessThan(4000);
  await expect(page.getByRole("button", { name: "Fly to vent" })).toBeHidden();
  await expect(readoutOf(page)).toContainText(/30\.000+° N/);
  await expectTrueHeight(page, [join(scratch, "moon_def.json")]);
});

test("without WebGL, the flat map stands in and says so", async ({ page, ran }) => {
  await page.addInitScript(() => {
    // eslint-disable-next-line @typescript-eslint/unbound-method -- It is called with its canvas.
    const { getContext } = HTMLCanvasElement.prototype;
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(this: HTMLCanvasElement, kind: string) {
        return kind === "2d" ? getContext.call(this, kind) : null;
      },
    });
  });
  await openBody(page, ran.url, "GJ144d");
  await expect(mapOf(page)).toHaveAccessibleName("Map of Kallast");
  await expect(page.getByRole("alert")).toContainText("no WebGL");
});
