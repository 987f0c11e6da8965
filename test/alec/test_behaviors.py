import math

import numpy as np
import pytest

from alec_ros.behaviors import MEMORY_SIZE, avoid_obstacles, follow_wall, seek_light
from alec_ros.goals.perception import new_perception, perceive
from alec_ros.motors import motor_use, velocity
from khepera_driver.robot_model import load_robot


def senses(near=None, lit=None):
    """The paper's robot, with some sensors at the given values from 0 to 1."""
    perception = new_perception(load_robot("paper"))
    proximity, light = (np.array([(v or {}).get(i, 0.0) for i in range(8)]) for v in (near, lit))
    perceive(perception, proximity * 1023, 475 - light * 425)
    return perception.senses


@pytest.mark.parametrize(
    ("behavior", "sensed", "motors"),
    [
        (avoid_obstacles, senses(), (0, 0)),
        (avoid_obstacles, senses(near={0: 1}), (5, -5)),
        (avoid_obstacles, senses(near={6: 1, 7: 1}), (5, 5)),
        (seek_light, senses(near={2: 1}), (0, 0)),
        (seek_light, senses(lit={0: 0.5}), (-5, 5)),
        (seek_light, senses(lit={2: 0.5, 1: 0.5}), (3, 7)),
        (follow_wall, senses(), (10, 10)),
        (follow_wall, senses(near={2: 0.2}), (-5, 5)),
        (follow_wall, senses(near={5: 0.5}), (10, 10)),
        (follow_wall, senses(near={5: 1}), (4, 10)),
    ],
)
def test_motor_values(behavior, sensed, motors):
    assert behavior(sensed, np.zeros(MEMORY_SIZE)) == motors


def test_the_wall_follower_curves_around_a_wall_that_ends_then_gives_up():
    memory, nothing = np.zeros(MEMORY_SIZE), senses()
    follow_wall(senses(near={5: 0.5}), memory)
    assert [follow_wall(nothing, memory) for _ in range(25)] == [(9, 3)] * 24 + [(10, 10)]


def test_motor_values_mean_the_same_motion_per_step_at_any_period():
    assert velocity(10.0, 10.0, 1.0, 0.0625) == pytest.approx((0.08, 0))
    assert velocity(-50.0, 50.0, 2.0, 0.125) == pytest.approx((0, 1.6))
    assert motor_use(*velocity(-2.0, 8.0, 2.0, 0.125), 2.0, 0.125) == pytest.approx(0.5)
    assert math.isnan(velocity(math.nan, 10.0, 1.0, 0.0625)[0])
