"""The settings of the networks and rules. docs/methods.md says which values are the paper's."""

from typing import Literal

from pydantic import Field

from khepera_driver.support.settings import Settings


class LearningSettings(Settings):
    """The Q-networks and the choice."""

    networks: bool = True
    """Use Q-networks. Without them every Q-value is 0."""
    hidden_units: int = Field(10, ge=1, le=1024)
    """Hidden units in each behavior's network."""
    initial_weight: float = Field(0.5, ge=0, le=100)
    """First weights are drawn evenly within this distance of 0."""
    rate: float = Field(0.15, ge=0, le=1)
    """Size of the gradient step."""
    discount: float = Field(0.9, ge=0, le=1)
    """Discount per trigger."""
    temperature: float = Field(0.25, gt=0)
    """Temperature of the Boltzmann choice."""


class RuleSettings(Settings):
    """The rule system."""

    success: Literal["none", "value", "state"] = "state"
    """What makes a rule. value: a high temporal difference; state: a variable's state improves."""
    value_threshold: float = 0.2
    """Temporal difference above which a decision is a success, under `value`."""
    bonus: float = Field(1.0, ge=0, le=100)
    """Added to the Q-value of a behavior that a rule suggests."""
    limit: int = Field(100, ge=1, le=10_000)
    """Most rules; a new one then displaces the one unused for longest."""
    decay: float = Field(0.001, ge=0, le=1)
    """Share that each count loses at a trigger."""
    expand_above: float = 2.0
    """Gain over the match-all rule above which a rule may expand, bits."""
    shrink_below: float = 1.0
    """Gain over the match-all rule below which a rule shrinks or goes, bits."""
    unused_triggers: int = Field(5000, ge=1, le=10**12)
    """A rule whose condition is unmet for this many triggers goes."""
