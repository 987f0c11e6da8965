"""The particles' motion and measurement models."""

import math
from typing import NamedTuple

import numpy as np

from khepera_driver.sim.geometry import Geometry, contact
from khepera_driver.sim.motion import NUDGE, cos_and_sin, press_on, shift, turned
from khepera_driver.sim.sensors import ProximitySensors, expect_proximity
from khepera_driver.support.compiled import kernel, record_type
from khepera_driver.support.noise import uniform

# Each noise is a standard deviation.
TRAVEL_NOISE = 0.08  # Of the travel, along each axis.
TURN_NOISE = 0.05  # Of the turn.
VEER_NOISE = 0.03  # Radians for each contact radius of travel.
DRIFT, DRIFT_NOISE = 0.004, 0.0002  # The lasting part of that, from unequal wheels.
SLIDES, SLIDE_NOISE = (-0.3, 1.0), 0.05
"""The share of its travel along a wall that a particle keeps. Below 0 it stops short of it."""
READING_NOISE = 0.15  # Of the contrast (a - b) / (a + b) between a reading and the map's.
WORST_MISFIT = 5.0  # For one sensor, which may see a hand or a cable.
INDEPENDENCE = 0.5  # A sensor's errors last from step to step, so a step counts for less.
TOUCH_MISFIT = 1.0
DRAWS = 8

PARTICLE = record_type(
    x=float,
    y=float,
    cos=float,
    sin=float,
    radius=float,
    drift=float,
    slide=float,
    weight=float,
    forward=float,
    sideways=float,
    turn=float,
    blocked=bool,
)


class Step(NamedTuple):
    """What the robot tells of one step, in m and radians."""

    travel: float
    turn: float
    commanded: float
    touching: bool


@kernel
def _noise(key: int, draw: int) -> float:
    """Even, with a standard deviation of 1."""
    return (uniform(key, draw) - 0.5) * math.sqrt(12)


@kernel
def move_particles(particles: np.ndarray, geometry: Geometry, step: Step, key: int) -> None:
    """Follow the counters as far as the walls allow, and note each particle's own motion."""
    for index in range(len(particles)):
        particle, draw = particles[index], DRAWS * index
        x, y, cos, sin = particle.x, particle.y, particle.cos, particle.sin
        particle.turn = _move(particle, geometry, step, key, draw)
        particle.forward, particle.sideways = turned(particle.x - x, particle.y - y, cos, -sin)
        particle.cos, particle.sin = turned(cos, sin, *cos_and_sin(particle.turn))


@kernel
def _move(particle: np.record, geometry: Geometry, step: Step, key: int, draw: int) -> float:
    travel, radius = step.travel, particle.radius
    # Stalled wheels count less than the robot pushes with.
    if step.touching and uniform(key, draw) < 0.5 and abs(step.commanded) > abs(travel):
        travel = step.commanded
    radii = travel / radius
    particle.drift += DRIFT_NOISE * radii * _noise(key, draw + 1)
    turn_noise = math.sqrt((TURN_NOISE * step.turn) ** 2 + (VEER_NOISE * radii) ** 2)
    turn = step.turn + particle.drift * radii + turn_noise * _noise(key, draw + 2)
    cos, sin = turned(particle.cos, particle.sin, *cos_and_sin(turn / 2))
    dx = travel * (cos + TRAVEL_NOISE * _noise(key, draw + 3))
    dy = travel * (sin + TRAVEL_NOISE * _noise(key, draw + 4))
    done, normal_x, normal_y = shift(particle, geometry, dx, dy)
    particle.blocked = done < 1
    if not particle.blocked:
        return turn
    slide = particle.slide + SLIDE_NOISE * _noise(key, draw + 5)
    particle.slide = min(max(slide, SLIDES[0]), SLIDES[1])
    if slide > 0:
        press_on(particle, geometry, (1 - done) * dx, (1 - done) * dy, slide)
    # Without some play, a particle that is wrong would stay so for as long as the robot pushes.
    away, along = NUDGE * radius * uniform(key, draw + 6), NUDGE * radius * _noise(key, draw + 7)
    dx, dy = turned(away, along / 2, normal_x, normal_y)
    if contact(geometry, particle.x, particle.y, radius)[0]:
        particle.x, particle.y = particle.x + dx, particle.y + dy
    else:
        shift(particle, geometry, dx, dy)
    return 0.0 if slide <= 0 and uniform(key, draw) < 0.5 else turn


@kernel
def weigh_particles(
    particles: np.ndarray,
    geometry: Geometry,
    sensors: ProximitySensors,
    proximity: np.ndarray,
    touching: bool,
    trust: float,
) -> float:
    """Weigh by how well the map explains the readings. Give minus the log of their likelihood."""
    ceiling, idle, total = sensors.settings[0].ceiling, sensors.settings[0].idle_noise, 0.0
    for index in range(len(particles)):
        particle = particles[index]
        expect_proximity(sensors, particle, geometry)
        misfit = TOUCH_MISFIT if particle.blocked != touching else 0.0
        for sensor in range(len(proximity)):
            # An echo counts from a little below the baseline, since that drifts.
            zero = 0.7 * sensors.baselines[sensor] - 0.015 * ceiling
            expected = min(max(sensors.readings[sensor], idle), ceiling) - zero
            read = max(proximity[sensor], sensors.baselines[sensor], idle) - zero
            square = 0.5 * ((read - expected) / ((read + expected) * READING_NOISE)) ** 2
            misfit += square * WORST_MISFIT / (square + WORST_MISFIT)
        particle.weight *= math.exp(-INDEPENDENCE * trust * misfit)
        total += particle.weight
    for index in range(len(particles)):
        particles[index].weight /= total
    return -math.log(total) / trust


@kernel
def average(particles: np.ndarray, means: np.ndarray) -> tuple[float, float]:
    """Fill in a mean for `MEANS`. Give the spread in m, and the effective number of particles."""
    means[:] = 0.0
    square = weights = 0.0
    for index in range(len(particles)):
        each = particles[index]
        values = (each.x, each.y, each.cos, each.sin, each.forward, each.sideways, each.turn)
        for column in range(len(values)):
            means[column] += each.weight * values[column]
        means[len(values)] += each.weight * each.blocked
        square += each.weight * (each.x**2 + each.y**2)
        weights += each.weight**2
    return math.sqrt(max(square - means[0] ** 2 - means[1] ** 2, 0.0)), 1 / weights


MEANS = ("x", "y", "cos", "sin", "forward", "sideways", "turn", "blocked")
