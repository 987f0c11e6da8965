"""What the launch files ask of this project's own Python. The last line of an answer is JSON."""

import json
import sys
from pathlib import Path
from typing import Any

from khepera_driver.support.process import StopRequest, run_program


def main() -> int:
    """Answer `arguments`, `start`, `replay` or `conclude`."""
    commands = {"arguments": _arguments, "start": _start, "replay": _replay, "conclude": _conclude}
    return run_program(lambda: commands[sys.argv[1]](json.loads(sys.argv[2])))


def _arguments(request: dict[str, Any]) -> int:
    from alec_ros.cli.options import PARAMS_FILE_HELP, RESUME_HELP, describe
    from alec_ros.settings import ReplaySettings, RobotGraphSettings, RunSettings
    from khepera_driver.support.settings import Settings, declarations

    models: dict[str, type[Settings]]
    models = {"trial": RunSettings, "robot": RobotGraphSettings, "replay": ReplaySettings}
    described = {name: describe(field) for name, field in declarations(models[request["of"]])}
    if request["of"] != "replay":
        described["params_file"] = PARAMS_FILE_HELP
    if request["of"] == "trial":
        described["resume"] = RESUME_HELP
    print(json.dumps(described))
    return 0


def _start(request: dict[str, Any]) -> int:
    from alec_ros.graph import describe_graph
    from alec_ros.resolution import resolve_robot
    from alec_ros.settings import RobotGraphSettings
    from alec_ros.trials.preparation import prepare_graph
    from alec_ros.viewing import trial_rviz

    given = request["given"]
    params_file = given.pop("params_file", None)
    settings: RobotGraphSettings
    programs = []
    if request["trial"]:
        resume = given.pop("resume", None)
        settings, folder, _ = prepare_graph(given, params_file, resume)
        programs = [trial_rviz(folder.view, settings)] * settings.rviz
    else:
        settings = resolve_robot(given, params_file)
    place = settings.model_dump(include={"out", "namespace", "discovery"})
    return _print_graph(place, describe_graph(settings), programs)


def _replay(request: dict[str, Any]) -> int:
    from alec_ros.bags.replay import plan_replay
    from alec_ros.graph import REPLAY
    from alec_ros.settings import ReplaySettings
    from khepera_driver.support.settings import from_flat

    settings = from_flat(ReplaySettings, request["given"], "arguments")
    namespace, programs = plan_replay(settings, Path(request["view"]))
    print(f"Replaying {settings.bag} under /{namespace}.")
    place = {"namespace": namespace, "discovery": settings.discovery}
    return _print_graph(place, [(REPLAY, {"monitor_rate": settings.monitor_rate})], programs)


def _print_graph(place: dict[str, Any], graph: list[Any], programs: list[list[str]]) -> int:
    from alec_ros.graph import REMAPPINGS

    nodes = [
        {"name": kind.name, "executable": kind.executable, "parameters": parameters}
        for kind, parameters in graph
    ]
    print(json.dumps(place | {"remappings": REMAPPINGS, "nodes": nodes, "programs": programs}))
    return 0


def _conclude(request: dict[str, Any]) -> int:
    StopRequest()  # A second Ctrl-C must not cost the summary.
    from alec_ros.report.conclusion import conclude
    from alec_ros.trials.folder import RunFolder

    folder, first = RunFolder(request["out"]), request["exit"]
    if first is not None and folder.record().status in ("running", "interrupted"):
        name = first["node"].rpartition("/")[2]
        reason = f"node {name} ended early, with exit code {first['code']}; see its messages"
        folder.update(status="failed", reason=reason)
    conclude(folder)
    return 0
