#!/usr/bin/env bash
# Redraws the pictures in docs/pictures. Run it through ./dev gallery.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

made=$(mktemp -d)
trap 'rm -r "$made"' EXIT
terrella=build/bin/terrella
$terrella generate examples/ran.md --out-dir "$made" --quiet >/dev/null

mkdir -p docs/pictures
jpeg=(-strip -sampling-factor 1x1 -quality 82)
$terrella map "$made/GJ144d_def.json" --projection equal-earth --size 1600 -o "$made/map.png" --quiet >/dev/null
convert "$made/map.png" "${jpeg[@]}" docs/pictures/map.jpg
convert "$made/GJ144d_heightmap.png" -crop 1400x520+2380+520 +repage "${jpeg[@]}" docs/pictures/detail.jpg
convert "$made/ran_system.png" -resize 1600x "${jpeg[@]}" docs/pictures/system.jpg

$terrella generate --sketch examples/sketch.png --seed 1 --set subtype=0 --set name=Orrin --out-dir "$made" --quiet >/dev/null
$terrella map "$made/world_def.json" --projection equal-earth --size 1040 -o "$made/orrin.png" --quiet >/dev/null
convert -background '#fbf9f3' \( examples/sketch.png -resize 480x -bordercolor '#fbf9f3' -border 16 \) "$made/orrin.png" \
    -gravity center +append "${jpeg[@]}" docs/pictures/sketch.jpg

kallast=(examples/ran.md --body GJ144d --quiet)
for width_km in 2000 200 20 1; do
    if ((width_km == 1)); then lines=(--contours); else lines=(); fi
    $terrella map "${kallast[@]}" --lat 43.2015 --lon 115.5005 --width-km $width_km --size 800 "${lines[@]}" \
        -o "$made/rung$width_km.png" >/dev/null
done
montage "$made"/rung{2000,200,20,1}.png -tile 2x -geometry 600x600+2+2 "${jpeg[@]}" docs/pictures/ladder.jpg
$terrella view "${kallast[@]}" --lat 43.3 --lon 115.45 --width-km 14 --heading 340 --sun-elevation 27 \
    --sun-azimuth 240 -o "$made/view.png" >/dev/null
convert "$made/view.png" -resize 1400x "${jpeg[@]}" docs/pictures/view.jpg

plate() {
    $terrella map "${kallast[@]}" --size 940 --projection equal-earth -o "$made/plate$1.png" --layer "${@:2}" >/dev/null
}
plate 1 koppen
plate 2 currents
plate 3 temperature --month 7
plate 4 plates
montage "$made"/plate{1..4}.png -tile 2x -geometry +0+0 -gravity north -background '#fbf9f3' \
    "${jpeg[@]}" -quality 74 docs/pictures/atlas.jpg
$terrella climate "${kallast[@]}" --lat 45 --lon 80 --size 720 -o docs/pictures/climograph.png >/dev/null

earth=${TERRELLA_SHARED:-../shared}/data/earth
if [[ -d $earth ]]; then
    $terrella generate "$earth/earth_def.json" --terrain "$earth/elevation.tif" --save-grids --out-dir "$made" \
        --quiet >/dev/null
    for layer in koppen rain temperature; do
        $terrella export "$made/Earth_world.npz" --layer $layer --size 1440 -o "$made/$layer.tif" --quiet >/dev/null
    done
    docs/earth_picture.py "$made" "$earth" "$made/earth.png"
    convert "$made/earth.png" "${jpeg[@]}" docs/pictures/earth.jpg
else
    echo "Left earth.jpg as it is: set TERRELLA_SHARED to redraw it" >&2
fi

$terrella site examples/pele.toml --out-dir "$made/pele" --no-cache --quiet >/dev/null
montage "$made"/pele/{overview,vent,close,night}.png -tile 2x -geometry 720x405+2+2 -background black \
    "${jpeg[@]}" docs/pictures/site.jpg

globes=()
for class in temperate oceanic arid frozen barren volcanic molten gas_giant ice_giant; do
    for subtype in {0..7}; do
        world=$made/$class$subtype
        # Giants of one seed would all have their storm in one place.
        if [[ $class == *_giant ]]; then id=gallery$subtype; else id=gallery; fi
        echo "{\"id\": \"$id\", \"planet_class\": \"$class\", \"subtype\": $subtype}" >"$world.json"
        $terrella globe "$world.json" -o "$world.png" --size 440 --opaque --quiet >/dev/null
        globes+=(-label "$($terrella inspect "$world.json" --world-nside 16 | sed -n 's/^Subtype *//p')" "$world.png")
    done
done
montage -font Noto-Sans-Regular -pointsize 13 -fill white -background black "${globes[@]}" \
    -tile 8x -geometry 180x180+2+2 -strip -quality 80 docs/pictures/subtypes.jpg
echo "The pictures are in $PWD/docs/pictures"
