"""The settings of the task and of the agent. docs/methods.md says which values are the paper's."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from alec_ros.layout import (
    BUILT_IN_BEHAVIORS,
    BUILT_IN_LEVELS,
    BUILT_IN_SELECTORS,
    CURIOSITY_LEVEL,
    EXPLORE,
    REST,
    Layout,
    check_part,
    part_name,
    parts_in,
)
from khepera_driver.support.errors import suggest
from khepera_driver.support.settings import Settings

MAX_PARTS = 24


def _with_commas(value: Any) -> Any:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else value


CommaList = Annotated[str, BeforeValidator(_with_commas)]


class EnergyTaskSettings(Settings):
    """How energy, welfare and activity change. Lengths scale with the robot's diameter."""

    autonomy: float = Field(24_000, ge=1)
    """Steps that a full battery lasts at rest."""
    motor_cost: float = Field(0.5, ge=0)
    """Further use of energy at full speed, as a share of the use at rest."""
    feeding_gain: float = Field(0.002, ge=0, le=1)
    """Energy gained in a step of feeding."""
    feeding_light: float = Field(0.4, ge=0, le=1)
    """Light at the rear, from 0 to 1, above which the robot feeds."""
    bump_distance: float = Field(0.006, ge=0, le=1)
    """A bump this near to a source, from the robot's rim, releases energy, m."""
    source_light: float = Field(0.55, ge=0, le=1)
    """Under the sensed task, a bump on a source needs this much light, from 0 to 1."""
    pose_tolerance: float = Field(0.01, ge=0, le=1)
    """Under the sensed task, what is added to bump_distance for the localizer's error, m."""
    window: int = Field(400, ge=1, le=10**9)
    """Steps for which a release lasts."""
    releases: int = Field(5, ge=1, le=10**9)
    """Releases until a source is empty."""
    recovery: int = Field(25_000, ge=1, le=10**9)
    """Steps for which an empty source stays dark."""
    pain_steps: int = Field(5, ge=1, le=10**9)
    """Steps for which a bump lowers welfare."""
    pain_level: float = Field(0.3, ge=0, le=1)
    """Welfare during those steps."""
    moving_steps: int = Field(20, ge=1, le=10_000)
    """Steps over which the robot's displacement is judged."""
    moving_distance: float = Field(0.015, ge=0, le=1)
    """Displacement over those steps that counts as moving, m."""
    activity_gain: float = Field(0.01, ge=0, le=1)
    """Rise of activity in a step of moving."""
    activity_loss: float = Field(0.002, ge=0, le=1)
    """Fall of activity in any other step."""


class GoalSettings(Settings):
    """Well-being and triggers."""

    model: Literal["homeostatic", "emotion"] = "homeostatic"
    """What gives inputs, reinforcement and triggers: the goal system, or EB's emotions."""
    energy_weight: float = Field(1.0, ge=0, le=100)
    """Weight of energy in well-being."""
    welfare_weight: float = Field(0.6, ge=0, le=100)
    """Weight of welfare in well-being."""
    activity_weight: float = Field(0.4, ge=0, le=100)
    """Weight of activity in well-being."""
    state_weight: float = Field(0.6, ge=0, le=100)
    """Weight of the state term of well-being (cs)."""
    transition_weight: float = Field(1.0, ge=0, le=100)
    """Factor on the transition term of well-being (ct)."""
    prediction_weight: float = Field(0.2, ge=0, le=100)
    """Weight of the prediction term of well-being (cp)."""
    significant_change: float = Field(0.02, ge=0, le=1)
    """Least distance of a percept from its recent mean that yields a prediction."""
    significant_deviations: float = Field(2.5, ge=0)
    """The same, in standard deviations."""
    restless_steps: int = Field(100, ge=1, le=10**9)
    """Steps between predictions while activity is low and the robot is still."""
    trigger_interval: int = Field(0, ge=0, le=10**9)
    """Steps between triggers; 0 triggers on the goal system's events."""
    state_triggers: bool = True
    """A variable's change of state is a trigger."""
    energy_prediction: bool = True
    """Predict energy, which is a trigger."""
    activity_prediction: bool = True
    """Predict low activity, which is a trigger."""
    trigger_levels: CommaList = ""
    """Further triggers, when a signal crosses a level: light=0.4,energy=0.75."""

    def thresholds(self) -> list[tuple[str, float]]:
        """The names and levels in `trigger_levels`."""
        pairs = (part.partition("=") for part in parts_in(self.trigger_levels))
        return [(name.strip(), float(level)) for name, _, level in pairs]

    @model_validator(mode="after")
    def _has_readable_levels(self) -> "GoalSettings":
        try:
            self.thresholds()
        except ValueError:
            raise ValueError(
                "trigger_levels is unclear; write it like light=0.4,energy=0.75"
            ) from None
        return self


