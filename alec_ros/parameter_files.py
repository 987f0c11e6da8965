"""ROS parameter files, read strictly: ROS itself ignores a key or a section that fits nothing."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from alec_ros.graph import NODE_KINDS, TRIAL
from alec_ros.settings import RunSettings
from khepera_driver.support.errors import UserError, suggest
from khepera_driver.support.settings import declarations, flatten, from_flat
from khepera_driver.support.yaml_files import read_yaml

MARK = "ros__parameters"


def read_parameter_file(path: Path, namespace: str | None) -> dict[str, Any]:
    """The settings of a whole graph, by dotted key. A namespace of None fits any section.

    A key that several nodes share, such as `seed`, holds for all of them wherever it is set.
    """
    general: dict[str, Any] = {}
    specific: dict[str, Any] = {}
    for section, values in _sections(read_yaml(path), "", path):
        nodes = _nodes_of(section, namespace, path)
        from_flat(RunSettings, values, f"{path}, section '{section}'")
        layer = specific if len(nodes) == 1 else general
        for key, value in values.items():
            if not set(nodes) & set(owners := _owners(key)):
                raise UserError(f"{path}: {nodes[0]} has no '{key}'; move it to /**/{owners[0]}")
            if layer.setdefault(key, value) != value:
                raise UserError(f"{path}: '{key}' has two values, but is one setting; keep one")
    return general | specific


def _sections(branch: Any, name: str, path: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each section's name and values. ROS lets a name be written as nested keys."""
    if not isinstance(branch, dict):
        where = f"'{name}' is not under" if name else "there is no"
        raise UserError(f"{path}: {where} '{MARK}'; nest keys under '/**:', then '{MARK}:'")
    for key, value in branch.items():
        if key != MARK:
            yield from _sections(
                value, f"{name}/{str(key).lstrip('/')}" if name else str(key), path
            )
        elif name and isinstance(value, dict | None):
            yield name, flatten(value or {})
        else:
            raise UserError(f"{path}: '{MARK}' needs a node's name above it and keys below it")


def _nodes_of(section: str, namespace: str | None, path: Path) -> list[str]:
    names = list(dict.fromkeys(kind.name for kind in NODE_KINDS))
    place, _, node = section.rpartition("/")
    ours = (namespace or "").strip("/")
    if node == "**":
        place = f"{place}*"
    if place and namespace is not None and not fnmatchcase(ours, place.strip("/")):
        raise UserError(
            f"{path}: section '{section}' is not in namespace '/{ours}'; start it with /**"
        )
    if nodes := [name for name in names if fnmatchcase(name, node)]:
        return nodes
    raise UserError(f"{path}: section '{section}' names no node; {suggest(node, names)}")


def _owners(key: str) -> list[str]:
    """The nodes under which a key may stand. The trial node answers for every setting."""
    nodes = [kind.name for kind in NODE_KINDS if key in dict(declarations(kind.model))]
    return [*nodes, TRIAL.name]
