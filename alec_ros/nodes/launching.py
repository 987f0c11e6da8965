"""The whole graph as one process for each node, for `ros2 launch`.

`ros2` runs on the system's Python, which lacks this project's libraries. So this module imports
none of them, and asks the installed `launch_helper`, which runs on the right interpreter.
"""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ament_index_python.packages import get_package_prefix
from launch import Action, LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, EmitEvent, ExecuteProcess, OpaqueFunction
from launch.events import Shutdown
from launch.events.process import ProcessExited
from launch.logging import get_logger, launch_config
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

PACKAGE = "alec_ros"
UNSET = ""


def launch_description(*, trial: bool, **defaults: str) -> LaunchDescription:
    """The arguments and the nodes of a whole trial, or else of the robot alone."""

    def start(given: dict[str, str]) -> list[Action]:
        given = given if "resume" in given else defaults | given
        graph = _ask_for_graph("start", {"trial": trial, "given": given})
        # Nobody waits for rviz2, so closing it ends nothing.
        return _nodes(graph, _Supervisor(graph).on_exit) + _programs(graph, None)

    return _described("trial" if trial else "robot", start)


def replay_description() -> LaunchDescription:
    """The arguments and the processes of a replay."""

    def start(given: dict[str, str]) -> list[Action]:
        view = Path(launch_config.log_dir) / "replay.rviz"
        graph = _ask_for_graph("replay", {"given": given, "view": str(view)})

        def on_exit(event: ProcessExited, context: LaunchContext) -> list[EmitEvent]:
            if context.is_shutdown:
                return []
            if event.returncode:
                raise RuntimeError(f"{event.process_name} failed; see its message")
            if event.cmd[0] == "ros2" and len(graph["programs"]) > 1:
                _log(["The bag has ended. Close rviz2 to leave."])
                return []
            return [EmitEvent(event=Shutdown(reason="the replay ended"))]

        return _nodes(graph, on_exit) + _programs(graph, on_exit)

    return _described("replay", start)


def _described(kind: str, start: Callable[[dict[str, str]], list[Action]]) -> LaunchDescription:
    arguments: dict[str, str] = json.loads(_ask_helper("arguments", {"of": kind})[-1])
    declared = [
        DeclareLaunchArgument(name, default_value=UNSET, description=description)
        for name, description in arguments.items()
    ]
    starter = OpaqueFunction(function=lambda context: start(_given(context, list(arguments))))
    return LaunchDescription([*declared, starter])


def _given(context: LaunchContext, names: list[str]) -> dict[str, str]:
    given = {name: context.launch_configurations[name] for name in names}
    # launch takes any name:=value in silence, so a misspelled one is sent along to be refused.
    typed = dict(word.split(":=", 1) for word in context.argv if ":=" in word)
    given |= {name: value for name, value in typed.items() if name not in given}
    return {name: value for name, value in given.items() if value != UNSET}


def _ask_for_graph(command: str, request: dict[str, Any]) -> dict[str, Any]:
    *notes, answer = _ask_helper(command, request)
    _log(notes)
    return json.loads(answer)


def _nodes(graph: dict[str, Any], on_exit: Callable) -> list[Action]:
    return [
        Node(
            package=PACKAGE,
            executable=node["executable"],
            name=node["name"],
            namespace=graph["namespace"],
            parameters=[{key: _typed(value) for key, value in node["parameters"].items()}],
            remappings=[tuple(pair) for pair in graph["remappings"]],
            arguments=["--discovery", graph["discovery"]],
            output="screen",
            on_exit=on_exit,
        )
        for node in graph["nodes"]
    ]


def _programs(graph: dict[str, Any], on_exit: Callable | None) -> list[Action]:
    environment = {"ROS_AUTOMATIC_DISCOVERY_RANGE": graph["discovery"].upper()}
    return [
        ExecuteProcess(cmd=command, additional_env=environment, output="screen", on_exit=on_exit)
        for command in graph["programs"]
    ]


def _typed(value: Any) -> Any:
    """launch would read a text such as `007` or `1e3` as a number."""
    return ParameterValue(value, value_type=str) if isinstance(value, str) else value


class _Supervisor:
    """Ends the graph when any node ends, and concludes the trial after the last one."""

    def __init__(self, graph: dict[str, Any]) -> None:
        self._graph, self._running = graph, len(graph["nodes"])
        self._first_exit: dict[str, Any] | None = None

    def on_exit(self, event: ProcessExited, context: LaunchContext) -> list[EmitEvent]:
        self._running -= 1
        unasked = self._first_exit is None and not context.is_shutdown
        if unasked:
            self._first_exit = {"node": event.action.node_name, "code": event.returncode}
        if "out" not in self._graph:
            if unasked and event.returncode:
                raise RuntimeError("the robot's node failed; see its message")
        elif self._running == 0:
            _log(_ask_helper("conclude", {"out": self._graph["out"], "exit": self._first_exit}))
        return [EmitEvent(event=Shutdown(reason="a node ended"))] if unasked else []


def _ask_helper(command: str, request: dict[str, Any]) -> list[str]:
    """The lines that the helper prints. Its error becomes the launch's."""
    helper = Path(get_package_prefix(PACKAGE)) / "lib" / PACKAGE / "launch_helper"
    answer = subprocess.run(
        [helper, command, json.dumps(request)], capture_output=True, text=True, check=False
    )
    if answer.returncode:
        _log(answer.stdout.splitlines())
        raise RuntimeError(answer.stderr.strip().removeprefix("error: ") or "interrupted")
    return answer.stdout.splitlines()


def _log(lines: list[str]) -> None:
    for line in lines:
        get_logger(PACKAGE).info(line)
