"""A Processing plugin that exports the open project's contours by running `terrella pack`."""
from .plugin import Plugin


def classFactory(iface: object) -> Plugin:
    """QGIS's entry point. The plugin has no windows of its own, so it needs no interface."""
    return Plugin()
