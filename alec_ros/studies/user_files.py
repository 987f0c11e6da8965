"""The settings that can name a user's file, and the copies that travel with a study."""

import hashlib
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from khepera_driver.support.errors import UserError
from khepera_driver.support.files import shipped

EXTENSION_KEYS = ("behaviors", "variables", "selector")
MAX_FILE_BYTES = 20_000_000

Move = Callable[[str, str], str]
"""From a setting's name and a path in it, to another path."""


def with_paths_moved(settings: Mapping[str, Any], move: Move) -> dict[str, Any]:
    """Flat settings in which every path to a user's file has gone through `move`."""
    moved = dict(settings)
    for key, value in settings.items():
        if key in EXTENSION_KEYS and isinstance(value, str | list):
            items = value if isinstance(value, list) else value.split(",")
            moved[key] = ",".join(_extension(key, str(item).strip(), move) for item in items)
        elif isinstance(value, str) and _names_a_file(key, value):
            moved[key] = move(key, value)
    return moved


def under(folder: Path) -> Move:
    """Take paths as relative to `folder`."""
    return lambda _key, path: str(folder / Path(path).expanduser())


def packed_into(files: dict[str, bytes]) -> Move:
    """Add each file to `files`, at a path that follows from its content."""

    def pack(key: str, name: str) -> str:
        path = Path(name).expanduser()
        if not path.is_file():
            raise UserError(f"{key}: {path} is no file; check the path")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UserError(
                f"{key}: {path} has over {MAX_FILE_BYTES:,} bytes; is it the right one?"
            )
        content = path.read_bytes()
        packed = f"files/{hashlib.sha256(content).hexdigest()[:16]}/{path.name}"
        files[packed] = content
        return packed

    return pack


def _extension(key: str, item: str, move: Move) -> str:
    found = re.fullmatch(r"(.+\.py):(\w+)", item)
    return f"{move(key, found[1])}:{found[2]}" if found else item


def _names_a_file(key: str, value: str) -> bool:
    if key in ("world", "validation_world", "robot"):
        return value not in shipped(key.removeprefix("validation_")) and not value.startswith(
            "maze:"
        )
    return key in ("calibration", "checkpoint")
