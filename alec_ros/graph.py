"""Which nodes make a trial, with which parameters. `alec run` and the launch file both read it."""

from typing import Any, NamedTuple

from alec_ros.settings import (
    GoalSystemSettings,
    RunSettings,
    SelectorSettings,
    TrialNodeSettings,
)
from khepera_driver.settings import LocalizerSettings, SimulatorSettings
from khepera_driver.support.settings import Settings, declarations, to_flat

# Under a namespace these move into it, so that two robots share no clock and no tf tree.
REMAPPINGS = [(f"/{topic}", topic) for topic in ("clock", "tf", "tf_static", "diagnostics")]


class NodeKind(NamedTuple):
    """A node's name, its executable, its class as `module:Class`, and its parameters."""

    name: str
    executable: str
    node_class: str
    model: type[Settings]


TRIAL = NodeKind("trial", "trial_node", "alec_ros.nodes.trial:TrialNode", TrialNodeSettings)
SELECTOR = NodeKind(
    "behavior_selector",
    "behavior_selector_node",
    "alec_ros.nodes.behavior_selector:BehaviorSelectorNode",
    SelectorSettings,
)
GOAL_SYSTEM = NodeKind(
    "goal_system",
    "goal_system_node",
    "alec_ros.nodes.goal_system:GoalSystemNode",
    GoalSystemSettings,
)
LOCALIZER = NodeKind(
    "localizer", "localizer_node", "khepera_driver.nodes.localizer:LocalizerNode", LocalizerSettings
)
SIMULATOR = NodeKind(
    "khepera", "simulator_node", "khepera_driver.nodes.simulator:SimulatorNode", SimulatorSettings
)
NODE_KINDS = (TRIAL, SELECTOR, GOAL_SYSTEM, LOCALIZER, SIMULATOR)


def describe_graph(settings: RunSettings) -> list[tuple[NodeKind, dict[str, Any]]]:
    """Each node with its parameters. The robot is last: it opens last, and closes first."""
    values = to_flat(settings) | {"lockstep": True, "watchers": TRIAL.name}
    return [
        (kind, {key: values[key] for key, _ in declarations(kind.model) if key in values})
        for kind in NODE_KINDS
    ]
