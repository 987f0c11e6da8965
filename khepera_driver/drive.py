"""Differential drive: between body velocities and the firmware's whole wheel speeds."""

import math

import numpy as np

from khepera_driver.robot_model import Wheels
from khepera_driver.support.compiled import kernel, settings_record


def new_drive(wheels: Wheels) -> np.ndarray:
    """A record of the wheels' constants, their present speeds, and what rounding still owes."""
    return settings_record(wheels, left=0, right=0, left_owed=0.0, right_owed=0.0)


@kernel
def set_velocity(drives: np.ndarray, forward: float, turn: float) -> None:
    """Choose the wheel speeds for m/s and rad/s.

    Too fast a command is slowed along the same arc. The rounding error is carried into the next
    call, so a speed below one unit still moves the robot. Zero or non-finite input stops it.
    """
    drive = drives[0]
    per_unit, offset = 1 / drive.speed_unit, turn * (drive.base / 2)
    left, right = (forward - offset) * per_unit, (forward + offset) * per_unit
    fastest = max(abs(left), abs(right))
    if fastest == 0 or not (math.isfinite(left) and math.isfinite(right)):
        drive.left = drive.right = 0
        drive.left_owed = drive.right_owed = 0.0
        return
    if fastest > drive.max_speed:
        left *= drive.max_speed / fastest
        right *= drive.max_speed / fastest
    drive.left, drive.left_owed = _rounded(left + drive.left_owed, drive.max_speed)
    drive.right, drive.right_owed = _rounded(right + drive.right_owed, drive.max_speed)


@kernel
def _rounded(speed: float, limit: int) -> tuple[int, float]:
    whole = min(max(np.rint(speed), -float(limit)), float(limit))
    return int(whole), speed - whole


@kernel
def body_motion(left: float, right: float, base: float) -> tuple[float, float]:
    """Forward and turning motion from the two wheels' motion, as lengths or as speeds."""
    return (left + right) / 2, (right - left) * (1 / base)


@kernel
def body_velocity(drives: np.ndarray) -> tuple[float, float]:
    """The m/s and rad/s that the present wheel speeds ask for."""
    drive = drives[0]
    return body_motion(drive.left * drive.speed_unit, drive.right * drive.speed_unit, drive.base)
