"""Starts QGIS without a screen, in a profile of its own, and loads the plugin as the desktop does."""
import atexit
import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

import qgis.utils
from qgis.core import QgsApplication
from qgis.PyQt.QtCore import QSettings

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.setdefault("TERRELLA_PROGRAM", str(ROOT / "build/bin/terrella"))
PLUGIN = "terrella_export"
PLUGINS_FOLDER = ROOT / "qgis"
ALGORITHM = "terrella:pack"
HOME = Path(tempfile.mkdtemp(prefix="terrella-qgis-"))


def load_plugin() -> None:
    if not (qgis.utils.loadPlugin(PLUGIN) and qgis.utils.startPlugin(PLUGIN)):
        raise RuntimeError("QGIS could not load the plugin")


def wait_until(condition: Callable[[], object], limit_s: float = 60) -> None:
    """Keeps the event loop turning, as it does while an artist waits."""
    deadline_s = time.monotonic() + limit_s
    while not condition():
        if time.monotonic() > deadline_s:
            raise TimeoutError(f"still waiting after {limit_s} s")
        QgsApplication.processEvents()
        time.sleep(0.005)


def start() -> QgsApplication:
    home = str(HOME)
    atexit.register(shutil.rmtree, home)
    for name in [name for name in os.environ if name.startswith("PG")]:
        del os.environ[name]  # They could lead to someone's own database.
    os.environ.update(QT_QPA_PLATFORM="offscreen", QGIS_CUSTOM_CONFIG_PATH=home, QGIS_AUTH_DB_DIR_PATH=home,
                      XDG_RUNTIME_DIR=home, XDG_CONFIG_HOME=home, XDG_DATA_HOME=home, XDG_CACHE_HOME=home)
    QSettings.setDefaultFormat(QSettings.IniFormat)
    application = QgsApplication([], True)
    application.initQgis()
    atexit.register(application.exitQgis)

    sys.path += [str(Path(application.pkgDataPath()) / "python/plugins"), str(PLUGINS_FOLDER),
                 str(ROOT / "tests/cli")]
    from processing.core.Processing import Processing
    Processing.initialize()
    qgis.utils.uninstallErrorHook()  # It would wait for a click.
    qgis.utils.plugin_paths = [str(PLUGINS_FOLDER)]
    qgis.utils.updateAvailablePlugins()
    load_plugin()
    return application


APPLICATION = start()
