"""How a simulated robot moves and collides."""

import math

import numpy as np

from khepera_driver.drive import body_motion
from khepera_driver.sim.geometry import Geometry, contact
from khepera_driver.sim.variation import delayed_speeds
from khepera_driver.support.compiled import kernel, record
from khepera_driver.support.noise import jitter, stream

HEAD_ON = math.cos(math.radians(22.5))
NUDGE = 1 / 30  # In contact radii: 1 mm for the paper's robot.
HALVINGS = 7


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
def move(
    bodies: np.ndarray, quirks: np.ndarray, drives: np.ndarray, geometry: Geometry, seconds: float
) -> None:
    """Drive for one step: half the turn, the travel, then the other half."""
    body, quirk, drive = bodies[0], quirks[0], drives[0]
    left, right, metres = float(drive.left), float(drive.right), drive.speed_unit * seconds
    if quirk.delay:
        left, right = delayed_speeds(quirk, drive, seconds)
    travel, turn = body_motion(left * metres, right * metres, drive.base)
    draw = 3 * body.step
    body.step += 1
    veer = 2 * quirk.mismatch * travel / drive.base if quirk.mismatch else 0.0
    half = (turn + veer) / 2 * jitter(body.key, draw, drive.turn_noise)
    half_cos, half_sin = cos_and_sin(half)
    cos, sin = turned(body.cos, body.sin, half_cos, half_sin)
    dx = travel * cos * jitter(body.key, draw + 1, drive.travel_noise)
    dy = travel * sin * jitter(body.key, draw + 2, drive.travel_noise)

    done, normal_x, normal_y = shift(body, geometry, dx, dy)
    body.bumped = done < 1
    if body.bumped and quirk.slide:
        done += (1 - done) * press_on(body, geometry, (1 - done) * dx, (1 - done) * dy, quirk.slide)
    cos, sin = turned(cos, sin, half_cos, half_sin)
    bounces = body.bumped and not quirk.slide
    if bounces and abs(normal_x * cos + normal_y * sin) > HEAD_ON:
        turn *= quirk.spin
    else:
        unit = 1.5 - 0.5 * (cos * cos + sin * sin)  # One Newton step keeps the length at 1.
        body.cos, body.sin = cos * unit, sin * unit
        if bounces:
            shift(body, geometry, NUDGE * body.radius * normal_x, NUDGE * body.radius * normal_y)
    # The counters see the motion that took place, and as much of the rest as the wheels spin.
    counted = (done + quirk.spin * (1 - done)) * travel
    body.left_travel += counted - turn * drive.base / 2
    body.right_travel += counted + turn * drive.base / 2


@kernel
def press_on(body: np.record, geometry: Geometry, dx: float, dy: float, slide: float) -> float:
    """Close up to the wall that blocks a move, then slide along it. Give the share done."""
    done, part, normal_x, normal_y = 0.0, 1.0, 0.0, 0.0
    for _ in range(HALVINGS):
        blocked, out_x, out_y = contact(
            geometry, body.x + part * dx, body.y + part * dy, body.radius
        )
        if blocked:
            normal_x, normal_y = out_x, out_y
        elif part * (abs(dx) + abs(dy)) < body.radius:
            body.x, body.y, done = body.x + part * dx, body.y + part * dy, done + part
        if done == 1:
            return 1.0
        part /= 2
    along = (normal_x * dy - normal_y * dx) * (1 - done) * slide
    along *= shift(body, geometry, -along * normal_y, along * normal_x)[0]
    return done + along * (normal_x * dy - normal_y * dx) / (dx * dx + dy * dy)


@kernel
def cos_and_sin(angle: float) -> tuple[float, float]:
    """A step's turn is nearly always small; there a short series is within 1e-10, and faster."""
    if abs(angle) > 0.2:
        return math.cos(angle), math.sin(angle)
    square = angle * angle
    cos = (1 - square / 2) + square * square * (1 / 24 - square * (1 / 720))
    return cos, angle * ((1 - square * (1 / 6)) + square * square * (1 / 120 - square * (1 / 5040)))


@kernel
def turned(cos: float, sin: float, by_cos: float, by_sin: float) -> tuple[float, float]:
    """A vector, turned by an angle."""
    return cos * by_cos - sin * by_sin, sin * by_cos + cos * by_sin


@kernel
def shift(body: np.record, geometry: Geometry, dx: float, dy: float) -> tuple[float, float, float]:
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
