"""The four-jet vehicle: its motion, its rays and its environment."""

import math

import gymnasium
import numpy as np
import pytest
import shapely
from gymnasium.utils.env_checker import check_env

from affordance_ros.rocket.body import GLOBAL_RANGE, LOCAL_RANGE, RADIUS, TOP_SPEED, RocketBody
from affordance_ros.rocket.flights import fly, random_pilot
from affordance_ros.rocket.vehicles import Vehicles
from khepera_driver.sim.scene import load_world
from khepera_driver.sim.world import World
from khepera_driver.support.errors import UserError

TRAINING = load_world("jets-training")


def vehicles_at(x, y, count=1):
    vehicles = Vehicles(RocketBody(TRAINING), count, np.random.default_rng(1))
    vehicles.positions[:] = [[x], [y]]
    return vehicles


def fire(vehicles, *jets):
    vehicles.step(np.tile(2 * np.array(jets)[:, None] - 1, vehicles.positions.shape[1]))
    return vehicles.velocities[:, 0]


def test_a_jet_pushes_along_its_diagonal_and_drag_slows():
    vehicle, push = vehicles_at(0.5, 1), 0.96 / 90 / math.sqrt(2)
    assert fire(vehicle, 0, 1, 0, 0) == pytest.approx([-push, push])
    assert fire(vehicle, 1, 1, 1, 1) == pytest.approx([-0.96 * push, 0.96 * push])


@pytest.mark.parametrize(("x", "y", "way"), [(-0.9, 0.5, 1), (0, 1.5, -1), (0.5, 1, 0)])
def test_a_field_pushes_its_way(x, y, way):
    assert fire(vehicles_at(x, y), 0, 0, 0, 0) == pytest.approx([way * 0.96 * 0.00545, 0])


def test_a_wall_stops_the_vehicle_and_lets_it_slide():
    vehicle = vehicles_at(0.5, 0.06)
    vehicle.velocities[:] = [[0.05], [-0.1]]
    assert fire(vehicle, 0, 0, 0, 0) == pytest.approx([0.048, -0.01], abs=1e-5)


def test_fog_blurs_what_is_reported_and_nothing_else():
    for x, sigma in ((1.1, 0.01), (0.5, 0)):
        vehicles = vehicles_at(x, 1, 2000)
        assert not fire(vehicles, 0, 0, 0, 0).any()
        assert vehicles.state.poses.std(axis=1) == pytest.approx([sigma] * 2, abs=5e-4)


@pytest.mark.parametrize("name", ["jets-training", "maze:3"])
def test_no_flight_enters_or_crosses_a_solid(name):
    body, random = RocketBody(load_world(name)), np.random.default_rng(2)
    flights = fly(body, random_pilot(40, random), 40, 150, random)
    floor, places = body.world.floor(), flights.positions
    assert shapely.distance(floor.boundary, shapely.points(places)).min() > RADIUS - 1e-6
    assert shapely.covers(floor, shapely.linestrings(places)).all()
    assert 0.05 < flights.speeds.max() <= TOP_SPEED + 1e-4


@pytest.mark.parametrize(("sensors", "reach"), [("local", LOCAL_RANGE), ("global", GLOBAL_RANGE)])
def test_each_ray_reads_the_distance_to_each_terrain(sensors, reach):
    poses = np.random.default_rng(3).uniform((-1.5, 0), (1.5, 2), (150, 2)).astype(np.float32)
    RocketBody(TRAINING, sensors).look(poses.T.copy(), views := np.empty((32, 150), np.float32))
    solid = shapely.box(-9, -9, 9, 9) - TRAINING.floor()
    terrains = [solid, *(patch.shape() for patch in (*TRAINING.force_fields, *TRAINING.fog))]
    for row, view in enumerate(views):
        angle = row % 8 * math.pi / 4
        ends = poses + reach * np.array([math.cos(angle), math.sin(angle)])
        met = shapely.linestrings(np.stack([poses, ends], axis=1)) & terrains[row // 8]
        expected = np.nan_to_num(1 - shapely.distance(shapely.points(poses), met) / reach)
        assert view == pytest.approx(expected, abs=1e-4)


def test_a_world_without_room_is_refused():
    with pytest.raises(UserError, match="no room for the vehicle"):
        RocketBody(World(name="cell", arena={"x": [0, 0.11], "y": [0, 0.11]}))


def test_the_environment_passes_gymnasiums_checker_and_can_be_solved():
    env = gymnasium.make("affordance_ros.rocket.environment:AffordanceJets-v0")
    check_env(env.unwrapped, skip_render_check=True)
    diagonals, solved = np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]]), 0
    for seed in range(10):
        seen, reached, over = env.reset(seed=seed)[0], False, False
        while not (reached or over):
            jets = (diagonals @ (3 * seen[34:] - 20 * seen[32:34])).clip(0, 1)
            seen, reward, reached, over, _ = env.step(jets)
        solved += reached and reward >= -RADIUS
    assert solved >= 6
