import { join } from "node:path";
import { expect, startServer, terrella } from "./harness";
import { coarse, test } from "./settled-world";

test("a static copy works from a folder of a plain file server", async ({ page, world }) => {
  const name = '<b>Å & "x"</b>';
  world.write({ settlements: [{ name, lon: 170, lat: 5, notes: "A harbour." }] });
  const root = join(world.folder, ".www");
  terrella(["atlas", world.folder, "--out-dir", join(root, "wiki/our atlas"), "--max-zoom", "1", ...coarse]);

  const files = await startServer("python3", [
    ...["-u", "-m", "http.server", "0"],
    ...["--bind", "127.0.0.1", "--directory", root],
  ]);
  try {
    const site = `${files.url}wiki/our%20atlas/`;
    const faults: string[] = [];
    page.on("response", (response) => {
      const url = response.url();
      if (response.status() >= 400 || !(url.startsWith(site) || url.startsWith("blob:"))) faults.push(url);
    });
    await page.goto(site);
    await expect(page.getByRole("listitem").locator("img")).toHaveJSProperty("naturalWidth", 384);

    await world.open(site, "globe");
    await expect(page.getByRole("application", { name: "Globe of Ode" })).toHaveAttribute(
      "aria-busy",
      "false",
    );
    await world.overlay.getByText(name).click();
    await expect(world.panel).toContainText(/Read-only.*A harbour\./);
    await expect(page.getByRole("button", { name: /^(Add|Delete|Export|Try)/ })).toHaveCount(0);
    expect(faults).toEqual([]);
  } finally {
    await files.stop();
  }
});
