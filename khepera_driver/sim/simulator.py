"""One simulated robot in one world."""

from typing import NamedTuple

import numpy as np

from khepera_driver.drive import new_drive
from khepera_driver.settings import Variation
from khepera_driver.sim.geometry import Geometry
from khepera_driver.sim.motion import move, new_body
from khepera_driver.sim.scene import Scene
from khepera_driver.sim.sensors import (
    LAMP,
    LightSensors,
    ProximitySensors,
    new_light_sensors,
    new_proximity_sensors,
    read_light,
    read_proximity,
)
from khepera_driver.sim.variation import new_quirks, varied_robot
from khepera_driver.support.compiled import kernel


class Simulator(NamedTuple):
    """Set the speeds in `drive` and the switches in `lit`, then call `advance`."""

    body: np.ndarray
    quirks: np.ndarray
    drive: np.ndarray
    geometry: Geometry
    lamps: np.ndarray
    lit: np.ndarray
    sight: np.ndarray
    proximity: ProximitySensors
    light: LightSensors


def new_simulator(
    scene: Scene,
    start: tuple[float, float, float] | None,
    seed: int,
    variation: Variation | None = None,
) -> Simulator:
    """A robot at rest, with every lamp lit and its sensors read."""
    variation = variation or Variation()
    robot, lamps = varied_robot(scene.robot, variation, seed), scene.world.all_lamps
    simulator = Simulator(
        new_body(robot.contact_radius, scene.start_pose(start, seed), seed),
        new_quirks(variation, seed),
        new_drive(robot.wheels),
        scene.geometry,
        np.array([(*lamp.position, lamp.reach) for lamp in lamps], LAMP),
        np.ones(len(lamps), bool),
        scene.lamp_sight if variation.shadows else np.zeros((0, 0), np.float32),
        new_proximity_sensors(robot, float(scene.geometry.grid[0].reach), seed),
        new_light_sensors(robot, seed),
    )
    sense(simulator)
    return simulator


@kernel
def sense(simulator: Simulator) -> None:
    """Read every sensor. The noise depends on the step, so reading twice gives the same."""
    body = simulator.body[0]
    read_proximity(simulator.proximity, body, simulator.geometry)
    read_light(
        simulator.light,
        body,
        simulator.lamps,
        simulator.lit,
        simulator.sight,
        simulator.quirks[0].shade,
    )


@kernel
def advance(simulator: Simulator, seconds: float) -> None:
    """One step: move, then sense."""
    move(simulator.body, simulator.quirks, simulator.drive, simulator.geometry, seconds)
    sense(simulator)
