"""Copies a layer, as QGIS has it, to a GeoPackage for the program to read.

Every layer goes this way, even a saved file. Unsaved edits, filters, joins, virtual fields and a CRS set
in the project then all count without being detected one by one, and no password has to leave QGIS.
"""
from pathlib import Path
from typing import Any, Iterator, Optional

from qgis.core import (Qgis, QgsCoordinateTransformContext, QgsFeature, QgsFeatureRequest, QgsField,
                       QgsFields, QgsProcessingException, QgsProcessingFeedback, QgsVectorFileWriter,
                       QgsVectorLayer, QgsVectorLayerFeatureSource, QgsWkbTypes)
from qgis.PyQt.QtCore import QMetaType, QVariant

TABLE = "contours"
ID_COLUMN = "terrella_fid"

if Qgis.QGIS_VERSION_INT >= 33800:
    WHOLE, REAL, TEXT = QMetaType.Type.LongLong, QMetaType.Type.Double, QMetaType.Type.QString
else:
    WHOLE, REAL, TEXT = QVariant.LongLong, QVariant.Double, QVariant.String


def number_features(key_of_id: dict[int, Any]) -> dict[int, int]:
    """Maps QGIS's id of each feature to its id in the copy, which the program's warnings quote.

    That is the primary key where possible, since QGIS makes up its own ids for some kinds of key. Unsaved
    features, whose ids count down from -2, come last in the order they were drawn, as they will once saved.
    """
    numbers = {own_id: key for own_id, key in key_of_id.items() if own_id >= 0}
    keys = numbers.values()
    if not all(isinstance(key, int) and key >= 0 for key in keys) or len(set(keys)) < len(keys):
        numbers = {own_id: own_id for own_id in numbers}
    unsaved = sorted(key_of_id.keys() - numbers.keys(), reverse=True)
    first_free = max(numbers.values(), default=0) + 1
    numbers.update((own_id, number) for number, own_id in enumerate(unsaved, first_free))
    return numbers


class Snapshot:
    """Made on the layer's thread. It can then be written on any other, whatever becomes of the layer."""

    def __init__(self, layer: QgsVectorLayer, field_name: Optional[str]) -> None:
        self.name: str = layer.name()
        self._source = QgsVectorLayerFeatureSource(layer)
        self._crs = layer.crs()
        edits = layer.editBuffer()
        deleted_count = 0 if edits is None else len(edits.deletedFeatureIds())
        self._has_saved_features: bool = layer.dataProvider().featureCount() != deleted_count
        keys = layer.primaryKeyAttributes()
        self._key_columns: list[int] = keys if len(keys) == 1 else []
        self._columns: list[int] = []
        self._fields = QgsFields()
        self._fields.append(QgsField(ID_COLUMN, WHOLE))
        if field_name is not None:
            # Text stays text, so that the program can name the feature whose elevation is not a number.
            kind = REAL if layer.fields().field(field_name).isNumeric() else TEXT
            self._fields.append(QgsField(field_name, kind))
            self._columns.append(layer.fields().indexOf(field_name))

    def write(self, path: Path, feedback: QgsProcessingFeedback) -> None:
        """Leaves the file incomplete if cancelled."""
        request = QgsFeatureRequest().setFlags(QgsFeatureRequest.NoGeometry)
        numbers = number_features({
            feature.id(): feature[self._key_columns[0]] if self._key_columns else None
            for feature in self._read(request.setSubsetOfAttributes(self._key_columns), feedback)})
        self._copy(path, numbers, feedback)
        if feedback.isCanceled():
            return
        # QGIS raises nothing for a vanished file, a lost connection or a full disk. Each would pass for a
        # planet with fewer contours, or none, and replace a good export.
        source_is_gone = self._has_saved_features and all(own_id < 0 for own_id in numbers)
        if source_is_gone or QgsVectorLayer(str(path), "", "ogr").featureCount() != len(numbers):
            raise self._incomplete()

    def _read(self, request: QgsFeatureRequest, feedback: QgsProcessingFeedback) -> Iterator[QgsFeature]:
        features = self._source.getFeatures(request)
        try:
            for feature in features:
                if feedback.isCanceled():
                    return
                yield feature
            if not features.isValid():
                raise self._incomplete()
        finally:
            features.close()

    def _copy(self, path: Path, numbers: dict[int, int], feedback: QgsProcessingFeedback) -> None:
        options = QgsVectorFileWriter.SaveVectorOptions()
        options.driverName = "GPKG"
        options.layerName = TABLE
        options.layerOptions = [f"FID={ID_COLUMN}", "SPATIAL_INDEX=NO"]
        writer = QgsVectorFileWriter.create(str(path), self._fields, QgsWkbTypes.Unknown, self._crs,
                                            QgsCoordinateTransformContext(), options)
        try:
            features = self._read(QgsFeatureRequest().setSubsetOfAttributes(self._columns), feedback)
            for done, feature in enumerate(features):
                if feature.id() not in numbers:
                    raise self._incomplete()
                copy = QgsFeature(self._fields)
                copy.setGeometry(feature.geometry())
                copy.setAttributes([numbers[feature.id()], *(feature[column] for column in self._columns)])
                if writer.hasError() or not writer.addFeature(copy):
                    raise QgsProcessingException(f"Could not write {path}: {writer.errorMessage()}")
                feedback.setProgress(100 * done // len(numbers))
        finally:
            del writer  # The only way to close it.

    def _incomplete(self) -> QgsProcessingException:
        return QgsProcessingException(
            f'Could not copy all of the layer "{self.name}". Its source is out of reach or changed '
            "meanwhile, or the disk of the temporary folder is full.")
