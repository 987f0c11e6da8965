"""A real ROS node in the test's process, and a colcon workspace for `ros2 launch`."""

import shutil
import subprocess
import sys
import time
from importlib.util import find_spec

import pytest

from support.builders import REPOSITORY


def needs(module):
    return pytest.mark.skipif(find_spec(module) is None, reason=f"{module} is not installed")


without_rviz = pytest.mark.skipif(bool(shutil.which("rviz2")), reason="rviz2 is installed")


class Probe:
    """Listens and speaks as another node of the user's would."""

    def __init__(self, domain):
        import rclpy
        from rclpy.executors import SingleThreadedExecutor

        self.context = rclpy.Context()
        self.context.init(args=[], domain_id=domain)
        self.node = rclpy.create_node("probe", context=self.context)
        self._executor = SingleThreadedExecutor(context=self.context)
        self._executor.add_node(self.node)

    def collect(self, topic, namespace=""):
        """A list that fills with the topic's messages while the probe spins."""
        messages = []
        name = f"{namespace}/{topic.name.lstrip('/')}"
        self.node.create_subscription(topic.type, name, messages.append, topic.qos)
        return messages

    def publisher(self, topic):
        publisher = self.node.create_publisher(topic.type, topic.name, topic.qos.depth)
        self.until(publisher.get_subscription_count)
        return publisher

    def until(self, condition, seconds=120, doing=lambda: None):
        """Spin until the condition holds, calling `doing` 50 times a second."""
        deadline, next_call = time.monotonic() + seconds, 0
        while not (result := condition()):
            assert time.monotonic() < deadline, "timed out"
            if time.monotonic() > next_call:
                next_call = time.monotonic() + 0.02
                doing()
            self._executor.spin_once(timeout_sec=0.005)
        return result

    def more(self, messages, count, doing=lambda: None):
        """The next `count` messages of a collected topic."""
        known = len(messages)
        self.until(lambda: len(messages) >= known + count, doing=doing)
        return messages[known : known + count]

    def call(self, service_type, name, **request):
        client = self.node.create_client(service_type, name)
        self.until(client.service_is_ready)
        # A reply is lost if the server has not yet found the client, so the call is repeated.
        calls = []

        def call_again():
            if not calls or time.monotonic() > calls[-1][0] + 1:
                calls.append((time.monotonic(), client.call_async(service_type.Request(**request))))

        self.until(lambda: calls and calls[-1][1].done(), doing=call_again)
        return calls[-1][1].result()


@pytest.fixture
def probe(domain):
    made = Probe(domain)
    yield made
    made.node.destroy_node()
    made.context.shutdown()


@pytest.fixture(scope="session")
def workspace(tmp_path_factory):
    """The package built by colcon, outside the source tree."""
    root = tmp_path_factory.mktemp("workspace")
    build = [sys.executable, "-m", "colcon", "build", "--paths", REPOSITORY]
    subprocess.run(build, cwd=root, check=True, capture_output=True)
    return root


@pytest.fixture
def launch(workspace, start):
    """Start `ros2 launch alec_ros` with the words of a command line."""
    script = f'. {workspace}/install/setup.sh && exec ros2 launch alec_ros "$@"'
    return lambda line: start("sh", "-c", script, "sh", *line.split())
