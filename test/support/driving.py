"""The serial driver with an emulated robot that is kept spinning, and ways to end that."""

import os
import signal

import psutil

from khepera_driver.nodes import topics
from khepera_driver.nodes.messages import twist
from support.emulation import node


class Spinning:
    """A person holds a key down all the while."""

    def __init__(self, start, probe, robot, model="khepera2", wrapper=(), **parameters):
        self.robot, self._probe = robot, probe
        self.driver = start(*wrapper, *node("driver", robot=model, port=robot.port, **parameters))
        self._person = probe.publisher(topics.CMD_VEL)
        self.until(robot.is_moving)

    def until(self, condition, forward=0.0, turn=1.0):
        return self._probe.until(
            condition, doing=lambda: self._person.publish(twist(forward, turn))
        )

    def signal_group(self, number):
        os.killpg(self.driver.pid, number)

    def kill_guardian(self):
        (guardian,) = psutil.Process(self.driver.pid).children()
        guardian.send_signal(signal.SIGKILL)


def start_agent(start, robot, model="khepera2", place="[0.6,0.6,0.0]"):
    """The four nodes that let ALEC drive an emulated robot in `arena`, by name."""
    scene = {"robot": model, "world": "arena", "task": "sensed", "start": place}
    return {
        "driver": start(*node("driver", robot=model, port=robot.port)),
        "localizer": start(*node("localizer", **scene)),
        "goal_system": start(*node("goal_system", **scene)),
        "selector": start(*node("selector", out="agent", **scene)),
    }
