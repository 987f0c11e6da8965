"""Bags through `rosbags`, which shares no code with the library that writes ours."""

from pathlib import Path

import numpy as np
from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

from alec_ros.layout import Layout
from alec_ros.settings import RunSettings
from alec_ros.trials.description import describe_run
from alec_ros.trials.folder import RunRecord
from khepera_driver.support.yaml_files import read_yaml
from support.builders import square

STORE = get_typestore(Stores.ROS2_JAZZY)
WALL_TIME = 1_800_000_000


def bag_metadata(bag):
    return read_yaml(Path(bag, "metadata.yaml"))["rosbag2_bagfile_information"]


def read_bag(bag, *topics):
    """The messages of some topics or of all, decoded by the definitions in the bag."""
    with AnyReader([Path(bag)]) as reader:
        chosen = [each for each in reader.connections if not topics or each.topic in topics]
        found = {each.topic: [] for each in chosen}
        for connection, _, data in reader.messages(chosen):
            found[connection.topic].append(reader.deserialize(data, connection.msgtype))
    return found


def recorded_steps(bag, namespace=""):
    """The step in each frame."""
    (frames,) = read_bag(bag, f"{namespace}/frame").values()
    return [int(frame.position[frame.name.index("step")]) for frame in frames]


def _new(kind, *fields):
    return STORE.types[kind.replace("/", "/msg/")](*fields)


def _header(frame):
    seconds, eighths = divmod(frame, 8)
    time = _new("builtin_interfaces/Time", WALL_TIME + seconds, eighths * 125_000_000)
    return _new("std_msgs/Header", time, "map")


def _vector(frame, names, **values):
    position, none = np.array([values.get(name, 0) for name in names], float), np.empty(0)
    return _new("sensor_msgs/JointState", _header(frame), list(names), position, none, none)


def square_trial(backend="sim", name="square"):
    """Topics and messages of 200 steps whose measures are plain.

    The robot goes 3 mm a step along x, with well-being 0.5 and energy 0.25. It bumps in every
    tenth step and, unknown to the truth, feels a bump in every fifth. After step 100 it changes
    behavior, and the lamp goes out. Each frame comes twice, and each step lasts for two frames.
    """
    scene = square(name=name, lamps=[{"position": [0.5, 0.9]}])
    record = RunRecord(
        format_version=1,
        command="run",
        status="running",
        scores="truth" if backend == "sim" else "estimated",
        seed=1,
        versions={},
        settings=RunSettings(steps=200, period=100, backend=backend, world=name).model_dump(),
    )
    yield "run_description", _new("std_msgs/String", describe_run(record, scene))
    for frame in np.arange(402).repeat(2).tolist():
        step = frame // 2
        x = 0.1 + 0.003 * step
        point = _new("geometry_msgs/Point", x, 0.5, 0.0)
        pose = _new("geometry_msgs/Pose", point, _new("geometry_msgs/Quaternion", 0, 0, 0, 1))
        yield "pose", _new("geometry_msgs/PoseStamped", _header(frame), pose)
        if backend == "sim":
            names = ("x", "y", "heading", "bumped")
            yield "truth", _vector(frame, names, x=x, y=0.5, bumped=step % 10 == 0)
        felt = {"step": step, "well_being": 0.5, "energy": 0.25, "bumped": step % 5 == 0}
        yield "homeostasis", _vector(frame, Layout().feeling_names, **felt)
        yield "lamps", _vector(frame, ["lamp0"], lamp0=step <= 100)
        if frame in (0, 200):
            chosen = {"step": step, "behavior": 2 - step // 100, "rule": step // 25 - 1}
            yield "decision", _vector(frame, Layout().decision_columns, **chosen)


def write_bag(path, messages, storage="MCAP", version=9):
    """A bag as another recorder leaves it: stamped on arrival, and with all that was repeated."""
    with Writer(Path(path), version=version, storage_plugin=StoragePlugin[storage]) as writer:
        connections = {}
        for arrival, (topic, message) in enumerate(messages):
            kind = message.__msgtype__
            if topic not in connections:
                connections[topic] = writer.add_connection(f"/{topic}", kind, typestore=STORE)
            writer.write(connections[topic], arrival, STORE.serialize_cdr(message, kind))


def write_square_trial(path, **options):
    write_bag(path, square_trial(**options))
