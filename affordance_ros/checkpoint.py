"""A trained ensemble in a file, with the body that it is a model of."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import Field

from affordance_ros.body import Body, Shape
from affordance_ros.ensemble import Ensemble
from affordance_ros.khepera.body import KheperaBody
from affordance_ros.khepera.settings import MODEL_FILE
from affordance_ros.rocket.body import RocketBody
from khepera_driver.robot_model import RobotModel
from khepera_driver.sim.scene import Scene
from khepera_driver.sim.world import World
from khepera_driver.support.archives import ArchiveFormat
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import Settings, validated

MODEL = ArchiveFormat("affordance model", version=1)


class Header(Settings):
    """What a model file says of itself."""

    kind: str
    format_version: int
    members: int = Field(ge=2, le=32)
    interactions: int = Field(ge=0)
    """Steps that the body has made for it."""
    sensors: Literal["local", "global"] = "local"
    robot: RobotModel | None = None
    """Without one, the body is the four-jet vehicle."""


def packed_model(ensemble: Ensemble, header: Mapping[str, Any], **more: np.ndarray) -> bytes:
    """The content of a model file."""
    return MODEL.pack({"members": ensemble.members, **header}, ensemble.arrays() | more)


class StoredModel:
    """A model file, checked on opening."""

    def __init__(self, path: str | Path) -> None:
        path = Path(path).expanduser()
        self.path = path / MODEL_FILE if path.is_dir() else path
        self.archive = MODEL.read(self.path)
        self.header = validated(Header, self.archive.header, str(self.path))
        if not all(np.isfinite(array).all() for array in self.archive.arrays.values()):
            raise UserError(f"{self.path}: damaged, it holds impossible values; use another copy")

    def body_in(self, world: World) -> Body:
        """The body that it is a model of."""
        if self.header.robot is None:
            return RocketBody(world, self.header.sensors)
        return KheperaBody(Scene(self.header.robot, world))

    def history(self) -> np.ndarray:
        """An explorer's rows of transitions had and uncertainty."""
        rows = np.zeros((self.archive.arrays.get("history", np.zeros(0)).size // 2, 2))
        self.archive.restore({"history": rows})
        return rows

    def ensemble(self, shape: Shape) -> Ensemble:
        """The model, for a body of this shape."""
        ensemble = Ensemble(shape, self.header.members, np.random.default_rng(0))
        self.archive.restore(ensemble.arrays())
        return ensemble
