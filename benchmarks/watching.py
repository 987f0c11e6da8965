"""What the monitor and the recorder cost the graph."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from benchmarks.graph import LAUNCH, RUN, report


@contextmanager
def viewer() -> Iterator[list[int]]:
    """A subscriber to what the monitor draws. It gives the size of each message that came."""
    import rclpy
    from rclpy.signals import SignalHandlerOptions

    from alec_ros.nodes.topics import MARKERS, TRAIL

    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    node, sizes, ended = rclpy.create_node("viewer"), [], Event()
    for name, kind, qos in (MARKERS, TRAIL):
        node.create_subscription(kind, name, lambda data: sizes.append(len(data)), qos, raw=True)

    def listen() -> None:
        while not ended.is_set():
            rclpy.spin_once(node, timeout_sec=0.1)

    thread = Thread(target=listen)
    thread.start()
    try:
        yield sizes
    finally:
        ended.set()
        thread.join()
        rclpy.shutdown()


def time_the_graph(name: str, command: list[str], bare: str, record: str, steps: str) -> None:
    """Compare a lockstep graph's rate with and without onlookers."""
    alone = report(f"{name}, no monitor or recorder", *command, bare, steps)
    report(f"{name}, a monitor that nobody watches", *command, steps)
    with viewer() as sizes:
        watched = report(f"{name}, watched and recorded", *command, record, steps)
    print(f"That leaves {watched / alone:.0%} of the rate, with {len(sizes)} drawings received.")


def main() -> None:
    """Time `alec run`, and `ros2 launch` if a workspace with alec_ros is sourced."""
    time_the_graph("alec run", RUN, "--no-monitor", "--record", "--steps=")
    if shutil.which("ros2"):
        time_the_graph("ros2 launch", LAUNCH, "monitor:=false", "record:=true", "steps:=")
