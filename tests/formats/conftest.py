import pytest
from tiled_files import MAP, save


@pytest.fixture(params=["map.tmx", "map.tmj"])
def write(request, tmp_path):
    """Return a function that writes a Tiled map: as TMX in one run, and as JSON in another."""

    def write_map(*layers, **attributes):
        return save(tmp_path / request.param, "map", MAP | attributes | {"layers": layers})

    return write_map
