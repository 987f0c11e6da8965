"""Which nodes make a trial, with which parameters. `alec run` and the launch file both read it."""

from typing import Any, NamedTuple

from affordance_ros.khepera.settings import ExplorerSettings
from alec_ros.settings import (
    GoalSystemSettings,
    MonitorSettings,
    RecorderSettings,
    RobotGraphSettings,
    RunSettings,
    SelectorSettings,
    TrialNodeSettings,
)
from khepera_driver.settings import DriverSettings, LocalizerNodeSettings, SimulatorSettings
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
MONITOR = NodeKind("monitor", "monitor_node", "alec_ros.nodes.monitor:MonitorNode", MonitorSettings)
REPLAY = MONITOR._replace(executable="replay_node", node_class="alec_ros.nodes.replay:ReplayNode")
RECORDER = NodeKind(
    "recorder", "recorder_node", "alec_ros.nodes.recorder:RecorderNode", RecorderSettings
)
EXPLORER = NodeKind(
    "affordance_explorer",
    "explorer_node",
    "affordance_ros.nodes.explorer:ExplorerNode",
    ExplorerSettings,
)
LOCALIZER = NodeKind(
    "localizer",
    "localizer_node",
    "khepera_driver.nodes.localizer:LocalizerNode",
    LocalizerNodeSettings,
)
SIMULATOR = NodeKind(
    "khepera", "simulator_node", "khepera_driver.nodes.simulator:SimulatorNode", SimulatorSettings
)
DRIVER = NodeKind(
    "khepera", "driver_node", "khepera_driver.nodes.driver:DriverNode", DriverSettings
)
NODE_KINDS = (
    TRIAL,
    RECORDER,
    MONITOR,
    SELECTOR,
    GOAL_SYSTEM,
    EXPLORER,
    LOCALIZER,
    SIMULATOR,
    DRIVER,
)


def ros_arguments(namespace: str) -> list[str]:
    """The command-line words that put a process into a graph's namespace."""
    remappings = [("__ns", "/" + namespace.strip("/")), *REMAPPINGS]
    return ["--ros-args", *(word for old, new in remappings for word in ("-r", f"{old}:={new}"))]


def describe_graph(settings: RobotGraphSettings) -> list[tuple[NodeKind, dict[str, Any]]]:
    """Each node with its parameters. The robot is last: it opens last, and closes first."""
    values, kinds = to_flat(settings), [DRIVER if settings.backend == "serial" else SIMULATOR]
    if isinstance(settings, RunSettings):
        watchers = [TRIAL, *[RECORDER] * settings.record, *[EXPLORER] * settings.curiosity]
        values |= {"lockstep": True, "watchers": ",".join(kind.name for kind in watchers)}
        kinds = [*watchers, *[MONITOR] * settings.monitor, SELECTOR, GOAL_SYSTEM, LOCALIZER, *kinds]
    return [
        (kind, {key: values[key] for key, _ in declarations(kind.model) if key in values})
        for kind in kinds
    ]
