"""The settings of the model and the planner. docs/affordances.md says which are the paper's."""

from pydantic import Field, model_validator

from khepera_driver.support.settings import Settings


class ModelSettings(Settings):
    """The ensemble and its training."""

    members: int = Field(5, ge=2, le=32)
    """Networks in the ensemble."""
    batch: int = Field(256, ge=1, le=10_000)
    """Transitions in a gradient step."""
    rate: float = Field(0.001, gt=0, le=1)
    """Adam's step size."""
    gradient_limit: float = Field(5.0, gt=0)
    """Longest gradient of a member."""
    averaging: float = Field(0.0, ge=0, lt=1)
    """The weights are a moving average of the trained ones, which keeps this share a step."""


class PlannerSettings(Settings):
    """The cross-entropy method."""

    horizon: int = Field(10, ge=1, le=100)
    """Steps in a plan."""
    candidates: int = Field(64, ge=2, le=2000)
    """Plans tried in an iteration."""
    elites: int = Field(8, ge=1)
    """The best of them, around which the next are drawn."""
    iterations: int = Field(3, ge=1, le=100)
    """Rounds of drawing and choosing."""
    spread: float = Field(0.7, gt=0, le=10)
    """First standard deviation of actions, which run from -1 to 1."""
    least_spread: float = Field(0.1, ge=0, le=10)
    """Floor of that standard deviation."""
    correlation: float = Field(0.8, ge=0, lt=1)
    """Correlation of the noise between neighboring steps."""
    tolerance: float = Field(0.0, ge=0, le=100)
    """A sigma added to all members before they are compared, in the model's units."""

    @model_validator(mode="after")
    def _has_elites_to_spare(self) -> "PlannerSettings":
        if self.elites > self.candidates:
            raise ValueError(f"{self.elites} elites need as many candidates; raise candidates")
        return self
