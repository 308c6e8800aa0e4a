// The tools of a body's page. They are the same over the globe, but the flat map is quicker to draw.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import {
  expectTrueHeight,
  kallastRadiusM,
  mapOf,
  middleOf,
  middleRow,
  numberIn,
  openBody,
  press,
  queryOf,
  readoutOf,
  recordRequests,
  settle,
} from "./body";
import { checkout, expect, terrella, test } from "./harness";

test("layers have legends and months, and the address brings all of it back", async ({ page, ran }) => {
  await openBody(page, ran.url, "GJ144d?view=flat&lat=40&lon=10&range=9000000");
  const photographed = await middleRow(page);
  await press(page, "Layers");
  await page.getByRole("radio", { name: "Plates" }).check();
  await expect.poll(() => middleRow(page)).not.toEqual(photographed);
  await page.getByRole("radio", { name: "Temperature" }).check();
  await expect(page.getByRole("group", { name: "Legend" })).toContainText("°C");
  await page.getByRole("slider", { name: "Month" }).fill("7");
  await mapOf(page).press("ArrowRight");
  await expect.poll(() => Number(queryOf(page).get("lon"))).toBeGreaterThan(15);
  await expect.poll(() => queryOf(page).get("month")).toBe("7");
  const place = await readoutOf(page).locator(".coordinates").innerText();

  const requests = recordRequests(page);
  await page.reload();
  await settle(page);
  await expect(readoutOf(page)).toContainText(place);
  const layers = requests.flatMap((url) => /\/tiles\/([^/]+)/.exec(url)?.[1] ?? []);
  expect(new Set(layers)).toEqual(new Set(["temperature-7"]));
});

test("the biome and climograph under the cursor are those of `terrella climate`", async ({ page, ran }) => {
  await openBody(page, ran.url, "GJ144d?view=flat&lat=40&lon=10&range=9000000");
  const { x, y } = await middleOf(mapOf(page));
  // 600 pixels span 2 tan 20° of the range, so 100 are 10.1° of latitude.
  await page.mouse.move(x, y - 100);
  await expect(readoutOf(page)).toContainText("50.1° N, 10.0° E");
  const { biome, year, months } = JSON.parse(
    terrella(["climate", ran.page, "--body", "GJ144d", "--lat", "50.1", "--lon", "10", "--json"]),
  ) as { biome: { name: string }; year: { temperature_c: number }; months: { temperature_c: number }[] };
  await expect(readoutOf(page)).toContainText(biome.name);
  const mean = await readoutOf(page).getByText("°C").innerText();
  expect(numberIn(mean.replace("Mean ", ""))).toBeCloseTo(year.temperature_c, 0);
  const label = (await page.getByRole("img", { name: "Climograph" }).getAttribute("aria-label")) ?? "";
  const coldestC = Math.min(...months.map((month) => month.temperature_c));
  expect(numberIn(label.replace("Climograph: ", ""))).toBeCloseTo(coldestC, 0);
});

test("a line over the date line and up to the pole has its true length, and a profile", async ({
  page,
  ran,
}) => {
  await openBody(page, ran.url, "GJ144d?view=flat&lon=180&path=0,135,0,-135,90,0");
  const distance = page.getByLabel("Distance");
  const quarterKm = (Math.PI * kallastRadiusM) / 2000;
  expect(numberIn(await distance.innerText())).toBe(Math.round(2 * quarterKm));
  await expect(page.getByRole("img", { name: "Height profile" })).toContainText(await distance.innerText());

  await press(page, "Clear");
  // The whole map is 900 pixels wide.
  const { y } = await middleOf(mapOf(page));
  for (const x of [225, 450]) await page.mouse.click(x, y);
  await expect.poll(async () => numberIn(await distance.innerText())).toBeCloseTo(quarterKm, -1);
});

/** Saves the download in `folder`, and runs the command that the panel shows there too. */
async function exportBothWays(page: Page, folder: string, savedName: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  await download.saveAs(join(folder, savedName));
  const [program, ...args] = (await page.locator(".command code").innerText()).split(" ");
  expect(program).toBe("terrella");
  terrella(args, "", folder);
  return download.suggestedFilename();
}

