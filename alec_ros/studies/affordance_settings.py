"""What an experiment file may hold, and the options of `alec affordance`."""

from typing import Any, Literal

from pydantic import Field, model_validator

from affordance_ros.rocket.settings import ExperimentSettings
from alec_ros.studies.settings import FIRST_SEED, Name, RunnerOptions, Seed, Trials
from khepera_driver.support.settings import Settings

TRIAL_FUNCTION = "alec_ros.studies.affordance_trials:run"


class AffordanceClaim(Settings):
    """That a condition's measure lies above or below that of each of some others."""

    says: str = Field(max_length=300)
    condition: str
    measure: Literal["validation_nll", "restricted_nll", "fog_share"]
    over: Literal["end", "all"] = "end"
    """The last tenth of the epochs, or all of them."""
    above: list[str] = Field(default_factory=list)
    below: list[str] = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_rivals(self) -> "AffordanceClaim":
        if not self.above + self.below or self.condition in self.above + self.below:
            raise ValueError("list other conditions as above or below")
        return self


class AffordanceQuestions(Settings):
    """What the report asks of the results."""

    description: str = ""
    paper: bool = False
    """The claims are the paper's."""
    claims: list[AffordanceClaim] = Field(default_factory=list, max_length=100)


class AffordanceStudy(AffordanceQuestions):
    """An experiment file."""

    trials: Trials = 5
    seed: Seed = FIRST_SEED
    settings: dict[str, Any] = Field(default_factory=dict)
    """Those that all conditions share."""
    conditions: dict[Name, dict[str, Any]] = Field(min_length=1, max_length=24)


class AffordanceStudyOptions(ExperimentSettings, RunnerOptions):
    """`alec affordance study`. A setting given here holds for every condition."""


class MapOptions(Settings):
    """`alec affordance map`."""

    world: str
    """A shipped name, maze:SEED, or a YAML file."""
    member: int | None = Field(None, ge=1)
    """Draw this member alone. Otherwise the first six."""
    out: str | None = None
    """A .png, .svg or .pdf. Otherwise runs/WORLD-affordances.png."""
