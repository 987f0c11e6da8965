"""Named arrays with a versioned header, in safetensors files: opening one runs no code."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors
import safetensors.numpy

from khepera_driver.support.errors import UserError
from khepera_driver.support.files import write_atomically

MAX_BYTES = 1_000_000_000


class Archive(NamedTuple):
    """A file's content."""

    path: Path
    header: dict[str, Any]
    arrays: dict[str, np.ndarray]

    def restore(self, live: Mapping[str, np.ndarray]) -> None:
        """Fill every live array with its stored namesake."""
        for name, array in _by_field(live).items():
            stored = self.arrays.get(name)
            if stored is None or stored.shape != array.shape:
                found = "is missing" if stored is None else f"has the shape {stored.shape}"
                raise UserError(
                    f"{self.path}: '{name}' {found}, but these settings need {array.shape};"
                    " use the settings that made the file"
                )
            if not np.can_cast(stored.dtype, array.dtype, "same_kind"):
                raise UserError(
                    f"{self.path}: damaged, '{name}' is {stored.dtype}; use another copy"
                )
            array[...] = stored


class ArchiveFormat(NamedTuple):
    """One kind of file, at the version that this release writes."""

    kind: str
    version: int

    def write(
        self, path: Path, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]
    ) -> None:
        """Replace the file at `path`."""
        write_atomically(path, self.pack(header, arrays))

    def pack(self, header: Mapping[str, Any], arrays: Mapping[str, np.ndarray]) -> bytes:
        """The content of such a file."""
        described = json.dumps({"kind": self.kind, "format_version": self.version, **header})
        packed = {name: np.ascontiguousarray(array) for name, array in _by_field(arrays).items()}
        return safetensors.numpy.save(packed, {"alec_ros": described})

    def read(self, path: Path) -> Archive:
        """Open a file of this kind, or say why it is none."""
        if not path.is_file():
            raise UserError(f"{path}: no such {self.kind} file; check the path")
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path}: larger than {MAX_BYTES:,} bytes; is it the right file?")
        try:
            with safetensors.safe_open(path, framework="numpy") as file:
                header = json.loads(file.metadata()["alec_ros"])
                kind, version = header["kind"], int(header["format_version"])
                arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        except (safetensors.SafetensorError, OSError, KeyError, TypeError, ValueError):
            raise UserError(
                f"{path}: damaged, or not a {self.kind} of alec_ros; use another copy"
            ) from None
        if kind != self.kind:
            raise UserError(f"{path}: this is a {kind}; give a {self.kind}")
        if version > self.version:
            raise UserError(f"{path}: format version {version} is too new; upgrade alec_ros")
        return Archive(path, header, arrays)


def _by_field(arrays: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """Records as one plain view per field, so that a file does not depend on their layout."""
    plain: dict[str, np.ndarray] = {}
    for name, array in arrays.items():
        if array.dtype.names:
            plain |= {f"{name}.{field}": array[field] for field in array.dtype.names}
        else:
            plain[name] = array
    return plain
