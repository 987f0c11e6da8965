from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from khepera_driver.sim.scene import load_scene, load_world
from khepera_driver.support.errors import UserError

ARENA = "arena: {x: [0, 1], y: [0, 1]}\n"
CLEAN = f"name: café\n{ARENA}cylinders:\n  - center: [0.5, 0.5]\n    radius: 0.001\n"


def scene_of(content):
    Path("my world.yaml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_scene("paper", "my world.yaml")


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace(": ", ":\N{NO-BREAK SPACE}"),
        CLEAN.replace("0.001", "1e-3"),
        CLEAN.replace("0.001", '"0.001"'),
        f"---\n# a comment\n{CLEAN}\n\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(saved):
    assert scene_of(saved).world == scene_of(CLEAN).world


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (ARENA + "cylinder: []", "unknown key 'cylinder'; did you mean 'cylinders'"),
        (CLEAN.replace("radius", "raduis"), r"'cylinders\[0\].raduis'; did you mean 'radius'"),
        (
            CLEAN.replace("0.001", "-1"),
            r"cylinders\[0\].radius is -1, but should be greater than 0",
        ),
        (CLEAN.replace("0.001", ".nan"), "radius is nan"),
        (CLEAN.replace("0.001", "yes"), "radius is 'yes'"),
        (CLEAN.replace("0.001", "true"), "radius.*True"),
        (CLEAN.replace("[0.5, 0.5]", "[50, 50]"), "outside the arena; lengths are in metres"),
        (ARENA + "boxes: [{x: [0.5, 0.4], y: [0, 1]}]", "lower end first"),
        (ARENA + "polygons: [{points: [[0, 0], [1, 1], [1, 0], [0, 1]]}]", "crosses itself"),
        (ARENA + ARENA, "line 2: found duplicate key"),
        (CLEAN + "start: [0.5, 0.51, 0]", "inside a wall.*nearest free place is 0.50"),
        ("arena: {x: [0, 0.05], y: [0, 1]}", "no room"),
        ("name: x", "arena is missing"),
        ("", "should hold 'key: value' pairs"),
        (CLEAN.encode("cp1252"), "UTF-8"),
        (ARENA + "x: &a [*a, *a]", "aliases"),
        pytest.param("#" * 3_000_000, "larger than", id="huge"),
        (
            ARENA + "walls: [{points: [[0.5, 0], [0.5, 1]]}]\nsources:\n"
            "- {x: [0, 0.1], y: [0, 0.1], lamp: {position: [0, 0]}}\n"
            "- {x: [0.9, 1], y: [0, 0.1], lamp: {position: [1, 0]}}\n",
            r"cannot reach sources\[1\]",
        ),
    ],
)
def test_a_bad_world_gets_one_line_with_the_file_and_the_cause(content, message):
    with pytest.raises(UserError, match=message) as raised:
        scene_of(content)
    assert "my world.yaml" in str(raised.value)
    assert "\n" not in str(raised.value)


@given(
    st.integers(0, len(CLEAN)), st.integers(0, 5), st.text(":-[]{},&*!?#'\"\n\t 019e.x", max_size=4)
)
def test_a_damaged_world_loads_or_is_refused_but_never_crashes(place, cut, junk):
    with suppress(UserError):
        assert scene_of(CLEAN[:place] + junk + CLEAN[place + cut :]).roaming_area.area > 0


def test_a_shipped_world_scales_with_the_robot_and_a_measured_one_does_not():
    assert load_world("maze").sized_for(0.11).arena.x == pytest.approx((0.044, 1.956))
    assert load_world("maze").sized_for(0.11).sources[0].lamp.reach == 0.5
    assert scene_of(CLEAN).world.sized_for(0.11).arena.x == (0, 1)
