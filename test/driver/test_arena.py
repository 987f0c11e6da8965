"""Building an arena from its plan, and checking it with the test as the hand that pushes."""

import re
import subprocess
from pathlib import Path

import pytest
from support.builders import square
from support.processes import wait_until

from alec_ros.floor_plan import INCH, _tile, write_plan
from khepera_driver.sim.scene import load_scene
from khepera_driver.support.errors import UserError

ARENA = """
arena: {x: [0, 0.7], y: [0, 0.3]}
start: [0.3, 0.15, 180]
sources:
  - {x: [0, 0.05], y: [0.1, 0.2], lamp: {position: [0.03, 0.15]}}
  - {x: [0.65, 0.7], y: [0.1, 0.2], lamp: {position: [0.67, 0.15], reach: %s}}
"""


def test_the_check_passes_a_good_source_and_names_a_weak_lamp(emulate, alec):
    Path("drawn.yaml").write_text(ARENA % 0.25)
    Path("built.yaml").write_text(ARENA % 0.04)
    robot = emulate("khepera2", "--lockstep --world built.yaml --variation.slip 1")
    line = f"robot check --robot khepera2 --world drawn.yaml --port {robot.port}"
    check = alec(line, stdin=subprocess.PIPE)
    for asked, push in enumerate([None, "215,0", "0,180", "500,0", "0,180"], start=1):
        wait_until(lambda n=asked: check.output.count("ress Enter") == n or check.poll())
        if push:
            pushed = robot.cause(f"push {push}")
            wait_until(lambda row=pushed: len(robot.rows) > row + 10 and robot.is_still())
        check.stdin.write(b"\n")
        check.stdin.flush()
    said = check.ends_with(1)
    assert re.findall(r"^(\w+) +(ok|WRONG)", said, re.M) == [
        *[(name, "ok") for name in ("position", "contact", "release", "feeding")],
        *[("position", "ok"), ("contact", "ok"), ("release", "WRONG"), ("feeding", "WRONG")],
    ], said
    assert "wheels that spin" in said
    assert "stronger filament lamp" in said
    assert robot.is_still()


def test_a_tile_is_drawn_at_full_size():
    page = _tile(load_scene("khepera2", "table"), "1-1", (0.0, 0.0))
    start, end = page.axes[0].transData.transform([(0, 0), (0.1, 0.1)]) / page.dpi * INCH
    assert end - start == pytest.approx((0.1, 0.1))


def test_a_plan_has_an_overview_and_a_page_for_each_tile():
    assert write_plan(square(arena={"x": [0, 0.3], "y": [0, 0.1]}), Path("plan.pdf")) == 3
    assert b"/Count 3" in Path("plan.pdf").read_bytes()
    with pytest.raises(UserError, match="sheets"):
        write_plan(square(arena={"x": [0, 9], "y": [0, 9]}), Path("hall.pdf"))
