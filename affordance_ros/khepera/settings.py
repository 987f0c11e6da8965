"""The settings of the explorer."""

from typing import Literal

from pydantic import Field

from khepera_driver.settings import BackendSettings, SceneSettings
from khepera_driver.support.saving import LearnerSettings
from khepera_driver.support.settings import Settings

MODEL_FILE = "explorer.safetensors"


class Exploring(Settings):
    """How the explorer drives."""

    model: str | None = None
    """A learned model (explorer.safetensors) to start from."""
    seeks: Literal["jsd", "sd", "au", "nothing"] = "jsd"
    """The measure of uncertainty that it plans toward. With nothing, it drives at random."""
    touch_speed: float = Field(0.03, ge=0.005, le=0.1)
    """Fastest that it drives toward a near obstacle, or backward, m/s."""
    touch_time: float = Field(0.5, ge=0.25, le=2)
    """Longest that it pushes until it backs off, s."""
    goal_rest: float = Field(5.0, ge=0)
    """Time for which it stands at a goal pose until it explores again, s."""


class ExplorerSettings(SceneSettings, BackendSettings, LearnerSettings):
    """The affordance_explorer node."""

    explorer: Exploring = Field(default_factory=Exploring)
