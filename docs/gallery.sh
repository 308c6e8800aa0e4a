#!/usr/bin/env bash
# Redraws the pictures in docs/pictures from examples/ran.md. Run it through ./dev gallery.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

made=$(mktemp -d)
trap 'rm -r "$made"' EXIT
build/bin/terrella generate examples/ran.md --out-dir "$made" --quiet >/dev/null

mkdir -p docs/pictures
jpeg=(-strip -sampling-factor 1x1 -quality 82)
convert "$made/GJ144d_heightmap.png" -resize 1400x "${jpeg[@]}" docs/pictures/map.jpg
convert "$made/GJ144d_heightmap.png" -crop 1400x520+2380+520 +repage "${jpeg[@]}" docs/pictures/detail.jpg
convert "$made"/GJ144{d,e,c,f,g-2}_globe.png -alpha off -resize 360x +append "${jpeg[@]}" docs/pictures/globes.jpg
echo "The pictures are in $PWD/docs/pictures"
