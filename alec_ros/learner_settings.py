"""The settings of the networks and rules. docs/methods.md says which values are the paper's."""

from typing import Literal

from pydantic import Field, field_validator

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
    drive_reward: float = Field(0.0, ge=0, le=1000)
    """Reward for a fall in drive, the weighted sum of (1 - level) squared, between triggers."""
    memory: int = Field(0, ge=0, le=100_000)
    """Triggers kept for replay. With 0, as in the paper, each is learned from once."""
    batches: int = Field(4, ge=1, le=1000)
    """With memory: batches of 32 that are replayed at each trigger."""
    trace_decay: float = Field(0.4, ge=0, le=1)
    """With memory: the lambda of Q(lambda)."""
    action_gap: float = Field(0.7, ge=0, lt=1)
    """With memory: a choice's target loses this share of its distance from the best value."""
    initial_value: float = Field(3.0, ge=-1000, le=1000)
    """With memory: about what every Q-value starts at."""
    rate_decay: float = Field(0.01, ge=0, le=1)
    """With memory: the rate is divided by 1 plus this for each trigger in it."""
    weight_decay: float = Field(0.05, ge=0, le=1)
    """With memory: share of each weight that a step takes away, per unit of rate."""

    @field_validator("memory")
    @classmethod
    def _holds_a_step(cls, size: int) -> int:
        if size == 1:
            raise ValueError("a step of learning takes two triggers; give 0, or 2 or more")
        return size


class RuleSettings(Settings):
    """The rule system."""

    success: Literal["none", "value", "state", "greedy"] = "state"
    """What makes a rule. value: a high temporal difference; state: a variable's state improves;
    greedy: it names the networks' best behavior at the triggers in learning.memory."""
    value_threshold: float = 0.2
    """Temporal difference above which a decision is a success, under `value`."""
    bonus: float = Field(1.0, ge=0, le=100)
    """Added to the Q-value of a behavior that a rule suggests."""
    exploration: float = Field(14.0, ge=0, le=100)
    """Under `greedy`: bonus of a behavior untried where a rule holds. It falls with tries."""
    limit: int = Field(100, ge=1, le=10_000)
    """Most rules. Except under `greedy`, a new one then displaces the one unused for longest."""
    decay: float = Field(0.001, ge=0, le=1)
    """Share that each count loses at a trigger."""
    expand_above: float = 2.0
    """Gain over the match-all rule above which a rule may expand, bits."""
    shrink_below: float = 1.0
    """Gain over the match-all rule below which a rule shrinks or goes, bits."""
    unused_triggers: int = Field(5000, ge=1, le=10**12)
    """A rule whose condition is unmet for this many triggers goes."""
