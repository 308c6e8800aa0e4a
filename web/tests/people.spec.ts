import { readFileSync } from "node:fs";
import { expect } from "./harness";
import { coarse, test } from "./settled-world";

const near = (degrees: number) => expect.closeTo(degrees, 2);
const nearAll = (points: number[][]) => points.map((point) => point.map(near));

const vey = { id: "vey", name: "Vey", lon: 160, lat: 10 };
const anselm = { id: "anselm", name: "Anselm", lon: -175, lat: -5 };

test("a settlement named in markup is intact after a restart", async ({ page, serve, world }) => {
  const name = '<b>Å & "x"</b>';
  const server = await serve(world.folder, ...coarse);
  await world.open(server.url, "globe");
  await expect(world.panel).toContainText("Nobody lives here yet");
  await world.button("Add a settlement").click();
  await world.click(180, 0);
  await expect(world.panel.getByLabel("Name")).toBeFocused();
  await world.type("Name", name);
  await expect.poll(() => world.saved.settlements).toMatchObject([{ name, lat: near(0) }]);
  expect(Math.abs(world.saved.settlements?.[0]?.lon ?? 0)).toEqual(near(180));

  await server.stop();
  await world.open((await serve(world.folder, ...coarse)).url);
  await expect(world.overlay.locator("text")).toHaveText([name]);
  await world.button(name).click();
  await expect(world.panel.getByLabel("Name")).toHaveValue(name);
  await expect(page.locator("main b")).toHaveCount(0);
});

test("entries are renamed, moved, deleted and brought back, with the user's own keys", async ({
  page,
  serve,
  world,
}) => {
  world.write(`{"era": {"212": "rise", "90": "fall"}, "settlements": [
    {"id": "vey", "name": "Vey", "lon": 160, "lat": 10, "census": 12345678901234567891}]}`);
  await world.open((await serve(world.folder, ...coarse)).url);
  await world.overlay.getByText("Vey").click();
  await world.type("Name", "Old Vey");
  await world.type("Population", "12,000");
  await world.type("Latitude", "91");
  await expect(world.panel.getByRole("alert")).toContainText("from -90 to 90");
  await page.keyboard.press("Escape");
  await world.drag([160, 10], [-178, -12]);
  const moved = [{ id: "vey", name: "Old Vey", population: 12000, lon: near(-178), lat: near(-12) }];
  await expect.poll(() => world.saved.settlements).toMatchObject(moved);
  expect(world.text).toMatch(/"212": "rise",\s*"90": "fall"[^]*12345678901234567891/);

  await world.button("Delete").click();
  await expect.poll(() => world.saved.settlements ?? []).toEqual([]);
  await page.keyboard.press("Control+z");
  await expect.poll(() => world.saved.settlements).toMatchObject(moved);
  expect(world.saved.settlements?.[0]).toHaveProperty("census");

  await world.button("Add a marker").click();
  await world.click(165, 5);
  await world.type("Name", "Wreck");
  await world.button("Move").click();
  await world.click(170, -8);
  await expect
    .poll(() => world.saved.markers)
    .toMatchObject([{ name: "Wreck", lon: near(170), lat: near(-8) }]);
});

test("roads and regions are drawn, reshaped and deleted", async ({ serve, world }) => {
  world.write({ settlements: [{ ...vey, lat: 0 }] });
  await world.open((await serve(world.folder, ...coarse)).url);
  await world.button("Add a road").click();
  await world.click(160.5, 0.3);
  await world.click(-176, 0);
  await world.click(-176, 0);
  await world.type("Name", "Salt Road");
  await expect.poll(() => world.saved.roads?.[0]?.name).toBe("Salt Road");
  expect(world.saved.roads?.[0]?.points).toEqual([[160, 0], [-176, 0].map(near)]);
  // 24° of a circle whose radius is 2,000 km.
  await expect(world.panel).toContainText("838 km");
  await world.drag([172, 0], [172, 6]);
  await expect.poll(() => world.saved.roads?.[0]?.points?.[1]).toEqual([172, 6].map(near));
  await world.button("Remove point").click();
  await expect.poll(() => world.saved.roads?.[0]?.points).toHaveLength(2);

  const corners = [
    [158, -6],
    [-177, -6],
    [170, -22],
  ];
  await world.button("Add a region").click();
  for (const [lon = 0, lat = 0] of corners) {
    await expect(world.button("Finish")).toBeDisabled();
    await world.click(lon, lat);
  }
  await world.button("Finish").click();
  await world.type("Name", "Marches");
  await expect.poll(() => world.saved.regions).toMatchObject([{ name: "Marches", points: nearAll(corners) }]);
  await expect(world.overlay.locator("text")).toHaveText(["MARCHES", "Vey", "Salt Road"]);

  await world.click(178, 0);
  await expect(world.panel.getByLabel("Name", { exact: true })).toHaveValue("Salt Road");
  await world.button("Delete").click();
  await expect.poll(() => world.saved.roads ?? []).toEqual([]);
});

