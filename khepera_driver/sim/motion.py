"""How a simulated robot moves and collides."""

import math

import numpy as np

from khepera_driver.drive import body_motion
from khepera_driver.sim.geometry import Geometry, contact
from khepera_driver.support.compiled import kernel, record
from khepera_driver.support.noise import jitter, stream

HEAD_ON = math.cos(math.radians(22.5))
NUDGE = 1 / 30  # In contact radii: 1 mm for the paper's robot.


def new_body(radius: float, pose: tuple[float, float, float], seed: int) -> np.ndarray:
    """A record of a disc's true state. The wheels' travel is in metres."""
    bodies = record(
        x=0.0,
        y=0.0,
        cos=1.0,
        sin=0.0,
        bumped=False,
        left_travel=0.0,
        right_travel=0.0,
        step=0,
        radius=radius,
        key=stream(seed, "motion"),
    )
    place(bodies, pose)
    return bodies


def place(bodies: np.ndarray, pose: tuple[float, float, float]) -> None:
    """Lift the robot to a pose. Its wheels do not turn."""
    body = bodies[0]
    body.x, body.y, body.cos, body.sin = pose[0], pose[1], math.cos(pose[2]), math.sin(pose[2])


@kernel
def wheel_counts(bodies: np.ndarray, count_length: float) -> tuple[int, int]:
    """What the encoders show."""
    body = bodies[0]
    return round(body.left_travel / count_length), round(body.right_travel / count_length)


@kernel
def true_pose(bodies: np.ndarray) -> tuple[float, float, float]:
    """x, y and the heading in radians."""
    body = bodies[0]
    return body.x, body.y, math.atan2(body.sin, body.cos)


@kernel
def move(bodies: np.ndarray, drives: np.ndarray, geometry: Geometry, seconds: float) -> None:
    """Drive for one step: half the turn, the travel, then the other half."""
    body, drive = bodies[0], drives[0]
    metres = drive.speed_unit * seconds
    travel, turn = body_motion(drive.left * metres, drive.right * metres, drive.base)
    draw = 3 * body.step
    body.step += 1
    half = turn / 2 * jitter(body.key, draw, drive.turn_noise)
    half_cos, half_sin = _cos_and_sin(half)
    cos, sin = _turned(body.cos, body.sin, half_cos, half_sin)
    dx = travel * cos * jitter(body.key, draw + 1, drive.travel_noise)
    dy = travel * sin * jitter(body.key, draw + 2, drive.travel_noise)

    done, normal_x, normal_y = _slide(body, geometry, dx, dy)
    body.bumped = done < 1
    cos, sin = _turned(cos, sin, half_cos, half_sin)
    if abs(normal_x * cos + normal_y * sin) > HEAD_ON:
        turn = 0.0
    else:
        unit = 1.5 - 0.5 * (cos * cos + sin * sin)  # One Newton step keeps the length at 1.
        body.cos, body.sin = cos * unit, sin * unit
        if body.bumped:
            _slide(body, geometry, NUDGE * body.radius * normal_x, NUDGE * body.radius * normal_y)
    # Blocked wheels stall, so the counters see only the motion that took place.
    body.left_travel += done * travel - turn * drive.base / 2
    body.right_travel += done * travel + turn * drive.base / 2


@kernel
def _cos_and_sin(angle: float) -> tuple[float, float]:
    """A step's turn is nearly always small; there a short series is within 1e-10, and faster."""
    if abs(angle) > 0.2:
        return math.cos(angle), math.sin(angle)
    square = angle * angle
    cos = (1 - square / 2) + square * square * (1 / 24 - square * (1 / 720))
    return cos, angle * ((1 - square * (1 / 6)) + square * square * (1 / 120 - square * (1 / 5040)))


@kernel
def _turned(cos: float, sin: float, by_cos: float, by_sin: float) -> tuple[float, float]:
    return cos * by_cos - sin * by_sin, sin * by_cos + cos * by_sin


@kernel
def _slide(body: np.record, geometry: Geometry, dx: float, dy: float) -> tuple[float, float, float]:
    """Move in hops too short to cross a wall. Give the share done, and a contact's normal."""
    hops = 1 + int((abs(dx) + abs(dy)) * (2 / body.radius))
    if hops > 1:
        dx, dy = dx / hops, dy / hops
    for hop in range(hops):
        blocked, normal_x, normal_y = contact(geometry, body.x + dx, body.y + dy, body.radius)
        if blocked:
            return hop / hops, normal_x, normal_y
        body.x += dx
        body.y += dy
    return 1.0, 0.0, 0.0
