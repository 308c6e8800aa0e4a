"""The right layer is found, and it is packed as QGIS has it."""
import json
import shutil
from pathlib import Path

from qgis.core import (QgsCoordinateReferenceSystem, QgsCoordinateTransform, QgsFeature, QgsField,
                       QgsGeometry, QgsPointXY, QgsRasterLayer, QgsVectorFileWriter, QgsVectorLayer)
from qgis.PyQt.QtCore import QVariant

from export import HILL_M, ExportTest, draw, ring_wkt


def slope_height_m(heightmap: str) -> float:
    """The height at a place between the hill's two lowest contours."""
    raster = QgsRasterLayer(heightmap)
    return float(raster.dataProvider().sample(QgsPointXY(40, 51.5), 1)[0])


class ChoiceTest(ExportTest):
    def test_contour_beats_elevation(self) -> None:
        self.add_memory_layer([50], "roads")
        self.add_memory_layer([400, 500], "Elevation")
        contours = self.add_memory_layer(HILL_M, "Main CONTOURS")
        self.export()
        self.assert_pack_of(HILL_M)
        self.project.removeMapLayer(contours)
        self.export()
        self.assert_pack_of([400, 500])

    def test_of_several_the_highest_in_the_panel_is_taken_with_a_warning(self) -> None:
        self.add_memory_layer(HILL_M, "new contours")
        self.add_memory_layer([400, 500], "contours (old)")
        self.assertIn('"new contours", "contours (old)"', self.export().log.warnings[0])
        self.assert_pack_of(HILL_M)

    def test_a_chosen_layer_and_field(self) -> None:
        self.add_memory_layer([400, 500])
        sketch = self.add_memory_layer(HILL_M, "sketch", field="hauteur")
        self.assert_refused('has no field "altitude". It has: hauteur', LAYER=sketch.id(), FIELD="altitude")
        self.export(LAYER=sketch.id(), FIELD="Hauteur")
        self.assert_pack_of(HILL_M)

    def test_no_layer(self) -> None:
        self.add_memory_layer(HILL_M, "roads")
        self.assert_refused('has "contour" or "elevation" in its name')

    def test_a_chosen_layer_that_is_missing_is_not_replaced(self) -> None:
        self.add_memory_layer(HILL_M)
        self.assert_refused("could not be opened", LAYER=str(self.folder / "gone.gpkg"))

    def test_an_unavailable_layer_is_not_a_flat_planet(self) -> None:
        self.project.addMapLayer(QgsVectorLayer(str(self.folder / "gone.gpkg"), "contours", "ogr"))
        self.assert_refused('"contours" is unavailable')


class ContentTest(ExportTest):
    def save_as(self, name: str, driver: str) -> Path:
        options = QgsVectorFileWriter.SaveVectorOptions()
        options.driverName = driver
        layer = self.add_memory_layer(HILL_M, "scratch")
        QgsVectorFileWriter.writeAsVectorFormatV3(layer, str(self.folder / name),
                                                  self.project.transformContext(), options)
        return self.folder / name

    def test_a_shapefile_whose_ids_start_at_zero(self) -> None:
        self.add_layer(self.save_as("lines.shp", "ESRI Shapefile"))
        self.export()
        self.assert_pack_of(HILL_M)

    def test_unsaved_edits_count_and_saving_them_changes_nothing(self) -> None:
        layer = self.add_layer(self.save_as("lines.gpkg", "GPKG"))
        draw(layer, 500)
        draw(layer, 400)
        layer.deleteFeature(1)
        layer.changeGeometry(3, QgsGeometry.fromWkt(ring_wkt(350)))
        layer.changeAttributeValue(3, layer.fields().indexOf("elevation"), 350)
        self.export()
        self.assert_pack_of([200, 350, 500, 400])
        self.assertTrue(layer.isModified())
        self.assertTrue(layer.commitChanges())
        self.export()
        self.assert_pack_of([200, 350, 500, 400])

    def test_a_filter_counts_and_a_selection_does_not(self) -> None:
        layer = self.add_layer(self.save_as("lines.gpkg", "GPKG"))
        layer.setSubsetString("elevation > 100")
        layer.selectByIds([2])
        self.export()
        self.assert_pack_of([200, 300])

    def test_a_virtual_field(self) -> None:
        layer = self.add_memory_layer(HILL_M, field="level")
        layer.addExpressionField('"level" * 2', QgsField("Height", QVariant.Double))
        self.export()
        self.assertEqual(self.manifest()["elev_max"], 600)

    def test_a_crs_set_in_the_project(self) -> None:
        # The file claims degrees, but holds metres.
        path = self.write_contours("lines.geojson", HILL_M)
        mercator = QgsCoordinateReferenceSystem("EPSG:3857")
        to_metres = QgsCoordinateTransform(QgsCoordinateReferenceSystem("EPSG:4326"), mercator, self.project)
        contours = json.loads(path.read_text())
        for line in (feature["geometry"] for feature in contours["features"]):
            line["coordinates"] = [tuple(to_metres.transform(*vertex)) for vertex in line["coordinates"]]
        path.write_text(json.dumps(contours))
        self.add_layer(path).setCrs(mercator)

        from_metres = slope_height_m(self.export().results["HEIGHTMAP"])
        from_degrees = slope_height_m(self.export(LAYER=self.add_memory_layer(HILL_M)).results["HEIGHTMAP"])
        self.assertAlmostEqual(from_metres, from_degrees, delta=0.01)
        self.assertTrue(100 < from_metres < 200, from_metres)

    def test_a_layer_with_no_crs_is_in_degrees(self) -> None:
        self.add_memory_layer(HILL_M).setCrs(QgsCoordinateReferenceSystem())
        self.export()
        self.assert_pack_of(HILL_M)

    def test_an_empty_layer_is_a_flat_planet(self) -> None:
        self.add_memory_layer([])
        self.assertNotIn("HEIGHTMAP", self.export().results)
        self.assert_pack_of([])

    def test_a_layer_emptied_but_not_saved_is_a_flat_planet(self) -> None:
        layer = self.add_memory_layer(HILL_M)
        layer.startEditing()
        layer.deleteFeatures([1, 2, 3])
        self.export()
        self.assert_pack_of([])

    def test_messages_quote_the_layer_and_its_own_feature_ids(self) -> None:
        layer = self.add_memory_layer([*HILL_M, 400], "My contours", kind="string")
        layer.dataProvider().deleteFeatures([1, 2])
        layer.dataProvider().changeAttributeValues({4: {0: "high"}})
        self.assertRegex(self.assert_refused("high").log.errors[0], r"My contours.*feature 4\b")

    def test_unsaved_features_are_numbered_last_in_the_order_they_were_drawn(self) -> None:
        layer = self.add_memory_layer(HILL_M)
        draw(layer, 400)
        self.assertTrue(layer.addFeature(QgsFeature(layer.fields())))
        self.assertRegex("\n".join(self.export().log.warnings), r"feature 5\b")

    def test_the_project_may_change_once_the_export_has_begun(self) -> None:
        layer = self.add_memory_layer(HILL_M)
        draw(layer, 400)
        run = self.prepare()
        draw(layer, 500)
        self.project.clear()
        self.assertTrue(run.start().wait().succeeded, run.log.text())
        self.assert_pack_of([*HILL_M, 400])

    def test_a_file_that_has_vanished_is_not_a_flat_planet(self) -> None:
        path = self.write_contours("data/lines.geojson", HILL_M)
        self.add_layer(path)
        shutil.rmtree(path.parent)
        self.assert_refused("Could not copy all")