test("a change on disk shows, and a broken file is never saved over", async ({ serve, world }) => {
  await world.open((await serve(world.folder, ...coarse)).url);
  world.write({ settlements: [vey] });
  await world.overlay.getByText("Vey").click();

  world.write('{"settlements": [');
  await world.type("Name", "New Vey");
  await expect(world.panel.getByRole("alert")).toContainText(/1 edit is not saved.*Ode_settlements\.json/);
  expect(world.text).toBe('{"settlements": [');

  world.write({ settlements: [vey, anselm] });
  await expect.poll(() => world.saved.settlements).toEqual([{ ...vey, name: "New Vey" }, anselm]);
  await expect(world.overlay.locator("text")).toHaveText(["New Vey", "Anselm"]);
  await expect(world.panel.getByRole("alert")).toHaveCount(0);
});

test("an edit of an older copy is refused, and not lost", async ({ page, serve, world }) => {
  world.write({ settlements: [vey] });
  await world.open((await serve(world.folder, ...coarse)).url);
  await world.overlay.getByText("Vey").click();

  /** Another program writes the file while our edit is on its way there. */
  const renameTooLate = async (name: string, theirs: object[]) => {
    let isFirst = true;
    await page.route("**/settlements.json", async (route) => {
      if (route.request().method() === "PUT" && isFirst) {
        isFirst = false;
        world.write({ settlements: theirs });
      }
      await route.continue();
    });
    const refused = page.waitForResponse((response) => response.status() === 412);
    await world.type("Name", name);
    await refused;
  };

  await renameTooLate("Mine", [{ ...vey, population: 5 }, anselm]);
  await expect.poll(() => world.saved.settlements).toEqual([{ ...vey, population: 5, name: "Mine" }, anselm]);

  await renameTooLate("Mine again", [{ ...vey, name: "Theirs" }]);
  await expect(world.panel.getByRole("alert")).toContainText(/Not saved.*Mine again.*Theirs/);
  expect(world.saved.settlements).toEqual([{ ...vey, name: "Theirs" }]);
  await world.button("Keep mine").click();
  await expect.poll(() => world.saved.settlements).toEqual([{ ...vey, name: "Mine again" }]);

  await renameTooLate("Mine at last", []);
  await world.button("Keep theirs").click();
  await expect(world.panel).toContainText("Nobody lives here yet");
  expect(world.saved.settlements).toEqual([]);
});

test("an edit made while the server is down is saved when it is back", async ({ serve, world }) => {
  world.write({ settlements: [vey] });
  const server = await serve(world.folder, ...coarse);
  await world.open(server.url);
  await world.overlay.getByText("Vey").click();
  await server.stop();
  await world.type("Name", "New Vey");
  await expect(world.panel.getByRole("alert")).toContainText(/1 edit is not saved.*does not answer/);
  await serve(world.folder, "--port", new URL(server.url).port, ...coarse);
  await expect.poll(() => world.saved.settlements).toEqual([{ ...vey, name: "New Vey" }]);
});

test("GeoJSON goes in and comes out", async ({ page, serve, world }) => {
  await world.open((await serve(world.folder, ...coarse)).url);
  const choose = async (text: string) => {
    const chooser = page.waitForEvent("filechooser");
    await world.button("Import").click();
    await (await chooser).setFiles({ name: "a.geojson", mimeType: "", buffer: Buffer.from(text) });
  };
  await choose("not GeoJSON");
  await expect(world.panel.getByRole("alert")).toContainText("a.geojson was not imported");

  const geometry = { type: "Point", coordinates: [170, 3] };
  const features = [{ type: "Feature", geometry, properties: { name: "Åre", mayor: "Ko" } }];
  await choose(JSON.stringify({ type: "FeatureCollection", features }));
  await expect(world.panel).toContainText("1 added");
  await expect(world.overlay.locator("text")).toHaveText(["Åre"]);

  const download = page.waitForEvent("download");
  await world.panel.getByRole("link", { name: "Export" }).click();
  expect((await download).suggestedFilename()).toBe("Ode_settlements.geojson");
  expect(JSON.parse(readFileSync(await (await download).path(), "utf8"))).toMatchObject({ features });

  await world.button("Undo: import a.geojson").click();
  await expect.poll(() => world.saved.settlements ?? []).toEqual([]);
});

test("a read-only server shows a crowd with no name on another", async ({ page, serve, world }) => {
  const crowd = Array.from({ length: 2000 }, (_, i) => ({
    name: `Town ${i}`,
    lon: 150 + ((i * 0.618) % 1) * 35,
    lat: -20 + i / 50,
    population: i,
  }));
  world.write({ settlements: [...crowd, { ...vey, kind: "capital" }] });
  await world.open((await serve(world.folder, "--read-only", ...coarse)).url);
  await world.overlay.getByText("Vey").click();
  await expect(world.panel).toContainText(/Read-only.*10\.00° N, 160\.00° E/);
  await expect(world.button(/Add|Delete|Move|Import/)).toHaveCount(0);
  await page.keyboard.press("Delete");
  await expect(world.overlay.getByText("Vey")).toBeVisible();

  await page.evaluate(() => document.fonts.ready.then(() => new Promise(requestAnimationFrame)));
  const boxes = await world.overlay
    .locator("text")
    .evaluateAll((names) => names.map((name) => name.getBoundingClientRect().toJSON() as DOMRect));
  const meet = (a: DOMRect, b: DOMRect) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(boxes.length).toBeGreaterThan(30);
  expect(boxes.filter((a) => boxes.some((b) => a !== b && meet(a, b)))).toEqual([]);
});
