"""GeoDataFrames in and out, and sharing a process with geopandas' own GDAL and GEOS."""

import sys
from pathlib import Path

import geopandas
import numpy as np
import pytest
from shapely.geometry import LineString, Point, box

import burgh


@pytest.mark.parametrize("table", ["buildings", "residents", "roads"])
def test_shapes_are_where_the_folder_s_geojson_has_them(place, table):
    run = burgh.run(**place, ticks=1, traffic={}, out="out")
    ours = run.geo(table)
    theirs = geopandas.read_file(f"out/{table}.geojson").to_crs(run.crs)
    assert len(ours) == len(theirs) > 0
    assert max(map(lambda a, b: a.hausdorff_distance(b), ours.geometry, theirs.geometry)) < 0.02


def test_sources_monitors_and_districts_go_in_from_any_system(place):
    def frame(shapes, **columns):
        return geopandas.GeoDataFrame(columns, geometry=shapes, crs=4326).to_crs(25832)

    shapes = [Point(6.675, 51.2), LineString([(6.68, 51.195), (6.69, 51.195)])]
    run = burgh.run(
        **place,
        ticks=1,
        sources=frame(shapes, name=["mill", "belt"], grams_per_second=[2, 0.5]),
        monitors=frame([Point(6.685, 51.2)], name=["station"]),
        population=frame([box(6.66, 51.18, 6.70, 51.22)], population=[123]),
    )
    sources = run.geo("sources").set_index("name").loc[["mill", "belt"]].to_crs(4326)
    assert list(sources["grams_per_second"]) == [2, 0.5]
    assert all(map(lambda a, b: a.equals_exact(b, 1e-7), sources.geometry, shapes))
    assert (
        run.geo("monitor_statistics").to_crs(4326).geometry[0].distance(Point(6.685, 51.2)) < 1e-6
    )
    assert len(run.residents) == 123


def test_a_frame_with_no_system_is_in_the_map_s_metres(place):
    monitors = geopandas.GeoDataFrame({"name": ["near"]}, geometry=[Point(6.68, 51.2)])
    run = burgh.run(**place, ticks=1, monitors=monitors)
    np.testing.assert_allclose(run.monitor_statistics[["x", "y"]], [[6.68, 51.2]])


def test_a_courtyard_goes_in_and_comes_out(town):
    outline = box(900, 0, 940, 40).difference(box(910, 10, 930, 30))
    with town.edit() as editor:
        editor.add_street(LineString([(0, -5), (950, -5)]))
        block = editor.add_building(outline)
    buildings = town.geo("buildings").set_index("building")
    assert buildings.geometry[block].equals(outline)
    assert buildings.crs is None


BURGH_FIRST = """
    import burgh
    run = burgh.run(map="town.osm.pbf", ticks=1, out="out", gis=True)
    import geopandas
"""
GEOPANDAS_FIRST = """
    import geopandas, shapely.geometry
    geopandas.GeoDataFrame(geometry=[shapely.geometry.Point(6, 51)], crs=4326).to_file("a.gpkg")
    import burgh
    run = burgh.run(map="town.osm.pbf", ticks=1, out="out", gis=True)
"""
BOTH_AT_WORK = """
    buildings = geopandas.read_file("out/town.gpkg", layer="buildings").to_crs(25832)
    buildings.assign(geometry=buildings.buffer(1).centroid)[["geometry"]].to_file("points.gpkg")
    run = burgh.run(map="town.osm.pbf", ticks=1, monitors="points.gpkg")
    assert run.geo("monitor_statistics").within(run.geo("buildings")).all()
    assert len(run.monitor_statistics) == 25 and run.picture()
"""


@pytest.mark.parametrize("start", [BURGH_FIRST, GEOPANDAS_FIRST], ids=["burgh", "geopandas"])
def test_both_use_gdal_and_geos_whichever_is_first(script, place, start):
    script(start + BOTH_AT_WORK)


def test_gdal_finds_its_systems_in_a_conda_environment_that_is_not_active(
    script, place, monkeypatch
):
    if not Path(sys.prefix, "conda-meta").is_dir():
        pytest.skip("this Python is not conda's")
    for name in ["PROJ_DATA", "GDAL_DATA", "GDAL_DRIVER_PATH"]:
        monkeypatch.delenv(name, raising=False)
    script(GEOPANDAS_FIRST + BOTH_AT_WORK)
