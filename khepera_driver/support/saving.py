"""The settings of nodes that store what they have learned or counted."""

from pydantic import Field

from khepera_driver.support.settings import Settings


class OutputSettings(Settings):
    """Where a trial's results go."""

    out: str | None = None
    """Output folder, new or empty. Otherwise a new one in runs/."""


class SavingSettings(OutputSettings):
    """How often they go there."""

    checkpoint_interval: float = Field(30.0, ge=0.1)
    """Real time between checkpoints, s."""


class LearnerSettings(SavingSettings):
    """A node that learns."""

    learn: bool = True
    """Let the networks and rules change."""
