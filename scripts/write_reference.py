"""Print docs/reference.md from the declarations of the topics and the settings. It needs rclpy."""

from collections.abc import Iterable, Iterator

from rclpy.qos import DurabilityPolicy, ReliabilityPolicy

from affordance_ros.nodes import topics as explorer_topics
from alec_ros.graph import NODE_KINDS
from alec_ros.nodes import topics as alec_topics
from alec_ros.settings import RunSettings
from khepera_driver.nodes import topics as robot_topics
from khepera_driver.support.settings import declarations

BOUNDS = {"ge": "≥", "gt": ">", "le": "≤", "lt": "<"}
PAGE = """\
# Topics and parameters

`make reference` writes this page from the declarations in the code.

## Topics

[ROS interface](ros.md) says who publishes each, and what it holds.

{topics}

## Parameters

These are the arguments of `alec.launch.py` and the options of `alec run`, in
[three spellings](trials.md#settings). A [controller](../alec_ros/controllers.py) or a checkpoint
changes some defaults.

{parameters}"""


def table(columns: str, rows: Iterable[Iterable[object]]) -> str:
    """In Markdown."""
    names = columns.split()
    lines = (names, ["---"] * len(names), *rows)
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in lines)


def topic_rows() -> Iterator[tuple[object, ...]]:
    """Each topic's name, type and QoS."""
    modules = (robot_topics, alec_topics, explorer_topics)
    declared = [robot_topics.range_topic("irN"), *(v for m in modules for v in vars(m).values())]
    for name, kind, qos in (each for each in declared if isinstance(each, robot_topics.Topic)):
        yield (
            f"`{name}`",
            f"`{kind.__module__.partition('.')[0]}/{kind.__name__}`",
            "reliable" if qos.reliability == ReliabilityPolicy.RELIABLE else "best effort",
            "yes" if qos.durability == DurabilityPolicy.TRANSIENT_LOCAL else "",
            qos.depth,
        )


def parameter_rows() -> Iterator[tuple[object, ...]]:
    """Each setting's default, bounds and meaning, and the nodes that get it."""
    keys = [(kind.name, dict(declarations(kind.model))) for kind in NODE_KINDS]
    for name, field in declarations(RunSettings):
        default = str(field.default).lower() if isinstance(field.default, bool) else field.default
        bounds = (
            f"{sign} {getattr(rule, key):,}"
            for rule in field.metadata
            for key, sign in BOUNDS.items()
            if hasattr(rule, key)
        )
        yield (
            f"`{name}`",
            "" if default in (None, "") else f"`{default}`",
            ", ".join(bounds),
            " ".join(str(field.description).split()),
            ", ".join(dict.fromkeys(node for node, own in keys if name in own)),
        )


if __name__ == "__main__":
    print(
        PAGE.format(
            topics=table("Topic Type Delivery Latched Depth", sorted(topic_rows())),
            parameters=table("Name Default Bounds Meaning Nodes", sorted(parameter_rows())),
        )
    )
