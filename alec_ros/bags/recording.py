"""The trial in a bag, as tables."""

from array import array
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from rosbags.serde import SerdeError
from rosbags.typesys import Stores, get_typestore
from transforms3d.euler import quat2euler

from alec_ros.bags.reader import Bag
from alec_ros.trials.description import RunDescription, description_from
from khepera_driver.frames import TRUTH_NAMES, lamp_names
from khepera_driver.support.errors import UserError

DESCRIPTION = "/run_description"
OPENING_MESSAGES = 20_000
NAMED_VECTOR = "sensor_msgs/msg/JointState"

_typestore = cache(get_typestore)


def find_trial(bag: Bag, namespace: str | None) -> tuple[str, RunDescription]:
    """The prefix of the trial's topics, and its description."""
    wanted = None if namespace is None else f"/{namespace.strip('/')}".rstrip("/")
    texts: dict[str, bytes] = {}
    # Latched topics arrive within seconds, so a long bag need not be read twice.
    for count, (topic, data) in enumerate(bag.messages()):
        if topic.endswith(DESCRIPTION):
            texts[topic.removesuffix(DESCRIPTION)] = data
        elif count > OPENING_MESSAGES and texts and wanted in (None, *texts):
            break
    if not texts:
        cause = "is damaged before its first step" if bag.damaged else "has no run_description"
        raise UserError(f"{bag.path} {cause}; record a trial with record on, or ros2 bag record -a")
    prefix = next(iter(texts)) if wanted is None else wanted
    if prefix not in texts or (wanted is None and len(texts) > 1):
        found = ", ".join(name or "/" for name in texts)
        raise UserError(f"{bag.path} has trials under {found}; give one as the recorded namespace")
    text = _decode(bag, texts[prefix], "std_msgs/msg/String").data
    return prefix, description_from(text, str(bag.path))


class Recording:
    """Another recorder may have come late, lost messages or kept repeated ones."""

    def __init__(self, bag: Bag, namespace: str | None = None) -> None:
        self._bag = bag
        prefix, self.description = find_trial(bag, namespace)
        self._layout = self.description.record.resolved(str(bag.path)).layout
        self._where = "truth" if self.description.record.scores == "truth" else "pose"
        self._names: dict[str, Sequence[str]] = {
            self._where: TRUTH_NAMES,
            "homeostasis": self._layout.feeling_names,
            "decision": self._layout.decision_columns,
            "lamps": lamp_names(len(self.description.world.all_lamps)),
        }
        self._stamps = {name: array("q") for name in self._names}
        self._values = {name: array("d") for name in self._names}
        self.rule_values: dict[str, float] = {}
        """The last message on `rules`."""
        self._read(prefix)
        self.silent = [n for n in (self._where, "homeostasis", "decision") if not self._stamps[n]]
        """The topics that a step needs and that the bag lacks."""
        self.decisions = self._table("decision")[1]
        """A row of the decision's columns for each."""
        self.trace, self.lit = self._steps()
        """For each step: a row of the trace, and which lamps were lit, if that is known."""

    def _read(self, prefix: str) -> None:
        wanted, rules = {f"{prefix}/{name}": name for name in self._names}, None
        for topic, data in self._bag.messages():
            if name := wanted.get(topic):
                self._add(name, data)
            elif topic == f"{prefix}/rules":
                rules = data
        if rules is not None:
            message = _decode(self._bag, rules, NAMED_VECTOR)
            self.rule_values = dict(zip(message.name, message.position.tolist(), strict=False))

    def _add(self, name: str, data: bytes) -> None:
        if name == "pose":
            message = _decode(self._bag, data, "geometry_msgs/msg/PoseStamped")
            place, turn = message.pose.position, message.pose.orientation
            values = [place.x, place.y, quat2euler((turn.w, turn.x, turn.y, turn.z))[2], 0.0]
        else:
            message, names = _decode(self._bag, data, NAMED_VECTOR), list(self._names[name])
            values = message.position.tolist()
            if message.name != names or len(values) != len(names):
                raise UserError(
                    f"{self._bag.path}: {name} does not hold {', '.join(names)}; use the version"
                    " of alec_ros that recorded it"
                )
        self._stamps[name].append(message.header.stamp.sec * 10**9 + message.header.stamp.nanosec)
        self._values[name].extend(values)

    def _table(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """A topic's stamps in order, each once, and their rows."""
        stamps, first = np.unique(np.array(self._stamps[name], np.int64), return_index=True)
        shape = (len(self._stamps[name]), len(self._names[name]))
        return stamps, np.array(self._values[name]).reshape(shape)[first]

    def _steps(self) -> tuple[np.ndarray, np.ndarray | None]:
        if (np.diff(self._values["homeostasis"][:: len(self._layout.feeling_names)]) < 0).any():
            raise UserError(
                f"{self._bag.path} holds several trials in a row; record a bag for each"
            )
        (stamps, felt), (places_at, places) = self._table("homeostasis"), self._table(self._where)
        # A step counts at its first frame. More follow while another has the wheels.
        steps, first = np.unique(felt[:, 0], return_index=True)
        decided = np.searchsorted(self.decisions[:, 0], steps) - 1
        known = (decided >= 0) & np.isin(stamps[first], places_at)
        stamps, felt = stamps[first[known]], felt[first[known]]
        columns = dict(zip(TRUTH_NAMES, places[np.searchsorted(places_at, stamps)].T, strict=True))
        taken = ["step", "well_being", *self._layout.levels, *["bumped"] * (self._where == "pose")]
        columns |= {name: felt[:, self._layout.feeling_names.index(name)] for name in taken}
        columns["behavior"] = self.decisions[decided[known], 1]
        trace = np.column_stack([columns[name] for name in self._layout.trace_columns])
        lamps_at, lamps = self._table("lamps")
        latest = (np.searchsorted(lamps_at, stamps, side="right") - 1).clip(0)
        return trace, lamps[latest] > 0 if len(lamps) else None


def _decode(bag: Bag, data: bytes, kind: str) -> Any:
    """The three types that are read here are the same in every ROS 2 distribution."""
    try:
        return _typestore(Stores.ROS2_JAZZY).deserialize_cdr(data, kind)
    except SerdeError:
        raise UserError(f"{bag.path}: a message is no valid {kind}; use another copy") from None
