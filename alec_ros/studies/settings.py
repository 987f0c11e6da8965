"""What a study file may hold, and the options of `alec study`."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from alec_ros.settings import ReportSettings
from khepera_driver.support.settings import Settings

FIRST_SEED = 1001  # Seeds 1 to 1000 are for tuning.
MAX_NAME_LENGTH = 60


def _printable(name: str) -> str:
    if not (name.strip() and name.isprintable() and len(name) <= MAX_NAME_LENGTH):
        raise ValueError(f"a name is one line of 1 to {MAX_NAME_LENGTH} characters")
    return name


Name = Annotated[str, AfterValidator(_printable)]
Trials = Annotated[int, Field(ge=1, le=10_000)]
Seed = Annotated[int, Field(ge=0, lt=2**61)]
Steps = Annotated[int, Field(ge=1, le=10**12)]
Period = Annotated[int, Field(ge=100, le=10**12)]


class Claim(Settings):
    """That a condition's measure lies above or below another condition's, or a number."""

    says: str = Field(max_length=300)
    condition: str
    measure: Literal["reinforcement", "energy", "collisions", "distance"] = "energy"
    over: Literal["start", "end", "all"] = "end"
    """The first sixth of the steps, the last sixth, or all of them."""
    above: Any = None
    below: Any = None

    @property
    def rival(self) -> str | float:
        """The other condition's name, or the number."""
        return self.below if self.above is None else self.above

    @model_validator(mode="after")
    def _has_one_direction(self) -> "Claim":
        if (self.above is None) == (self.below is None):
            raise ValueError("give either above or below")
        number = type(self.rival) in (int, float) and abs(float(self.rival)) < 1e9
        if not (number or isinstance(self.rival, str)) or self.rival == self.condition:
            raise ValueError(f"{self.rival!r:.60} is neither another condition nor a number")
        return self


class Questions(Settings):
    """What a report asks of the results. It can change without any trial being run again."""

    description: str = ""
    paper: bool = False
    """Set each condition beside its namesake in the paper."""
    claims: list[Claim] = Field(default_factory=list, max_length=100)
    comparisons: list[tuple[str, str]] | None = Field(None, max_length=100)
    """Pairs whose whole curves are tested. Otherwise each condition against the first."""
    shuffles: int = Field(100_000, ge=100, le=1_000_000)


class Study(Questions):
    """A study file."""

    trials: Trials = 100
    seed: Seed = FIRST_SEED
    steps: Steps | None = None
    period: Period | None = None
    settings: dict[str, Any] = Field(default_factory=dict)
    """Those that all conditions share."""
    conditions: dict[Name, dict[str, Any]] = Field(min_length=1)
    sweep: dict[str, Any] = Field(default_factory=dict)
    """Settings with a list of values each. Every condition runs at every combination."""


class RunnerOptions(Settings):
    """Where and how a study runs."""

    out: str
    """Output folder: new, empty, or that of the same study, which then goes on."""
    workers: int | None = Field(None, ge=1, le=1024)
    """Number of processes. Otherwise one for each core. With Dask, the number to plan for."""
    scheduler: str | None = Field(None, min_length=1)
    """Address of a Dask scheduler, such as tcp://127.0.0.1:8786, whose workers run the trials."""
    trials: Trials | None = None
    """Trials of each condition, in place of the study's."""
    seed: Seed | None = None
    """Seed of each condition's first trial, in place of the study's, which is 1001 by default."""


class StudyOptions(RunnerOptions):
    """`alec study`."""

    steps: Steps | None = None
    """Steps of each trial, in place of the study's."""
    period: Period | None = None
    """Steps that one row of metrics.csv covers, in place of the study's."""


class ReportOptions(ReportSettings):
    """`alec report`."""

    period: Period | None = None
    """Pool all runs by condition into one report, with periods of this many steps."""
