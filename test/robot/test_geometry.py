"""Rays and contacts against brute force, and motion against the walls."""

import math

import numpy as np
import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st
from support.builders import square

from khepera_driver.drive import set_velocity
from khepera_driver.sim.geometry import build_geometry, cast, contact, new_rays
from khepera_driver.sim.motion import true_pose
from khepera_driver.sim.scene import load_scene
from khepera_driver.sim.simulator import advance, new_simulator
from khepera_driver.sim.world import World

REACH = 0.15
seeds = st.integers(0, 2**32)


def cluttered_world(rng):
    def points(count):
        return (rng.uniform(0.1, 0.9, 2) + rng.uniform(-0.1, 0.1, (count, 2))).tolist()

    return World.model_validate(
        {
            "name": "clutter",
            "arena": {"x": [0, 1], "y": [0, 1]},
            "walls": [
                {"points": points(2), "thickness": rng.uniform(1e-3, 0.03)} for _ in range(4)
            ],
            "boxes": [{"x": sorted(points(1)[0]), "y": [y, y + 0.02]} for y in rng.random(2)],
            "polygons": [{"points": points(3)} for _ in range(3)],
            "cylinders": [
                {"center": points(1)[0], "radius": r} for r in rng.uniform(0.005, 0.1, 2)
            ],
        }
    )


def clearance(world, floor, x, y):
    """The distance to the nearest solid, with every solid considered."""
    point = shapely.Point(x, y)
    straight = floor.boundary.distance(point) if floor.contains(point) else -1
    return min([straight] + [math.dist(c.center, (x, y)) - c.radius for c in world.cylinders])


def ray_length(world, floor, origin, angle):
    direction = np.array([math.cos(angle), math.sin(angle)])
    hits = shapely.LineString([origin, origin + REACH * direction]) & floor.boundary
    lengths = [REACH, *(math.dist(origin, hit) for hit in shapely.get_coordinates(hits))]
    for cylinder in world.cylinders:
        offset = origin - cylinder.center
        roots = np.roots([1, 2 * offset @ direction, offset @ offset - cylinder.radius**2])
        lengths += [root.real for root in roots if root.imag == 0 and root.real >= 0]
    return min(lengths)


@given(seeds)
def test_rays_agree_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    world = cluttered_world(rng)
    floor, geometry = world.straight_floor(), build_geometry(world, REACH + 0.02)
    offsets, angles = rng.uniform(-0.01, 0.01, (2, 11)), rng.uniform(-math.pi, math.pi, 11)
    rays = new_rays(*offsets, angles)
    poses = [pose for pose in rng.random((8, 3)) if clearance(world, floor, *pose[:2]) > 0.015]
    assume(poses)
    for x, y, share in poses:
        cos, sin = math.cos(math.tau * share), math.sin(math.tau * share)
        cast(geometry, rays, x, y, cos, sin)
        origins = np.array([x, y]) + (np.array([[cos, -sin], [sin, cos]]) @ offsets).T
        expected = [
            ray_length(world, floor, origin, math.tau * share + angle)
            for origin, angle in zip(origins, angles, strict=True)
        ]
        assert np.minimum(rays.length, REACH) == pytest.approx(expected, abs=2e-5)


@given(seeds)
def test_contacts_agree_with_brute_force(seed):
    rng = np.random.default_rng(seed)
    world = cluttered_world(rng)
    floor, geometry = world.straight_floor(), build_geometry(world, REACH)
    for x, y, radius in rng.random((30, 3)) * (1, 1, 0.1):
        if (gap := clearance(world, floor, x, y)) > 0:
            touching, normal_x, normal_y = contact(geometry, x, y, radius)
            assert touching == (gap < radius)
            if touching:
                touched = clearance(world, floor, x - gap * normal_x, y - gap * normal_y)
                assert touched < 1e-9


def test_no_ray_slips_through_a_corner():
    geometry = square().geometry
    rays = new_rays(np.zeros(1), np.zeros(1), np.zeros(1))
    for gap in np.linspace(0.01, 0.05, 200):
        cast(geometry, rays, 1 - gap, 1 - gap, math.sqrt(0.5), math.sqrt(0.5))
        assert rays.length[0] == pytest.approx(gap * math.sqrt(2), abs=1e-6)


@given(seeds, st.sampled_from([0.0625, 0.5, 5.0]))
def test_the_robot_never_passes_through_a_wall_at_any_speed(seed, seconds):
    rng = np.random.default_rng(seed)
    paper_thin = {"points": [[0.3, 0], [0.35, 1]], "thickness": 1e-4}
    scene = square(walls=[paper_thin], cylinders=[{"center": [0.15, 0.7], "radius": 0.002}])
    simulator = new_simulator(scene, (0.25, 0.5, rng.uniform(-60, 60)), seed)
    path = []
    for _ in range(15):
        set_velocity(simulator.drive, rng.uniform(-0.03, 0.1), rng.uniform(-0.3, 0.3))
        for _ in range(20):
            advance(simulator, seconds)
            path.append(true_pose(simulator.body)[:2])
    x, y = np.transpose(path)
    assert np.all(x < 0.3 + 0.05 * y)
    assert shapely.distance(scene.floor.boundary, shapely.points(path)).min() >= 0.03 - 1e-9


@pytest.mark.parametrize("seed", range(25))
def test_a_generated_maze_is_all_reachable_and_all_walls_join_the_border(seed):
    scene = load_scene("paper", f"maze:{seed}")
    assert len(scene.world.sources) == 2
    assert scene.floor.buffer(-0.05).geom_type == "Polygon"
    assert not scene.floor.interiors
    assert math.dist(*(source.lamp.position for source in scene.world.sources)) > 1.3


def test_a_seed_keeps_its_maze():
    first, second = (load_scene("paper", f"maze:{seed}").world for seed in (3, 4))
    assert first.walls != second.walls
    assert load_scene("paper", "maze:3").floor.length == pytest.approx(10.968, abs=1e-3)


@given(seeds)
def test_a_random_start_is_35_mm_from_every_wall(seed):
    scene = load_scene("paper", "maze")
    point = shapely.Point(scene.start_pose(None, seed)[:2])
    assert scene.floor.contains(point)
    assert scene.floor.boundary.distance(point) > 0.0349
