import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "./harness";

const worldsOn = (page: Page) => page.getByRole("listitem").getByRole("link");
const cardOf = (page: Page, name: string) =>
  page.getByRole("listitem").filter({ has: page.getByRole("link", { name, exact: true }) });

function writeSystem(folder: string, name: string, rows: string[][]): void {
  const table = [["ID", "Name", "Type"], ["-", "-", "-"], ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  writeFileSync(join(folder, `${name}.md`), [`# ${name}`, "", "Star: G2V", "", ...table].join("\n"));
}

test("the example system is listed from its star outwards, with globes and facts", async ({ page, ran }) => {
  const requested: string[] = [];
  page.on("request", (request) => requested.push(request.url()));
  await page.goto(ran.url);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Ran");
  await expect(worldsOn(page)).toHaveText(
    "Ember Harrow Kallast Tally Meridew Skarn Aegir Brim Rime Vesper".split(" "),
  );
  await expect(cardOf(page, "Kallast")).toContainText(/2 billion people.*6,200 km.*0\.95 g/);
  await expect(cardOf(page, "Tally")).toContainText("Barren moon of Kallast");
  await expect(cardOf(page, "Ember").locator("img")).toHaveJSProperty("naturalWidth", 384);
  expect(requested.filter((url) => url.includes("cesium"))).toEqual([]);
});

test("a search narrows the list, and is there on coming back from a world", async ({ page, ran }) => {
  await page.goto(ran.url);
  const search = page.getByRole("searchbox");
  await search.fill("frozen moon");
  await expect(worldsOn(page)).toHaveText(["Rime"]);
  await search.fill("SULPHUR");
  await expect(worldsOn(page)).toHaveText(["Brim"]);
  await search.fill("xyzzy");
  await expect(page.getByRole("heading", { name: "No world matches" })).toBeVisible();
  await page.getByRole("button", { name: "Show all worlds" }).click();

  await page.getByLabel("Kind").selectOption("frozen");
  await expect(worldsOn(page)).toHaveText(["Skarn", "Rime"]);
  await page.getByLabel("Kind").selectOption("");
  await page.getByLabel("Order").selectOption("size");
  await search.fill("giant");
  await page.reload();
  await expect(worldsOn(page)).toHaveText(["Aegir", "Vesper"]);

  await search.press("Enter");
  await expect(page).toHaveURL(/#\/body\/GJ144g$/);
  await page.getByRole("link", { name: "All worlds" }).click();
  await expect(search).toHaveValue("giant");
  await expect(page.getByRole("link", { name: "Aegir" })).toBeFocused();
});

test("of 301 planets, only those on the screen are drawn", async ({ page, scratch, serve }) => {
  for (let star = 0; star < 43; star++) {
    const numbers = [1, 2, 3, 4, 5, 6, 7].map((place) => 7 * star + place);
    writeSystem(
      scratch,
      `Star ${star}`,
      numbers.map((number) => [`p${number}`, number === 300 ? "Ångström" : `World ${number}`, "ice giant"]),
    );
  }
  const globes = new Set<string | undefined>();
  page.on("request", (request) => globes.add(/(p\d+)\/globe\.png/.exec(request.url())?.[1]));
  await page.goto((await serve(scratch)).url);
  await expect(page.getByText("301 worlds in 43 systems")).toBeVisible();
  await expect(worldsOn(page)).toHaveCount(301);
  await expect(page.getByRole("heading", { level: 2 }).nth(10)).toHaveText("Star 10");

  await page.keyboard.press("/");
  await page.keyboard.type("angstrom");
  await expect(worldsOn(page)).toHaveText(["Ångström"]);
  await expect(cardOf(page, "Ångström").locator("img")).toHaveJSProperty("naturalWidth", 384);
  expect(globes.size).toBeLessThan(20);

  // Radii and years hold these digits too, but nobody means those.
  await page.getByRole("searchbox").fill("world 217");
  await expect(worldsOn(page)).toHaveText(["World 217"]);
});

test("an empty folder says what to do, and files show as they come", async ({ page, scratch, serve }) => {
  await page.goto((await serve(scratch)).url);
  await expect(page.getByRole("heading", { name: "No worlds here yet" })).toBeVisible();

  const [name, system] = ['<img src=x> & "y"', "<i>Sol</i>"];
  const definition = { id: "odd", name, system, planet_class: "ice_giant" };
  writeFileSync(join(scratch, "odd_def.json"), JSON.stringify(definition));
  writeFileSync(join(scratch, "bad_def.json"), '{"id": "bad", "raduis_km": 100}');
  await expect(page.getByRole("link", { name, exact: true })).toBeVisible();
  await expect(page.getByRole("main")).toContainText(system);
  await expect(page.getByRole("main")).toContainText('unknown key "raduis_km"');
  await expect(page.locator("main i, main img[src=x]")).toHaveCount(0);
});
