"""One ALEC decision: learn from the last choice, then make the next."""

import math
from collections.abc import Sequence

import numpy as np

from alec_ros.extensions import load_variables
from alec_ros.goals.homeostasis import VARIABLES
from alec_ros.learning.decisions import NO_BEHAVIOR, Decisions, new_decisions
from alec_ros.learning.networks import QNetworks
from alec_ros.learning.replay import ReplayNetworks
from alec_ros.learning.rule_learning import learn_rules
from alec_ros.learning.rule_tree import learn_greedy_rules
from alec_ros.learning.rules import FREE, Rules, find_cell, new_rules, rules_of, suggest_behaviors
from alec_ros.settings import SelectorSettings
from khepera_driver.support.compiled import allocating_kernel, kernel, settings_record
from khepera_driver.support.errors import UserError
from khepera_driver.support.noise import stream, uniform


class Selector:
    """A batch of independent agents, one for each seed. A node has a batch of one."""

    def __init__(self, settings: SelectorSettings, seeds: Sequence[int]) -> None:
        learning, rules = settings.learning, settings.rules
        self._greedy_rules = rules.success == "greedy"
        if self._greedy_rules and not (learning.memory and learning.networks):
            raise UserError(
                "rules.success greedy needs learning.networks and a learning.memory;"
                " give both, or another rules.success"
            )
        self._settings = settings
        self._rule_settings = settings_record(
            rules,
            bonus=0.0 if rules.success == "none" else rules.bonus,
            exploration=rules.exploration if self._greedy_rules and settings.learn else 0.0,
        )
        self._keys = np.array([stream(seed, "choice") for seed in seeds])
        inputs, behaviors = len(settings.layout.inputs), len(settings.layout.behaviors)
        self._one_hot = np.eye(behaviors)
        self._drive_rewards = learning.drive_reward * _level_weights(settings)
        learner = ReplayNetworks if learning.memory else QNetworks
        self.networks = learner(learning, inputs, behaviors, seeds)
        self.rules = new_rules(rules, inputs, behaviors, len(seeds))
        self._tries = np.zeros((len(seeds), rules.limit, behaviors), int)
        """Under greedy rules, how often each behavior was chosen where each rule holds."""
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
        temperature = settings.learning.temperature
        _choose(self.rules, self._tries, self._rule_settings, latest, due, self._keys, temperature)

    def _learn(
        self, learning: np.ndarray, inputs: np.ndarray, reward: np.ndarray, improved: np.ndarray
    ) -> None:
        settings, latest, networks = self._settings, self.latest, self.networks
        if settings.learning.drive_reward:
            relief = (1 - latest.inputs) ** 2 - (1 - inputs) ** 2
            reward = reward + (relief * self._drive_rewards).sum(axis=1)
        error = reward  # The temporal difference when every Q is 0.
        if settings.learning.networks:
            taken = self._one_hot[latest.behavior] * learning[:, None]
            error = networks.learn(latest.inputs, taken, reward, inputs)
        if self._greedy_rules and isinstance(networks, ReplayNetworks):
            learn_greedy_rules(self.rules, self._tries, networks.memory, learning)
        elif settings.rules.success != "none":
            by_value = settings.rules.success == "value"
            success = error > settings.rules.value_threshold if by_value else improved
            _learn_rules(self.rules, self._rule_settings, latest, learning, success)

    def arrays(self) -> dict[str, np.ndarray]:
        """Live views of all that the agents have learned."""
        rules = self.rules._asdict() | ({"tries": self._tries} if self._greedy_rules else {})
        return self.networks.arrays() | {f"rules.{name}": array for name, array in rules.items()}


def _level_weights(settings: SelectorSettings) -> np.ndarray:
    """Each input's weight in well-being; 0 for a percept."""
    weights = {each.name: getattr(settings.goals, f"{each.name}_weight") for each in VARIABLES}
    if settings.learning.drive_reward:
        weights |= {each.name: each.weight for each in load_variables(settings)}
    return np.array([weights.get(name, 0.0) for name in settings.layout.inputs])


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
    tries: np.ndarray,
    settings: np.ndarray,
    latest: Decisions,
    due: np.ndarray,
    keys: np.ndarray,
    temperature: float,
) -> None:
    cell = np.empty(latest.inputs.shape[1], np.int8)
    suggesting = np.empty(latest.values.shape[1], np.int64)
    scores = np.empty(len(suggesting))
    bonus, exploration = settings[0].bonus, settings[0].exploration
    for agent in np.flatnonzero(due):
        find_cell(latest.inputs[agent], cell)
        suggest_behaviors(rules_of(batch, int(agent)), cell, suggesting)
        holding = suggesting.max()  # Of greedy rules, only one holds.
        for behavior in range(len(scores)):
            extra = 0.0 if suggesting[behavior] == FREE else bonus
            if holding != FREE:
                extra += exploration / math.sqrt(1 + tries[agent, holding, behavior])
            latest.bonuses[agent, behavior] = extra
            scores[behavior] = latest.values[agent, behavior] + extra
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
