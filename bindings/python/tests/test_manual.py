"""The examples in the README and the manual run, and so does the notebook."""

import json
import re
import shutil
from pathlib import Path

import pytest

import burgh


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_a_page_s_examples_run(root, script, place, page):
    examples = re.findall(r"^```python\n(.*?)^```", (root / page).read_text(), re.M | re.S)
    assert examples
    script("\n".join(examples))


def test_the_manual_names_all_that_is_public(root):
    words = set(re.findall(r"\w+", (root / "docs/python.md").read_text()))
    kinds = [burgh.World, burgh.Run, burgh.Sweep, burgh.TownEditor]
    names = {*burgh.__all__, *(name for kind in kinds for name in dir(kind) if name[0] != "_")}
    assert names - words == set()


@pytest.mark.notebook
def test_the_notebook_does_the_siting_study(root, data, place):
    import nbclient
    import nbformat

    for name, real, invented in [
        ("neuss.osm.pbf", "maps", place["map"]),
        ("dwd-02667.txt", "wind", place["wind"]),
    ]:
        shutil.copy(invented if data is None else data / real / name, name)
    notebook = nbformat.read(root / "bindings/python/siting-a-plant.ipynb", as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    notebook.cells.append(nbformat.v4.new_code_cell("homes.to_json('homes.json')"))
    nbclient.execute(notebook)
    nbformat.write(notebook, "done.ipynb")

    shown = [
        kind
        for cell in notebook.cells
        for out in cell.get("outputs", [])
        for kind in out.get("data", [])
    ]
    assert shown.count("image/png") == 4
    homes = json.loads(Path("homes.json").read_text())
    assert min(homes["west"], homes["east"]) > homes["no plant"] > 18
    if data is not None:
        # As docs/guide-siting-a-plant.md has them from the command.
        assert homes == pytest.approx({"no plant": 18.8, "west": 20.6, "east": 19.7}, abs=0.15)
