"""QGIS finds the plugin, and the plugin finds the program."""
import os
import subprocess
from pathlib import Path
from unittest import mock

import qgis.utils
from qgis.core import QgsApplication

from desktop import ALGORITHM, PLUGIN, PLUGINS_FOLDER, PROGRAM, load_plugin
from export import HILL_M, ExportTest


class LoadingTest(ExportTest):
    def setUp(self) -> None:
        super().setUp()
        self.add_layer(self.write_contours("lines.geojson", HILL_M))

    def link_program(self, folder: str) -> Path:
        (self.folder / folder).mkdir()
        link = self.folder / folder / "terrella"
        link.symlink_to(Path(PROGRAM).absolute())
        return link

    def test_it_unloads_and_loads_again(self) -> None:
        self.assertEqual(qgis.utils.pluginMetadata(PLUGIN, "hasProcessingProvider"), "yes")
        self.assertTrue(qgis.utils.unloadPlugin(PLUGIN))
        self.assertIsNone(QgsApplication.processingRegistry().algorithmById(ALGORITHM))
        load_plugin()
        self.export()

    def test_its_version_is_the_programs(self) -> None:
        version = subprocess.run([PROGRAM, "--version"], capture_output=True, encoding="utf-8").stdout
        self.assertIn(qgis.utils.pluginMetadata(PLUGIN, "version"), version.split())

    def test_the_setting_beats_the_environment_which_beats_the_path(self) -> None:
        from processing.core.ProcessingConfig import ProcessingConfig
        on_path, in_environment, in_setting = map(self.link_program, ("path", "environment", "setting"))
        with mock.patch.dict(os.environ, PATH=str(on_path.parent), TERRELLA_PROGRAM=""):
            self.assertIn(str(on_path), self.export(PLAN=True).log.text())
            os.environ["TERRELLA_PROGRAM"] = str(in_environment)
            self.assertIn(str(in_environment), self.export(PLAN=True).log.text())
            self.addCleanup(ProcessingConfig.setSettingValue, "TERRELLA_PROGRAM", "")
            ProcessingConfig.setSettingValue("TERRELLA_PROGRAM", str(in_setting))
            self.assertIn(str(in_setting), self.export(PLAN=True).log.text())
            in_setting.unlink()
            self.assert_refused("Providers > Terrella, is not a program")

    def test_a_missing_program_says_where_to_set_it(self) -> None:
        with mock.patch.dict(os.environ, PATH=str(self.folder), TERRELLA_PROGRAM=""):
            self.assert_refused("Give its path under Settings > Options > Processing")

    def test_qgis_process_exports_a_saved_project(self) -> None:
        def qgis_process(*arguments: str) -> "subprocess.CompletedProcess[str]":
            return subprocess.run(["qgis_process", *arguments], cwd=self.folder, encoding="utf-8",
                                  env={**os.environ, "QGIS_PLUGINPATH": str(PLUGINS_FOLDER)}, timeout=120,
                                  stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

        self.assertTrue(self.project.write())
        enabling = qgis_process("plugins", "enable", PLUGIN)
        if "--noversioncheck not known" in enabling.stdout:
            self.skipTest("this system's qgis_process launcher passes a flag that qgis_process refuses")
        self.assertEqual(enabling.returncode, 0, enabling.stdout)
        result = qgis_process("run", ALGORITHM, "--project_path=planet.qgs", "--", "NSIDE=2", "TILE_RES=8",
                              "OUTPUT=out")
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assert_pack_of(HILL_M)
