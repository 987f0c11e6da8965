"""Running nodes: one in its own process, or several composed in one."""

import argparse
import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from khepera_driver.support.errors import UserError, describe
from khepera_driver.support.process import StopRequest, run_program

if TYPE_CHECKING:
    from khepera_driver.nodes.base import SettingsNode


@contextmanager
def ros(discovery: str, arguments: Sequence[str]) -> Iterator[None]:
    """ROS, with its signal handlers off: ours let nodes stop and save before it shuts down."""
    os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = discovery.upper()
    import rclpy
    from rclpy.signals import SignalHandlerOptions

    try:
        rclpy.init(args=list(arguments), signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise UserError(f"ROS did not start: {error}".splitlines()[0]) from None
    try:
        yield
    finally:
        rclpy.try_shutdown()


@contextmanager
def opened(makers: Sequence[Callable[[], "SettingsNode"]]) -> Iterator[list["SettingsNode"]]:
    """Nodes that are all closed, last first, whatever happens."""
    with ExitStack() as stack:
        nodes = []
        for make in makers:
            nodes.append(make())
            stack.push(partial(_close, nodes[-1]))
        yield nodes


def _close(node: "SettingsNode", kind: object, error: BaseException | None, trace: object) -> None:
    node.close(describe(error) if error else "")


def spin(
    nodes: Sequence["SettingsNode"], stop: StopRequest, between: Callable[[], None] = lambda: None
) -> None:
    """Serve the nodes until one is done or a stop is requested."""
    from rclpy.experimental import EventsExecutor

    gc.freeze()  # Searching all that the libraries made at import would hold up a command.
    executor = EventsExecutor()
    for node in nodes:
        executor.add_node(node)
    try:
        # This executor's own spin() sees neither signals nor a callback's exception.
        while not stop and not any(node.done for node in nodes):
            executor.spin_once(timeout_sec=0.1)
            between()
    finally:
        executor.shutdown()


def node_program(node_class: str) -> Callable[[], int]:
    """The entry point that runs one node, given as `module:Class`."""

    def main() -> int:
        parser = argparse.ArgumentParser(epilog="Parameters follow --ros-args.")
        parser.add_argument("--discovery", choices=("localhost", "subnet"), default="localhost")
        options, _ = parser.parse_known_args()
        with ros(options.discovery, sys.argv):
            make = resolve_name(node_class)
            stop = StopRequest(with_parent=True)
            with opened([make]) as nodes:
                spin(nodes, stop)
        return 0

    return lambda: run_program(main)


simulator_main = node_program("khepera_driver.nodes.simulator:SimulatorNode")
driver_main = node_program("khepera_driver.nodes.driver:DriverNode")
localizer_main = node_program("khepera_driver.nodes.localizer:LocalizerNode")
