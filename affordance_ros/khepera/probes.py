"""A fixed set of imagined encounters with the map's walls, by which uncertainty is gauged."""

import numpy as np
import shapely

from affordance_ros.ensemble import Ensemble
from affordance_ros.khepera.body import KheperaBody, ideal_motion
from affordance_ros.khepera.pilot import PLANNING
from affordance_ros.randomness import generator
from affordance_ros.uncertainty import disagreement
from khepera_driver.sim.scene import Scene

COUNT = 256


class Probes:
    """Each is a pose within a step of a wall, and an action that has gone on for a while."""

    def __init__(self, body: KheperaBody, scene: Scene, seed: int) -> None:
        random = generator(seed, "probes")
        rim = scene.roaming_area.buffer(-body.step / 2).boundary
        places = shapely.line_interpolate_point(rim, random.random(COUNT), normalized=True)
        headings = random.uniform(-np.pi, np.pi, COUNT)
        self.poses = np.array([*shapely.get_coordinates(places).T, headings], np.float32)
        self._body, self._actions = body, random.uniform(-1, 1, (2, COUNT)).astype(np.float32)
        self._views = np.empty((body.shape.view, COUNT), np.float32)
        body.look(self.poses, self._views)

    def uncertainties(self, ensemble: Ensemble) -> np.ndarray:
        """JSD at each."""
        actions = self._actions.copy()
        self._body.restrain(self.poses, self._views, actions)
        inputs = np.concatenate([self._views, ideal_motion(actions), actions, actions])
        return disagreement("jsd", *ensemble.predict(inputs), PLANNING.tolerance)
