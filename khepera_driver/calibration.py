"""The calibration file, which refines a robot model for one robot."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from khepera_driver.robot_model import Length, RobotModel, SensorResponse, load_robot
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import Settings, validated
from khepera_driver.support.yaml_files import read_yaml


class WheelCalibration(Settings):
    """What driving showed."""

    scale: float = Field(1.0, ge=0.5, le=2)
    """True travel over the model's."""
    base: Length | None = None
    """Distance between the wheels, m."""


class LightCalibration(Settings):
    """The fields of `robot_model.Light` that differ between robots and rooms."""

    dark: float
    bright: float
    inverted: bool = False


class Calibration(Settings):
    """Whatever is left out keeps the model's value."""

    format_version: Literal[1] = 1
    robot: str
    """The name of the model that it refines."""
    wheels: WheelCalibration = Field(default_factory=WheelCalibration)
    sensors: list[SensorResponse] | None = None
    light: LightCalibration | None = None

    def refine(self, model: RobotModel, origin: str) -> RobotModel:
        """The model with these values."""
        if self.robot != model.name:
            raise UserError(
                f"{origin}: made for robot {self.robot}, not {model.name}; change robot"
            )
        values = model.model_dump()
        values["wheels"] = model.wheels.scaled(self.wheels.scale).model_dump()
        values["wheels"]["base"] = self.wheels.base or model.wheels.base
        if self.light is not None:
            values["light"] |= self.light.model_dump()
        if self.sensors is not None:
            if len(self.sensors) != len(model.sensors):
                raise UserError(
                    f"{origin}: sensors has {len(self.sensors)} entries; give {len(model.sensors)}"
                )
            for sensor, measured in zip(values["sensors"], self.sensors, strict=True):
                sensor |= measured.model_dump(exclude_unset=True)
        return validated(RobotModel, values, origin)


def load_calibrated(robot: str, calibration: str | None) -> RobotModel:
    """A robot model, refined by a calibration file if there is one."""
    model = load_robot(robot)
    if calibration is None:
        return model
    content = read_yaml(Path(calibration).expanduser())
    return validated(Calibration, content, calibration).refine(model, calibration)
