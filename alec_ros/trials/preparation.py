"""What precedes a trial, with ROS or without."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.resolution import resolve
from alec_ros.settings import RunSettings, TrialSettings
from alec_ros.trials.folder import RunFolder
from alec_ros.trials.resuming import CHANGEABLE, resumed_settings, steps_counted
from alec_ros.viewing import require_rviz, write_view
from khepera_driver.sim.scene import Scene, load_scene
from khepera_driver.support.errors import UserError
from khepera_driver.support.process import StopRequest

if TYPE_CHECKING:
    from alec_ros.learning.agents import Agents


def prepare(settings: TrialSettings) -> tuple[RunFolder, StopRequest]:
    """Check every input and compile, and only then make a folder with a valid agent in it."""
    RunFolder.check_free(settings.out)
    scene, agents = _rehearse(settings)
    if settings.checkpoint is not None:
        print(Checkpoint(settings.checkpoint).describe_for(settings), flush=True)

    stop = StopRequest(with_parent=settings.backend == "serial")
    folder = RunFolder.claim(settings.out, settings.controller)
    folder.begin(settings, scene)
    if isinstance(settings, RunSettings):
        write_view(folder.view, scene.world)
        agents.save(0, folder.agent(), step=0)
    return folder, stop


def prepare_graph(
    given: Mapping[str, Any], params_file: str | None, resume: str | None
) -> tuple[RunSettings, RunFolder, StopRequest]:
    """The settings and the folder of a graph's trial, whether new or resumed."""
    if resume is None:
        settings = resolve(RunSettings, given, params_file)
        folder, stop = prepare(settings)
        return settings.model_copy(update={"out": str(folder.path)}), folder, stop
    if params_file:
        raise UserError("resuming keeps the run's settings; leave out the parameter file")
    folder = RunFolder(resume)
    settings = resumed_settings(folder, given)
    _rehearse(settings)
    start = ",".join(f"{value:.3f}" for value in settings.start or ())
    print(f"Going on after step {steps_counted(folder):,}, with the start {start}.", flush=True)
    stop = StopRequest(with_parent=settings.backend == "serial")
    stored = folder.record().settings | settings.model_dump(
        mode="json", include=CHANGEABLE - {"start"}
    )
    folder.update(status="running", reason="", settings=stored)
    return settings, folder, stop


def _rehearse(settings: TrialSettings) -> tuple[Scene, "Agents"]:
    """Load all that a trial needs, and make its first decision."""
    scene = load_scene(settings.robot, settings.world, settings.calibration)
    x, y, _ = scene.start_pose(settings.start, settings.seed)
    if settings.backend == "serial" and not (settings.start or scene.world.start):
        raise UserError(
            f"the robot cannot tell where it stands; give start, such as {x:.2f},{y:.2f},0"
        )
    if isinstance(settings, RunSettings) and settings.rviz:
        require_rviz()
    from alec_ros.trials.engine import (
        Block,
    )  # torch is slow to import, and bad input need not wait.

    block = Block(settings, scene, [settings.seed])
    block.advance()
    if isinstance(settings, RunSettings) and settings.curiosity:
        from affordance_ros.khepera.storage import ready_explorer

        ready_explorer(settings, scene)
    return scene, block.agents
