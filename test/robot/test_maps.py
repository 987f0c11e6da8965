"""nav2's maps, and occupancy grids, as worlds."""

from pathlib import Path

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis.extra.numpy import arrays
from PIL import Image

from khepera_driver.sim.maps import world_from_grid
from khepera_driver.sim.occupancy import occupancy
from khepera_driver.sim.scene import load_scene, load_world
from khepera_driver.support.errors import UserError

YAML = "image: room.pgm\nresolution: 0.01\norigin: [-1, 2, 0]\nnegate: 0\nfree_thresh: 0.196\n"


def room(text=YAML, convert=lambda gray: gray):
    """A free square of 0.8 m in unknown space, with a block in its upper left part."""
    gray = np.full((100, 100), 205, np.uint8)
    gray[10:90, 10:90], gray[20:30, 20:40] = 254, 0
    Image.fromarray(convert(gray)).save("room.pgm")
    Path("room.yaml").write_text(text + "occupied_thresh: 0.65\n")
    return load_world("room.yaml")


@pytest.mark.parametrize(
    ("text", "convert"),
    [
        (YAML, lambda gray: gray),
        (YAML.replace("negate: 0", "negate: true"), lambda gray: 255 - gray),
        (YAML, lambda gray: gray.astype(np.uint16) * 257),
        (YAML + "mode: RAW\n", lambda gray: np.uint8(np.where(gray == 254, 0, 100))),
    ],
    ids=["plain", "negated", "16 bits", "raw"],
)
def test_rows_run_down_from_the_top_and_unknown_space_is_wall(text, convert):
    world = room(text, convert)
    assert world.arena.shape().bounds == pytest.approx((-0.9, 2.1, -0.1, 2.9))
    (block,) = world.polygons
    assert block.shape().bounds == pytest.approx((-0.8, 2.7, -0.6, 2.8))


def test_a_threshold_that_would_free_unknown_space_is_overruled_with_a_warning(capsys):
    assert room(YAML.replace("0.196", "0.25")) == room()
    assert capsys.readouterr().err.count("gray 205") == 1


def test_the_origins_angle_turns_the_map():
    world = room(YAML.replace("2, 0]", "2, 1.5707963]"))
    assert world.arena.shape().bounds == pytest.approx((-1.9, 2.1, -1.1, 2.9))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("room.pgm", "gone.pgm", "room.yaml: image gone.pgm: No such file"),
        ("room.pgm", "room.yaml", "no image"),
        ("0.01", "-1", "room.yaml: resolution is -1"),
        ("0.196", "0", "no cell is free"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(old, new, message):
    with pytest.raises(UserError, match=message):
        room(YAML.replace(old, new))


def test_a_map_of_noise_is_refused():
    with pytest.raises(UserError, match="crop or clean"):
        world_from_grid(np.random.default_rng(1).choice([0, 100], (1000, 1000)), 0.01, (0, 0))


@given(arrays(bool, (5, 6)).filter(np.any))
def test_any_grid_keeps_its_free_and_its_occupied_blocks(free):
    cells = np.kron(np.where(free, 0, 100), np.ones((3, 3), int))
    floor = world_from_grid(cells, 0.1, (0, 0)).floor()
    rows, columns = np.indices(free.shape)
    assert np.array_equal(shapely.contains_xy(floor, 0.3 * columns + 0.15, 0.3 * rows + 0.15), free)


def test_the_published_map_gives_back_the_maze_within_a_cell():
    scene = load_scene("khepera2", "maze")
    grid = occupancy(scene)
    assert world_from_grid(*grid).floor().hausdorff_distance(scene.floor) < grid.resolution
