"""The `behavior_selector` node: it decides at triggers, and answers each frame with a command."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from geometry_msgs.msg import TwistStamped
from sensor_msgs.msg import JointState

from affordance_ros.nodes.topics import EXPLORER_CMD_VEL
from alec_ros.behaviors import MEMORY_SIZE
from alec_ros.extensions import load_behaviors
from alec_ros.goals.feelings import Feelings, feelings_from
from alec_ros.goals.perception import hide_light, new_perception, perceive
from alec_ros.goals.system import LIGHT
from alec_ros.layout import EXPLORE
from alec_ros.learning.agents import Agents
from alec_ros.learning.decisions import NO_BEHAVIOR
from alec_ros.learning.rules import list_rules, rule_values, rules_of
from alec_ros.motors import velocity
from alec_ros.nodes.topics import DECISION, HOMEOSTASIS, RULES
from alec_ros.settings import SelectorSettings
from alec_ros.trials.folder import RunFolder
from khepera_driver.calibration import load_calibrated
from khepera_driver.frames import frame_from, frame_names
from khepera_driver.nodes.base import SettingsNode
from khepera_driver.nodes.join import Join
from khepera_driver.nodes.late_join import LateJoin
from khepera_driver.nodes.messages import NamedVector, header, set_time
from khepera_driver.nodes.topics import CMD_VEL_AGENT, FRAME
from khepera_driver.support.errors import UserError


class BehaviorSelectorNode(SettingsNode):
    """It speaks only in answer to a frame, so it commands nothing once frames stop."""

    def __init__(self, overrides: Mapping[str, Any] | None = None) -> None:
        super().__init__("behavior_selector", overrides)
        settings = self.declare_settings(SelectorSettings)
        if settings.out is None:
            raise UserError(
                "behavior_selector has nowhere to save its agent; set the parameter out"
            )
        robot = load_calibrated(settings.robot, settings.calibration)
        self._checkpoint, self._scale = RunFolder(settings.out).agent(), robot.scale
        self._agents = Agents(settings, [settings.seed])
        self._perception = new_perception(robot, adaptive=settings.task == "sensed")
        self._memory = np.zeros(MEMORY_SIZE)
        self._behaviors, self._behavior = load_behaviors(settings), NO_BEHAVIOR
        self._step, self._resumed = -1, settings.checkpoint == str(self._checkpoint)
        self._rules_stamp: int | None = None
        """Of the latest decision, until the rules have been published for it."""
        self._frame = NamedVector(frame_names(len(robot.sensors)))
        self._layout = layout = settings.layout
        self._feelings = NamedVector(layout.feeling_names)
        self._decision = NamedVector(layout.decision_columns)
        self._command = TwistStamped(header=header(0, "base_link"))
        self._command_publisher = self.advertise(CMD_VEL_AGENT)
        self._decision_publisher = self.advertise(DECISION)
        self._rules_publisher = self.advertise(RULES)
        self._explores = [part == EXPLORE for part in settings.behavior_parts]
        on_frame: Callable[..., None] = self._on_frame
        if settings.curiosity:
            lockstep = settings.backend == "sim"
            on_frame = LateJoin(self, EXPLORER_CMD_VEL, on_frame, lockstep=lockstep)
        Join(self, (FRAME, HOMEOSTASIS), on_frame, self._send)
        self.every(settings.checkpoint_interval, self.close)
        self.every(1.0, self._publish_rules)

    def _on_frame(
        self,
        stamp: int,
        message: JointState,
        homeostasis: JointState,
        earlier: TwistStamped | None = None,
    ) -> None:
        frame = frame_from(self._frame.decode(message))
        feelings = feelings_from(self._feelings.decode(homeostasis), self._layout)
        if self._step < 0:  # A resumed agent has already counted the steps up to here.
            self._agents.earlier_steps -= int(feelings.step) * self._resumed
        if feelings.trigger and feelings.step != self._step:
            self._decide(stamp, feelings)
        self._step = int(feelings.step)
        perceive(self._perception, frame.proximity, frame.light)
        if not feelings.signals[LIGHT]:  # The goal system hides an exhausted lamp.
            hide_light(self._perception.senses)
        forward = turn = 0.0
        if not feelings.last and self._behavior != NO_BEHAVIOR:
            left, right = self._behaviors[self._behavior](self._perception.senses, self._memory)
            forward, turn = velocity(left, right, self._scale, frame.period)
            if self._explores[self._behavior] and earlier is not None:
                forward, turn = earlier.twist.linear.x, earlier.twist.angular.z
        self._command.twist.linear.x, self._command.twist.angular.z = forward, turn
        set_time(self._command.header.stamp, stamp)
        self._send()
        if feelings.last:
            self._publish_rules()

    def _decide(self, stamp: int, feelings: Feelings) -> None:
        agents, layout = self._agents, self._layout
        agents.decide(
            due=np.ones(1, bool),
            step=np.array([int(feelings.step)]),
            inputs=feelings.signals[None, layout.first_input :][:, : len(layout.inputs)],
            reward=np.array([feelings.well_being]),
            improved=np.array([feelings.improved > 0]),
        )
        if (chosen := int(agents.latest.behavior[0])) != self._behavior:
            self._behavior, self._memory[:] = chosen, 0.0
        self._decision_publisher.publish(self._decision.encode(stamp, agents.latest.row(0)))
        self._rules_stamp = stamp

    def _send(self) -> None:
        self._command_publisher.publish(self._command)

    def _publish_rules(self) -> None:
        if self._rules_stamp is not None:
            values = rule_values(list_rules(rules_of(self._agents.rules, 0)), self._layout.inputs)
            message = NamedVector(list(values)).encode(self._rules_stamp, values.values())
            self._rules_publisher.publish(message)
            self._rules_stamp = None

    def close(self, failure: str = "") -> None:
        """Save the agent, once it has begun to live."""
        if self._step >= 0:
            self._agents.save(0, self._checkpoint, self._step)
