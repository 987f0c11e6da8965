"""What precedes a trial, with ROS or without."""

from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.settings import RunSettings, TrialSettings
from alec_ros.trials.folder import RunFolder
from alec_ros.viewing import require_rviz, write_view
from khepera_driver.sim.scene import load_scene
from khepera_driver.support.errors import UserError
from khepera_driver.support.process import StopRequest


def prepare(settings: TrialSettings) -> tuple[RunFolder, StopRequest]:
    """Check every input and compile, and only then make a folder with a valid agent in it."""
    scene = load_scene(settings.robot, settings.world, settings.calibration)
    x, y, _ = scene.start_pose(settings.start, settings.seed)
    physical = settings.backend == "serial"
    if physical and not (settings.start or scene.world.start):
        raise UserError(
            f"the robot cannot tell where it stands; give start, such as {x:.2f},{y:.2f},0"
        )
    if isinstance(settings, RunSettings) and settings.rviz:
        require_rviz()
    RunFolder.check_free(settings.out)
    from alec_ros.trials.engine import (
        Block,
    )  # torch is slow to import, and bad input need not wait.

    block = Block(settings, scene, [settings.seed])
    block.advance()
    if settings.checkpoint is not None:
        print(Checkpoint(settings.checkpoint).describe_for(settings), flush=True)

    stop = StopRequest(with_parent=physical)
    folder = RunFolder.claim(settings.out, settings.controller)
    folder.begin(settings, scene)
    if isinstance(settings, RunSettings):
        write_view(folder.view, scene.world)
        block.agents.save(0, folder.agent(), step=0)
    return folder, stop
