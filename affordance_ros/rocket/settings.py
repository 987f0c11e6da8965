"""The settings of one of the paper's trials."""

from typing import Literal

from pydantic import Field, model_validator

from affordance_ros.settings import ModelSettings, PlannerSettings
from khepera_driver.support.settings import Settings

MAX_TRANSITIONS = 5_000_000
MAX_IMAGINED = 10_000_000


class ExperimentSettings(Settings):
    """One condition of `alec affordance study`."""

    world: str = "jets-training"
    """The world to learn in: a shipped name or a YAML file."""
    validation_world: str = "jets-validation"
    """The world to be scored in."""
    sensors: Literal["local", "global"] = "local"
    """Rays that see what can affect the next step, or the whole world."""
    explore: Literal["never", "random", "au", "sd", "jsd"] = "jsd"
    """How new sequences are gathered. With never, the first data stay."""
    epochs: int = Field(100, ge=1, le=10_000)
    """Rounds of gathering and training."""
    sequences: int = Field(200, ge=1, le=10_000)
    """Random sequences to begin with."""
    new_sequences: int = Field(10, ge=1, le=200)
    """Sequences gathered in an epoch."""
    forget: bool = True
    """New sequences replace the oldest. Otherwise all are kept."""
    random_share: float = Field(0.0, ge=0, lt=1)
    """Share of the new sequences that are flown at random, since plans favor extreme actions."""
    sequence_steps: int = Field(50, ge=1, le=10_000)
    """Steps in a sequence."""
    validation_sequences: int = Field(200, ge=10, le=10_000)
    """Sequences in each of the two validation sets."""
    goals: int = Field(20, ge=1, le=200)
    """Random goals that the trained model plans to, in the validation world."""
    model: ModelSettings = Field(default_factory=ModelSettings)
    planner: PlannerSettings = Field(default_factory=PlannerSettings)

    @property
    def interactions(self) -> int:
        """The steps that a trial flies to learn."""
        later = 0 if self.explore == "never" else (self.epochs - 1) * self.new_sequences
        return (self.sequences + later) * self.sequence_steps

    @model_validator(mode="after")
    def _has_data_of_a_sane_size(self) -> "ExperimentSettings":
        if self.new_sequences > self.sequences:
            raise ValueError("new_sequences would replace more than all; raise sequences")
        kept = self.sequences + (0 if self.forget else self.epochs * self.new_sequences)
        if max(kept, self.validation_sequences) * self.sequence_steps > MAX_TRANSITIONS:
            raise ValueError(f"more than {MAX_TRANSITIONS:,} transitions; lower sequence_steps")
        plans = self.planner.candidates * max(self.goals, self.new_sequences)
        if plans * self.planner.horizon * self.model.members > MAX_IMAGINED:
            raise ValueError(
                f"more than {MAX_IMAGINED:,} imagined steps at once; lower planner.candidates"
            )
        return self
