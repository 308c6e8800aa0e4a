#!/usr/bin/python3
"""Draws a simulated Earth's Köppen classes, rain and temperature beside the observed ones.

    docs/earth_picture.py SIMULATED_DIR OBSERVED_DIR PICTURE.png

SIMULATED_DIR holds koppen.tif, rain.tif and temperature.tif, as `terrella export` writes them.
"""
import math
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from osgeo import gdal
from PIL import Image, ImageDraw, ImageFont

Array = NDArray[Any]
Color = tuple[int, ...]
WIDTH, HEIGHT = 720, 360
MARGIN, TITLE_HEIGHT, KEY_LINE_HEIGHT = 20, 50, 22
PAGE_WIDTH = 2 * WIDTH + 3 * MARGIN
PAPER, INK = (251, 249, 243), (32, 40, 52)
SEA, COAST = (236, 240, 243), (70, 82, 96)
FONT = ImageFont.truetype("NotoSans-Regular.ttf", 14)
TITLE_FONT = ImageFont.truetype("NotoSerif-Bold.ttf", 20)
# The lower edge of each band, and its colour.
RAIN_MM = {0: (166, 108, 48), 125: (214, 172, 104), 250: (240, 222, 168), 500: (184, 219, 168),
           1000: (102, 184, 160), 1500: (44, 135, 160), 2000: (30, 74, 138)}
CELSIUS = {-70: (74, 52, 122), -20: (66, 102, 174), -10: (122, 170, 210), 0: (196, 222, 224),
           10: (250, 226, 156), 18: (240, 160, 88), 25: (200, 72, 52)}
gdal.UseExceptions()


def read(path: Path, resampling: str = "bilinear") -> Array:
    """At twice the size that it is shown at, so that edges are smooth."""
    raster = gdal.Translate("", str(path), format="MEM", width=2 * WIDTH, height=2 * HEIGHT,
                            resampleAlg=resampling)
    return np.asarray(raster.ReadAsArray(), float)


def banded(values: Array, bands: dict[int, tuple[int, int, int]]) -> Array:
    """Places with no data are left as sea."""
    colors = np.array([SEA, *bands.values()], np.uint8)
    return np.asarray(colors[np.digitize(values, list(bands))])


def labelled(bands: dict[int, tuple[int, int, int]]) -> dict[str, Color]:
    edges = list(bands)
    names = [f"Under {edges[1]}", *(f"{low} to {high}" for low, high in zip(edges[1:], edges[2:])),
             f"Over {edges[-1]}"]
    return {name.replace("-", "–"): color for name, color in zip(names, bands.values())}


def draw_key(pen: ImageDraw.ImageDraw, top: int, swatches: dict[str, Color]) -> int:
    """Centred, in columns. Returns its bottom."""
    width = 44 + int(max(pen.textlength(label, FONT) for label in swatches))
    lines = math.ceil(len(swatches) / (PAGE_WIDTH // width))
    left = (PAGE_WIDTH - width * math.ceil(len(swatches) / lines)) // 2
    for index, (label, color) in enumerate(swatches.items()):
        x, y = left + width * (index // lines), top + KEY_LINE_HEIGHT * (index % lines)
        pen.rounded_rectangle((x, y + 3, x + 22, y + 17), 2, color)
        pen.text((x + 28, y), label, INK, FONT)
    return top + KEY_LINE_HEIGHT * lines


def main() -> None:
    made, seen, picture = map(Path, sys.argv[1:])
    is_land = read(seen / "elevation.tif") > 0
    is_coast = (is_land != np.roll(is_land, 1, 0)) | (is_land != np.roll(is_land, 1, 1))
    is_coast[0] = False
    classes = gdal.Open(str(made / "koppen.tif"))
    table = classes.GetRasterBand(1).GetColorTable()
    names = classes.GetRasterBand(1).GetMetadata()
    palette = [SEA] + [table.GetColorEntry(number)[:3] for number in range(1, 31)]

    def classed(path: Path) -> Array:
        return np.asarray(np.array(palette, np.uint8)[read(path, "near").astype(int)])

    rows: list[tuple[str, dict[str, Color], Array, Array]] = [
        ("Köppen class", {names[f"CLASS_{number:02}"]: palette[number] for number in range(1, 31)},
         classed(made / "koppen.tif"), classed(seen / "koppen_5min.tif")),
        ("Rain, mm a year", labelled(RAIN_MM),
         banded(read(made / "rain.tif"), RAIN_MM), banded(read(seen / "precipitation_annual.tif"), RAIN_MM)),
        ("Mean temperature, °C", labelled(CELSIUS),
         banded(read(made / "temperature.tif") - 273.15, CELSIUS),
         banded(read(seen / "temperature_annual.tif") / 10, CELSIUS))]
    page = Image.new("RGB", (PAGE_WIDTH, 2 * len(rows) * HEIGHT), PAPER)
    pen = ImageDraw.Draw(page)
    top = 0
    for title, swatches, *maps in rows:
        for side, (pixels, origin) in enumerate(zip(maps, ("simulated", "observed"))):
            left = MARGIN + side * (WIDTH + MARGIN)
            pen.text((left, top + 16), f"{title}: {origin}", INK, TITLE_FONT)
            pixels[~is_land] = SEA
            pixels[is_coast] = COAST
            page.paste(Image.fromarray(pixels).reduce(2), (left, top + TITLE_HEIGHT))
        top = draw_key(pen, top + TITLE_HEIGHT + HEIGHT + 12, swatches)
    page.crop((0, 0, PAGE_WIDTH, top + MARGIN)).save(picture)


if __name__ == "__main__":
    main()