test("an export downloads, and holds what its command writes", async ({ page, ran, scratch }) => {
  await openBody(page, ran.url, "GJ144d?view=flat&lat=9&lon=-7&range=20000");
  await press(page, "Export");
  await page.getByLabel("Width (km)").fill("8");
  await page.getByLabel("Samples a side").selectOption("256");
  await expect(page.locator(".command code")).toContainText("--lat 9 --lon -7 --width-km 8 --size 256");
  const tiff = await exportBothWays(page, scratch, "saved.tif");
  const saved = readFileSync(join(scratch, "saved.tif"));
  expect(saved.subarray(0, 2).toString()).toBe("II");
  expect(saved.equals(readFileSync(join(scratch, tiff)))).toBe(true);

  await page.getByLabel("Format").selectOption("unity");
  await page.getByLabel("Samples a side").selectOption("257");
  await expect(page.locator(".command code")).toContainText(/--for unity .* --size 257/);
  expect(await exportBothWays(page, scratch, "saved.zip")).toBe("GJ144d_unity.zip");
  execFileSync("python3", ["-m", "zipfile", "-e", "saved.zip", "saved"], { cwd: scratch });
  execFileSync("diff", ["-r", "saved/GJ144d_unity", "GJ144d_unity"], { cwd: scratch });
});

test("a trial is shown, and saved as a definition of the same world", async ({ page, scratch, serve }) => {
  copyFileSync(join(checkout, "examples/ran.md"), join(scratch, "ran.md"));
  const { url } = await serve(scratch, "--nside", "32");
  await openBody(page, url, "GJ144d?view=flat&lat=9&lon=-7&range=2000");
  const before = await page.getByLabel("Height").innerText();
  await press(page, "Try");
  await page.getByLabel("Seed", { exact: true }).fill("7");
  await page.getByLabel("Sea level").fill("200");
  await page.getByLabel("Tilt of the axis").fill("40");
  await page.getByLabel("Class").selectOption("arid");
  await expect(page.getByText("Trial · Arid world")).toBeVisible();
  await expect(page.getByLabel("Height")).not.toHaveText(before);

  await page.getByLabel("Save it as a new world").fill("Harrow");
  await press(page, "Save");
  await expect(page.getByRole("alert")).toContainText("choose another name");
  await page.getByLabel("Save it as a new world").fill("New Kallast");
  await press(page, "Save");
  await expect(page.getByText("Saved as")).toBeVisible();
  const file = join(scratch, "New_Kallast_def.json");
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({
    seed: 7,
    planet_class: "arid",
    sea_rise_m: 200,
    axial_tilt: 40,
  });
  await expectTrueHeight(page, [file, "--nside", "32"]);
  await page.getByRole("link", { name: "Open it" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("New Kallast");
});

test("a wrong address is explained, and nonsense in its view is passed over", async ({ page, ran }) => {
  await page.goto(`${ran.url}#/body/nowhere`);
  await expect(page.getByRole("heading", { name: "There is no such world" })).toBeVisible();
  await openBody(
    page,
    ran.url,
    "GJ144d?view=flat&lat=north&lon=370&range=-1&layer=gold&month=99&path=1,x&try=seed=x",
  );
  await expect(readoutOf(page)).toContainText("0.0° N, 10.0° E");
  await expect(page.getByRole("alert")).toContainText("seed");
});

test("the map fills in when a stopped server is back", async ({ page, ran, serve }) => {
  const first = await serve(ran.page, "--nside", "16");
  await openBody(page, first.url, "GJ144d?view=flat");
  await first.stop();
  await press(page, "Zoom in");
  await expect(page.getByRole("alert")).toContainText("The server does not answer");
  await serve(ran.page, "--nside", "16", "--port", new URL(first.url).port);
  await settle(page);
  await expect(page.getByRole("alert")).toBeHidden();
});