class PartSettings(Settings):
    """What an agent is made of. A part of your own is FILE.py:FUNCTION."""

    behaviors: CommaList = ",".join(BUILT_IN_BEHAVIORS)
    """The behaviors, with commas between them: built-in names, or FILE.py:FUNCTION."""
    variables: CommaList = ""
    """Homeostatic variables beyond the paper's three, each as FILE.py:FUNCTION."""
    curiosity: bool = False
    """Run the explorer: its uncertainty is one more variable, and exploring one more behavior."""
    selector: str = "alec"
    """What chooses: alec (networks and rules), handcrafted, or FILE.py:FUNCTION."""
    selector_memory: int = Field(10_000, ge=1, le=10**6)
    """Numbers that a selector of your own can keep."""
    plain_python: bool = False
    """Run your own functions as plain Python, for print and breakpoints."""
    goals: GoalSettings = Field(default_factory=GoalSettings)

    @property
    def behavior_parts(self) -> list[str]:
        """The behaviors as given, and exploring if curiosity brings it."""
        parts = parts_in(self.behaviors)
        return parts + [EXPLORE] * (self.curiosity and EXPLORE not in parts)

    @property
    def layout(self) -> Layout:
        """The names of the parts."""
        own = map(part_name, parts_in(self.variables))
        levels = (*BUILT_IN_LEVELS, *own, *[CURIOSITY_LEVEL] * self.curiosity)
        behaviors = tuple(map(part_name, self.behavior_parts))
        return Layout(levels, behaviors, self.goals.model == "emotion")

    @field_validator("behaviors", "variables", "selector")
    @classmethod
    def _names_parts(cls, text: str, info: ValidationInfo) -> str:
        built_in = {
            "behaviors": (*BUILT_IN_BEHAVIORS, EXPLORE, REST),
            "selector": BUILT_IN_SELECTORS,
        }
        for part in [text] if info.field_name == "selector" else parts_in(text):
            check_part(part, built_in.get(str(info.field_name), ()))
        return text

    @model_validator(mode="after")
    def _has_parts_that_fit(self) -> "PartSettings":
        layout = self.layout
        if not 1 <= len(layout.behaviors) <= MAX_PARTS or len(layout.levels) > MAX_PARTS:
            raise ValueError(f"give 1 to {MAX_PARTS} behaviors, and {MAX_PARTS} variables at most")
        for names in (layout.feeling_names, layout.decision_columns, layout.trace_columns):
            if twice := next((name for name in names if names.count(name) > 1), None):
                raise ValueError(f"two parts give the name '{twice}'; rename one")
        if EXPLORE in self.behavior_parts and not self.curiosity:
            raise ValueError("the behavior explore needs the explorer; turn curiosity on")
        if self.selector == "handcrafted" and layout.behaviors[:3] != BUILT_IN_BEHAVIORS:
            raise ValueError("handcrafted needs the built-in behaviors; list them first, in order")
        for name, _ in self.goals.thresholds():
            if name not in layout.signals:
                raise ValueError(
                    f"goals.trigger_levels: no '{name}'; {suggest(name, layout.signals)}"
                )
        return self
