"""An explorer to and from its file, which also holds its experience."""

from pathlib import Path

import numpy as np

from affordance_ros.checkpoint import StoredModel, packed_model
from affordance_ros.khepera.explorer import Explorer
from affordance_ros.khepera.settings import MODEL_FILE, ExplorerSettings
from khepera_driver.frames import Motion, frame_from, frame_names
from khepera_driver.odometry import Pose
from khepera_driver.robot_model import RobotModel
from khepera_driver.sim.scene import Scene
from khepera_driver.support.errors import UserError


def packed_explorer(explorer: Explorer, robot: RobotModel) -> bytes:
    """The content of its file."""
    learner = explorer.learner
    header = {"interactions": learner.count, "robot": robot.model_dump(mode="json")}
    history = np.array(explorer.history, np.float32).reshape(-1, 2)
    return packed_model(learner.ensemble, header, transitions=learner.transitions, history=history)


def ready_explorer(settings: ExplorerSettings, scene: Scene) -> Explorer:
    """With its code loaded, and with the model of its output folder, of its settings, or none."""
    _rehearse(Explorer(settings, scene), scene)
    explorer, own = Explorer(settings, scene), Path(settings.out or "").expanduser() / MODEL_FILE
    if source := own if settings.out and own.exists() else settings.explorer.model:
        _load(StoredModel(source), explorer, scene.robot)
    return explorer


def _load(model: StoredModel, explorer: Explorer, robot: RobotModel) -> None:
    made_for = model.header.robot.name if model.header.robot else "the four-jet vehicle"
    if made_for != robot.name:
        raise UserError(f"{model.path}: a model of {made_for}, not of {robot.name}; give another")
    learner = explorer.learner
    learner.count = model.header.interactions
    model.archive.restore({**learner.ensemble.arrays(), "transitions": learner.transitions})
    explorer.history = model.history().tolist()


def _rehearse(explorer: Explorer, scene: Scene) -> None:
    """Loading compiled code takes longer than a cycle may."""
    blank = frame_from(np.zeros(len(frame_names(len(scene.robot.sensors)))))
    pose = Pose(*scene.start_pose(None, seed=0))
    for step in range(2):
        frame = blank._replace(step=step, period=1.0, forward=explorer.body.step)
        explorer.step(frame, pose, Motion(0, 0, 0, 0, 0))
    explorer.learner.swap(wait=True)
    explorer.learner.thread.shutdown()
