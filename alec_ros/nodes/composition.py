"""The whole graph in one process, for `alec run`."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name

from alec_ros.graph import describe_graph, ros_arguments
from alec_ros.nodes.pause_key import PauseKeyNode
from alec_ros.nodes.trial import TrialNode
from alec_ros.settings import RunSettings
from alec_ros.trials.tally import Tally
from khepera_driver.nodes.spin import opened, ros, spin
from khepera_driver.support.process import StopRequest


def run_graph(
    settings: RunSettings,
    stop: StopRequest,
    show: Callable[[Tally], None],
    typed: Callable[[], bytes] | None = None,
) -> None:
    """Run the nodes until the trial ends. They still talk only over topics."""
    makers = [
        partial(resolve_name(kind.node_class), parameters)
        for kind, parameters in describe_graph(settings)
    ]
    if typed is not None:
        makers.insert(0, partial(PauseKeyNode, typed))
    with ros(settings.discovery, ros_arguments(settings.namespace)), opened(makers) as nodes:
        trial = next(node for node in nodes if isinstance(node, TrialNode))
        trial.logs_status = False
        spin(nodes, stop, partial(show, trial.tally))
