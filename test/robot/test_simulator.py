"""Motion and sensors against values worked by hand."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.builders import square

from khepera_driver.arbiter import Arbiter, Command, Source
from khepera_driver.drive import new_drive, set_velocity
from khepera_driver.odometry import Odometry, Pose
from khepera_driver.ranging import Ranger
from khepera_driver.robot_model import load_robot
from khepera_driver.sim.motion import true_pose
from khepera_driver.sim.simulator import advance, new_simulator
from khepera_driver.support.noise import stream, uniform

PAPER = load_robot("paper")


def step_from(start, left, right, seed=1, **world):
    simulator = new_simulator(square(**world), start, seed)
    simulator.drive["left"], simulator.drive["right"] = left, right
    advance(simulator, 0.0625)
    return simulator


def test_full_speed_is_5_mm_or_a_fifth_of_a_radian_with_the_stated_noise():
    ahead = [true_pose(step_from((0.5, 0.5, 0), 10, 10, s).body)[0] - 0.5 for s in range(100)]
    turned = [true_pose(step_from((0.5, 0.5, 0), -10, 10, s).body)[2] for s in range(100)]
    assert (min(ahead), max(ahead)) == pytest.approx((0.0045, 0.0055), abs=5e-5)
    assert (min(turned), max(turned)) == pytest.approx((0.19, 0.21), abs=1e-3)


def test_a_head_on_bump_undoes_the_step_and_its_turn():
    body = step_from((0.968, 0.5, 0), 8, 10).body
    assert body[0].bumped
    assert true_pose(body) == (0.968, 0.5, 0)


def test_a_glancing_bump_keeps_the_turn_and_moves_1_mm_off_the_wall():
    body = step_from((0.969, 0.5, 45), 8, 10).body
    assert body[0].bumped
    assert true_pose(body) == pytest.approx((0.968, 0.5, math.pi / 4 + 0.02), abs=1e-3)
    assert true_pose(body)[0] == pytest.approx(0.968)


def test_proximity_sums_three_rays_and_sensor_0_looks_left():
    # 25 mm from the sensor: 650 from the center ray, 400 from each side ray; so it saturates.
    near = step_from((0.5, 1 - 0.023 - 0.025, 0), 0, 0).proximity.readings
    assert near[0] == 1023
    assert near[3:].max() < 7
    # 35 mm: 160 + 60 + 60.
    far = step_from((0.5, 1 - 0.023 - 0.035, 0), 0, 0).proximity.readings
    assert far[0] == pytest.approx(280, rel=0.1)


def test_light_falls_toward_a_lamp_even_through_a_wall():
    world = {"lamps": [{"position": [0.352, 0.5095]}], "walls": [{"points": [[0.4, 0], [0.4, 1]]}]}
    simulator = step_from((0.5, 0.5, 0), 0, 0, **world)
    assert simulator.light.readings[7] == pytest.approx(500 - 450 * 0.5, rel=0.051)
    assert simulator.light.readings[:6] == pytest.approx(500, rel=0.051)
    simulator.lit[0] = False
    advance(simulator, 0.0625)
    assert simulator.light.readings == pytest.approx(500, rel=0.051)


def speeds(drive):
    return int(drive[0].left), int(drive[0].right)


def test_a_speed_below_one_unit_still_moves_the_robot():
    drive, total = new_drive(PAPER.wheels), 0
    for _ in range(100):
        set_velocity(drive, 0.002, 0.0)
        total += speeds(drive)[0]
    assert total == 25


def test_too_fast_a_command_is_slowed_along_its_arc():
    drive = new_drive(PAPER.wheels)
    set_velocity(drive, 75.0, 1000.0)
    assert speeds(drive) == (5, 10)


@given(st.floats(), st.floats())
def test_any_command_gives_legal_speeds_and_a_non_finite_one_stops(forward, turn):
    drive = new_drive(PAPER.wheels)
    set_velocity(drive, 0.05, 0.0)
    set_velocity(drive, forward, turn)
    limit = 10 if math.isfinite(forward) and math.isfinite(turn) else 0
    assert max(map(abs, speeds(drive))) <= limit


def test_odometry_follows_a_quarter_circle():
    wheels = PAPER.wheels.model_copy(update={"base": 1.0, "count_length": math.pi / 4})
    odometry = Odometry(wheels)
    odometry.update((1, 3), seconds=2.0)
    assert odometry.pose == pytest.approx((1, 1, math.pi / 2))
    assert odometry.velocity == pytest.approx((math.pi / 4, math.pi / 4))


@given(st.tuples(*[st.floats(-3, 3)] * 3))
def test_a_pose_and_its_inverse_cancel(values):
    pose = Pose(*values)
    assert pose.then(pose.inverse()) == pytest.approx((0, 0, 0), abs=1e-9)


def test_ranges_follow_rep_117():
    ranger = Ranger(PAPER, PAPER.sensors[0])
    assert (ranger.metres[0], ranger.metres[1023]) == (math.inf, -math.inf)
    assert 0.032 < ranger.metres[280] < 0.040
    assert np.all(np.diff(ranger.metres[8:-1]) <= 0)


def test_stop_beats_a_person_who_beats_the_agent_and_each_times_out():
    arbiter = Arbiter(timeout=1.0)
    arbiter.offer(Command(Source.CMD_VEL, 0.1), now=0.0)
    arbiter.offer(Command(Source.AGENT, 0.2), now=0.5)
    assert [arbiter.command(now).forward for now in (0.9, 1.1, 1.6)] == [0.1, 0.2, 0]
    arbiter.offer(Command(Source.CMD_VEL, math.nan, 1.0), now=2.0)
    assert arbiter.command(2.0) == (Source.CMD_VEL, 0, 0)
    arbiter.set_stopped(True)
    arbiter.offer(Command(Source.CMD_VEL, 0.1), now=3.0)
    assert arbiter.command(3.0) == (Source.STOP, 0, 0)
    arbiter.set_stopped(False)
    assert arbiter.command(3.0) == (Source.NONE, 0, 0)


def test_random_streams_are_even_and_unrelated():
    draws = np.array([[uniform(stream(s, "x"), i) for i in range(20_000)] for s in (1, 2)])
    assert np.histogram(draws[0], 10, (0, 1))[0] == pytest.approx(2000, abs=150)
    assert abs(np.corrcoef(draws)[0, 1]) < 0.03
    assert abs(np.corrcoef(draws[0, 1:], draws[0, :-1])[0, 1]) < 0.03
