"""What the launch files ask of this project's own Python. The last line of an answer is JSON."""

import json
import sys
from typing import Any

from khepera_driver.support.process import StopRequest, run_program


def main() -> int:
    """Answer `arguments`, `start` or `conclude`."""
    command = {"arguments": _arguments, "start": _start, "conclude": _conclude}[sys.argv[1]]
    return run_program(lambda: command(json.loads(sys.argv[2])))


def _arguments(request: dict[str, Any]) -> int:
    from alec_ros.cli.options import PARAMS_FILE_HELP, describe
    from alec_ros.settings import RobotGraphSettings, RunSettings
    from khepera_driver.support.settings import declarations

    model = RunSettings if request["trial"] else RobotGraphSettings
    described = {name: describe(field) for name, field in declarations(model)}
    print(json.dumps(described | {"params_file": PARAMS_FILE_HELP}))
    return 0


def _start(request: dict[str, Any]) -> int:
    from alec_ros.graph import REMAPPINGS, describe_graph
    from alec_ros.resolution import resolve, resolve_robot
    from alec_ros.settings import RobotGraphSettings, RunSettings
    from alec_ros.trials.preparation import prepare

    given = request["given"]
    params_file = given.pop("params_file", None)
    settings: RobotGraphSettings
    if request["trial"]:
        trial = resolve(RunSettings, given, params_file)
        settings = trial.model_copy(update={"out": str(prepare(trial)[0].path)})
    else:
        settings = resolve_robot(given, params_file)
    nodes = [
        {"name": kind.name, "executable": kind.executable, "parameters": parameters}
        for kind, parameters in describe_graph(settings)
    ]
    place = settings.model_dump(include={"out", "namespace", "discovery"})
    print(json.dumps(place | {"remappings": REMAPPINGS, "nodes": nodes}))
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
