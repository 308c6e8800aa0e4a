"""The algorithm's own dialog, worked as an artist would work it."""
import unittest
from typing import Any

from qgis.core import QgsApplication
from qgis.PyQt.QtWidgets import QProgressBar, QTextEdit

from desktop import ALGORITHM, wait_until


class Dialog:
    def __init__(self, test: unittest.TestCase, parameters: dict[str, Any]) -> None:
        from processing.gui.AlgorithmDialog import AlgorithmDialog  # On the path only once QGIS has started.
        self.window = AlgorithmDialog(QgsApplication.processingRegistry().createAlgorithmById(ALGORITHM))
        test.addCleanup(self.window.close)
        test.addCleanup(self.cancel)
        self.window.setParameters(parameters)
        self.window.show()

    def start(self) -> None:
        self.window.runButton().click()

    def run(self) -> None:
        self.start()
        self._wait()

    def cancel(self) -> None:
        self.window.cancelButton().click()
        self._wait()

    def log(self) -> str:
        return str(self.window.findChild(QTextEdit, "txtLog").toPlainText())

    def progress_percent(self) -> int:
        return int(self.window.findChild(QProgressBar, "progressBar").value())

    def _wait(self) -> None:
        wait_until(lambda: self.window.feedback is None)
