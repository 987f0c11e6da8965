"""One ALEC decision: learn from the last choice, then make the next."""

import math
from collections.abc import Sequence

import numpy as np

from alec_ros.learning.decisions import NO_BEHAVIOR, Decisions, new_decisions
from alec_ros.learning.networks import QNetworks
from alec_ros.learning.rule_learning import learn_rules
from alec_ros.learning.rules import FREE, Rules, find_cell, new_rules, rules_of, suggest_behaviors
from alec_ros.settings import SelectorSettings
from khepera_driver.support.compiled import allocating_kernel, kernel, settings_record
from khepera_driver.support.noise import stream, uniform


class Selector:
    """A batch of independent agents, one for each seed. A node has a batch of one."""

    def __init__(self, settings: SelectorSettings, seeds: Sequence[int]) -> None:
        self._settings = settings
        self._rule_settings = settings_record(settings.rules)
        self._keys = np.array([stream(seed, "choice") for seed in seeds])
        inputs, behaviors = len(settings.layout.inputs), len(settings.layout.behaviors)
        self._one_hot = np.eye(behaviors)
        self.networks = QNetworks(settings.learning, inputs, behaviors, seeds)
        self.rules = new_rules(settings.rules, inputs, behaviors, len(seeds))
        self.latest = new_decisions(len(seeds), settings.layout)
        """Each agent's latest decision."""

    def decide(
        self,
        due: np.ndarray,
        step: np.ndarray,
        inputs: np.ndarray,
        reward: np.ndarray,
        improved: np.ndarray,
    ) -> None:
        """Learn and choose for the agents that are `due`. Each argument has a row per agent."""
        settings, latest = self._settings, self.latest
        if settings.learn:
            self._learn(due & (latest.behavior != NO_BEHAVIOR), inputs, reward, improved)
        latest.note(due, step, inputs, reward)
        if settings.learning.networks:
            np.copyto(latest.values, self.networks.values(inputs), where=due[:, None])
        bonus = 0.0 if settings.rules.success == "none" else settings.rules.bonus
        _choose(self.rules, latest, due, self._keys, bonus, settings.learning.temperature)

    def _learn(
        self, learning: np.ndarray, inputs: np.ndarray, reward: np.ndarray, improved: np.ndarray
    ) -> None:
        settings, latest = self._settings, self.latest
        error = reward  # The temporal difference when every Q is 0.
        if settings.learning.networks:
            taken = self._one_hot[latest.behavior] * learning[:, None]
            error = self.networks.learn(latest.inputs, taken, reward, inputs)
        if settings.rules.success != "none":
            by_value = settings.rules.success == "value"
            success = error > settings.rules.value_threshold if by_value else improved
            _learn_rules(self.rules, self._rule_settings, latest, learning, success)

    def knowledge(self, agent: int) -> dict[str, np.ndarray]:
        """Live views of all that one agent has learned."""
        groups = {"networks": self.networks.weights, "rules": self.rules._asdict()}
        return {
            f"{group}.{name}": array[agent]
            for group, arrays in groups.items()
            for name, array in arrays.items()
        }


@allocating_kernel
def _learn_rules(
    batch: Rules, settings: np.ndarray, latest: Decisions, due: np.ndarray, success: np.ndarray
) -> None:
    cell = np.empty(latest.inputs.shape[1], np.int8)
    for agent in np.flatnonzero(due):
        find_cell(latest.inputs[agent], cell)
        behavior = latest.behavior[agent]
        learn_rules(rules_of(batch, int(agent)), settings[0], cell, behavior, success[agent])


@allocating_kernel
def _choose(
    batch: Rules,
    latest: Decisions,
    due: np.ndarray,
    keys: np.ndarray,
    bonus: float,
    temperature: float,
) -> None:
    cell = np.empty(latest.inputs.shape[1], np.int8)
    suggesting = np.empty(latest.values.shape[1], np.int64)
    scores = np.empty(len(suggesting))
    for agent in np.flatnonzero(due):
        find_cell(latest.inputs[agent], cell)
        suggest_behaviors(rules_of(batch, int(agent)), cell, suggesting)
        for behavior in range(len(scores)):
            latest.bonuses[agent, behavior] = 0.0 if suggesting[behavior] == FREE else bonus
            scores[behavior] = latest.values[agent, behavior] + latest.bonuses[agent, behavior]
        chosen = boltzmann(scores, temperature, uniform(keys[agent], latest.step[agent]))
        latest.behavior[agent] = chosen
        latest.rule[agent] = suggesting[chosen] if bonus else FREE


@kernel
def boltzmann(scores: np.ndarray, temperature: float, draw: float) -> int:
    """The choice that an even draw from [0, 1) means, with odds exp(score / temperature)."""
    best, total = -math.inf, 0.0
    for score in scores:
        best = max(best, score)
    for score in scores:
        total += math.exp((score - best) / temperature)
    left = draw * total
    for choice in range(len(scores) - 1):
        left -= math.exp((scores[choice] - best) / temperature)
        if left < 0:
            return choice
    return len(scores) - 1
