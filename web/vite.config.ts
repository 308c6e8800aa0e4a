import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Plugin } from "vite";

/** The parts of CesiumJS's own build that the atlas uses. Its pictures of Earth and its decoders stay behind. */
const cesiumParts = ["index.js", "Workers", "Assets/approximateTerrainHeights.json", "Assets/Images"];

const licences = {
  "cesium.md": "cesium/LICENSE.md",
  "preact.txt": "preact/LICENSE",
  "inter.txt": "@fontsource-variable/inter/LICENSE",
  "source-serif.txt": "@fontsource-variable/source-serif-4/LICENSE",
};

/** CesiumJS comes minified, and copying it takes a fraction of the time that bundling it would. */
function copyThirdParties(): Plugin {
  return {
    name: "copy-third-parties",
    writeBundle({ dir = "" }) {
      for (const part of cesiumParts) {
        cpSync(join("node_modules/cesium/Build/Cesium", part), join(dir, "cesium", part), {
          recursive: true,
        });
      }
      mkdirSync(join(dir, "licences"), { recursive: true });
      for (const [name, source] of Object.entries(licences)) {
        cpSync(join("node_modules", source), join(dir, "licences", name));
      }
      cpSync("../LICENSE", join(dir, "licences/terrella.txt"));
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [copyThirdParties()],
  build: {
    outDir: "../build/share/terrella/atlas",
    emptyOutDir: true,
    target: "es2022",
    reportCompressedSize: false,
    rollupOptions: { external: ["cesium"], output: { paths: { cesium: "../cesium/index.js" } } },
  },
});
