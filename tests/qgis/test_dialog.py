"""The dialog: its empty fields, its live log and bar, and its Cancel button."""
from pathlib import Path

from qgis.core import QgsProcessingUtils

from desktop import wait_until
from dialog import Dialog
from export import HILL_M, PLANET, SMALL, ExportTest

# Minutes of work, of which little is stored.
LONG = {"NSIDE": 2048, "TILE_RES": 32, "EPSILON_M": 50}


def processes_writing_to(folder: Path) -> list[str]:
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if bytes(folder) in path.read_bytes().split(b"\0"):
                found.append(path.parent.name)
        except OSError:
            continue  # It has just ended.
    return found


class DialogTest(ExportTest):
    def setUp(self) -> None:
        super().setUp()
        self.add_memory_layer([400, 500], "roads")
        self.add_memory_layer(HILL_M)

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}

    def test_untouched_fields_override_nothing(self) -> None:
        (self.folder / "terrella.toml").write_text(
            f"[planets.{PLANET}]\nnside = 4\ntile_res = 6\nepsilon_m = 7\n")
        Dialog(self, {"OUTPUT": str(self.out)}).run()
        self.assert_pack_of(HILL_M, "--nside 4 --tile-res 6 --epsilon-m 7")

    def test_a_temporary_output_folder_is_pointed_out(self) -> None:
        dialog = Dialog(self, SMALL)
        dialog.run()
        self.assertIn("QGIS deletes when it closes", dialog.log())
        self.assertIn("heights.pack", dialog.log())

    def test_progress_is_live_and_cancel_ends_the_program_and_keeps_the_last_export(self) -> None:
        self.export()
        before = self.files()
        dialog = Dialog(self, {**LONG, "OUTPUT": str(self.out)})
        dialog.start()
        wait_until(lambda: "Packing: " in dialog.log() and dialog.progress_percent() > 0)
        self.assertIn("Estimated time", dialog.log())
        self.assertLess(dialog.progress_percent(), 100)
        self.assertEqual(len(processes_writing_to(self.out)), 1)

        dialog.cancel()
        self.assertIn("Cancelled.", dialog.log())
        self.assertEqual(processes_writing_to(self.out), [])
        self.assertTrue(self.files() == before)
        self.assertEqual(list(Path(QgsProcessingUtils.tempFolder()).glob("terrella-*")), [])
