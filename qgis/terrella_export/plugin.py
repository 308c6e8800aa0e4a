"""Puts the algorithm in the Processing toolbox, and the program's path among Processing's options."""
from typing import Optional

from processing.core.ProcessingConfig import ProcessingConfig, Setting
from qgis.core import QgsApplication, QgsProcessingProvider

from .algorithm import PackAlgorithm
from .program import PROGRAM_SETTING


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "terrella"

    def name(self) -> str:
        return "Terrella"

    def load(self) -> bool:
        setting = Setting(self.name(), PROGRAM_SETTING, "Path of the terrella program", "",
                          valuetype=Setting.FILE)
        ProcessingConfig.settingIcons[self.name()] = self.icon()
        ProcessingConfig.addSetting(setting)
        setting.read()
        self.refreshAlgorithms()
        return True

    def unload(self) -> None:
        ProcessingConfig.removeSetting(PROGRAM_SETTING)

    def loadAlgorithms(self) -> None:
        self.addAlgorithm(PackAlgorithm())


class Plugin:
    def __init__(self) -> None:
        self._provider: Optional[Provider] = None

    def initProcessing(self) -> None:
        """qgis_process calls only this; the desktop calls initGui, and in some releases both."""
        if self._provider is None:
            self._provider = Provider()
            QgsApplication.processingRegistry().addProvider(self._provider)

    def initGui(self) -> None:
        self.initProcessing()

    def unload(self) -> None:
        if self._provider is not None:
            QgsApplication.processingRegistry().removeProvider(self._provider)
            self._provider = None
