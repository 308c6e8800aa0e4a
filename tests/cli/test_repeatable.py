"""The same world, in the same bytes, however it is asked for."""
from program import KALLAST, TINY, ProgramTest


class Repeatable(ProgramTest):
    def make_everything(self, folder: str, threads: int, simd: str, bodies: str = "") -> None:
        world = f"{folder}/GJ144d_world.npz"
        commands = [f"generate ran.md {bodies} --nside 32 --out-w 300 --globe-size 150 --render-mode both "
                    f"--save-grids --out-dir {folder}",
                    f"export {world} -o {folder}/rivers.geojson",
                    f"map {world} -o {folder}/rain.png --layer rain --size 300"]
        commands += [f"export {world} -o {folder}/{layer}.tif --layer {layer} --size 600"
                     for layer in ("height", "biome", "color")]
        commands += [f"{command} {folder}/height.tif -o {folder}/raster_{command}.png --size 200"
                     for command in ("map", "globe")]
        for command in commands:
            self.terrella(f"{command} --threads {threads}", TERRELLA_SIMD=simd)

    def test_bytes_do_not_depend_on_threads_or_vector_width(self) -> None:
        self.make_everything("first", 1, "")
        self.make_everything("avx2", 2, "avx2")
        self.assertEqual(self.names_in("avx2"), self.names_in("first"))
        # It is far slower, and the painters have tests of their own.
        self.make_everything("portable", 5, "portable", "--body GJ144d")
        (self.folder / "portable/report.json").unlink()
        for folder in "avx2", "portable":
            for name in sorted(self.names_in(folder)):
                with self.subTest(f"{folder}/{name}"):
                    self.assert_same_file(f"first/{name}", f"{folder}/{name}")

    def test_a_written_definition_alone_gives_the_same_world(self) -> None:
        for body in ("GJ144d", "GJ144f", "GJ144g-2"):
            flags = f"--nside 16 {TINY} --save-grids"
            self.terrella(f"generate ran.md --body {body} --seed 5 {flags} --out-dir page")
            self.terrella(f"generate page/{body}_def.json {flags} --out-dir again")
            for suffix in ("def.json", "world.npz", "heightmap.png", "globe.png"):
                self.assert_same_file(f"page/{body}_{suffix}", f"again/{body}_{suffix}")

    def test_a_seed_rerolls(self) -> None:
        first, second = (self.exported_values(f"{KALLAST} --seed {seed} --size 64") > 0 for seed in (1, 2))
        self.assertLess((first == second).mean(), 0.9)
