"""The programs of a replay, which no robot can hear."""

import secrets
from pathlib import Path

from alec_ros.bags.reader import Bag
from alec_ros.bags.recording import find_trial
from alec_ros.settings import ReplaySettings
from alec_ros.viewing import require_rviz, rviz_command, write_view

# No command is among them. The replay node makes tf and the standard topics from the frames.
PLAYED = ("run_description", "map", "frame", "pose", "homeostasis", "lamps", "decision", "rules")
DISCOVERY_SECONDS = 4


def plan_replay(settings: ReplaySettings, view: Path) -> tuple[str, list[list[str]]]:
    """A namespace, and the commands of the player and, if wanted, of rviz2 with the file `view`.

    A live agent would answer replayed frames, so the namespace is one that no graph can have.
    """
    bag = Bag(settings.bag)
    prefix, description = find_trial(bag, settings.recorded_namespace)
    namespace = f"replay_{secrets.token_hex(4)}"
    player = [
        *("ros2", "bag", "play", str(bag.path.absolute()), "--disable-keyboard-controls"),
        *("--rate", str(settings.rate), "--delay", str(DISCOVERY_SECONDS)),
        *("--topics", *(f"{prefix}/{name}" for name in PLAYED)),
        *("--remap", *(f"{prefix}/{name}:=/{namespace}/{name}" for name in PLAYED)),
    ]
    if not settings.rviz:
        return namespace, [player]
    require_rviz()
    write_view(view, description.world)
    return namespace, [player, rviz_command(view, namespace, sim_time=True)]
