"""Simulated robots and rooms that differ from their model."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import square

from khepera_driver.settings import Variation, VariationSettings
from khepera_driver.sim.geometry import contact
from khepera_driver.sim.simulator import advance, new_simulator
from khepera_driver.sim.variation import varied_robot

PERIOD, STEP = 0.0625, 0.005
SCENE = square("khepera2", boxes=[{"x": [0.3, 0.32], "y": [0.2, 0.8]}])


def driven(start, steps, speeds=(10, 10), seed=1, scene=SCENE, **variation):
    simulator = new_simulator(scene, start, seed, Variation(**variation))
    simulator.drive["left"], simulator.drive["right"] = speeds
    for _ in range(steps):
        advance(simulator, PERIOD)
    return simulator


def test_wheels_stall_or_spin_at_a_wall():
    stalled, spun = (driven((0.96, 0.5, 0), 20, slip=slip).body[0] for slip in (0, 1))
    assert stalled.x == spun.x < 0.965
    assert stalled.left_travel <= STEP
    assert spun.left_travel >= 10 * STEP


def test_a_robot_that_slides_stays_on_the_wall_and_keeps_its_share_of_the_travel_along_it():
    simulator = driven((0.964, 0.3, 45), 40, slide=1)
    body, share = simulator.body[0], simulator.quirks[0].slide
    assert body.x == pytest.approx(0.965, abs=1e-4)
    assert body.y - 0.3 == pytest.approx(share * 40 * STEP / math.sqrt(2), abs=0.004)


@given(st.integers(1, 1000), st.integers(-127, 127), st.integers(-127, 127))
def test_no_varied_robot_enters_a_wall(seed, left, right):
    typical = VariationSettings(randomize=True).variation.model_dump()
    body = driven((0.25, 0.5, seed), 60, (left, right), seed, **typical).body[0]
    assert not contact(SCENE.geometry, body.x, body.y, body.radius)[0]
    assert 0 < min(body.x, body.y) <= max(body.x, body.y) < 1


def test_a_late_command_loses_its_delay_once():
    simulator = driven((0.5, 0.5, 0), 3, delay=PERIOD)
    lost = simulator.quirks[0].delay / PERIOD
    assert 0 < lost < 1
    assert simulator.body[0].left_travel == pytest.approx((3 - lost) * STEP)


def test_each_sensor_draws_its_own_gain_and_baseline_within_the_ranges():
    robot = varied_robot(SCENE.robot, Variation(gain=0.2, baseline=0.1, room_light=0.5), seed=4)
    pairs = zip(robot.sensors, SCENE.robot.sensors, strict=True)
    ratios = np.array([(a.gain / b.gain, a.baseline / b.baseline) for a, b in pairs])
    assert (abs(ratios - 1) <= (0.2, 0.1)).all()
    assert len(np.unique(ratios)) == 16
    assert 275 <= robot.light.dark < 500


def test_a_wall_casts_a_shadow_and_a_source_does_not():
    source = {"x": [0.4, 0.44], "y": [0.48, 0.52], "lamp": {"position": [0.42, 0.5]}}
    scene = square("khepera2", boxes=[{"x": [0.33, 0.35], "y": [0.2, 0.8]}], sources=[source])

    def light(start, **variation):
        return 500 - driven(start, 0, scene=scene, **variation).light.readings.min()

    shade = driven(None, 0, scene=scene, shadows=1).quirks[0].shade
    behind, in_sight = (0.29, 0.5, 0), (0.55, 0.5, 180)
    assert light(in_sight, shadows=1) == light(in_sight) > 200
    assert light(behind, shadows=1) == pytest.approx((1 - shade) * light(behind), abs=25)
