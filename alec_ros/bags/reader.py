"""The serialized messages of a bag, whoever wrote it and however its recording ended."""

import re
import struct
from collections.abc import Iterator
from pathlib import Path

from apsw import Error as SqliteError
from mcap.exceptions import McapError
from mcap.records import Channel, Message
from mcap.stream_reader import StreamReader
from rosbags.rosbag2 import Reader, ReaderError
from zstandard import ZstdError

from alec_ros.trials.folder import RunFolder
from khepera_driver.support.errors import UserError

STORAGE_SUFFIXES = (".mcap", ".db3")
# Damage shows as a wrong checksum, or as whatever a wrong length or name leads to.
BROKEN_MCAP = (McapError, ZstdError, struct.error, ValueError, KeyError, OverflowError, MemoryError)


class Bag:
    """A rosbag2 folder, one of its storage files, or the bag in a run's folder."""

    def __init__(self, path: str | Path) -> None:
        run = RunFolder(path)
        if run.holds_a_run and not run.bag.is_dir():
            raise UserError(f"{path} was not recorded; run a trial with record on")
        self.path = run.bag if run.holds_a_run else run.path
        if not self.path.exists():
            raise UserError(f"{path}: no such file or folder; check the path")
        files = self.path.iterdir() if self.path.is_dir() else [self.path]
        # Without metadata.yaml too, which a crash of ros2 bag record leaves out.
        self._parts = sorted((f for f in files if f.suffix in STORAGE_SUFFIXES), key=_split_number)
        if (self.path / "metadata.yaml").is_file() and not any(self.path.glob("*.mcap")):
            self._parts = [self.path]  # Only the metadata tells how the files are compressed.
        if not self._parts:
            raise UserError(f"{path} is neither a run nor a bag; give a run's or a bag's folder")
        self.damaged: set[Path] = set()
        """The files that broke off while they were read."""

    def messages(self) -> Iterator[tuple[str, bytes]]:
        """Each message's topic and CDR bytes, in the order of recording."""
        for part in self._parts:
            try:
                yield from self._salvage(part) if part.suffix == ".mcap" else _read_whole(part)
            except (OSError, ReaderError, SqliteError) as error:
                cause = str(error).partition("\n")[0].rstrip(".")
                raise UserError(f"{part}: {cause}; use another copy") from None

    def _salvage(self, path: Path) -> Iterator[tuple[str, bytes]]:
        """Read from the start, since the index is at the end, which a crash cuts off."""
        topics: dict[int, str] = {}
        with path.open("rb") as file:
            reader = StreamReader(file, validate_crcs=True)
            try:
                for record in reader.records:
                    if isinstance(record, Message):
                        yield topics[record.channel_id], record.data
                    elif isinstance(record, Channel):
                        topics[record.id] = record.topic
            except BROKEN_MCAP:
                self.damaged.add(path)


def _read_whole(path: Path) -> Iterator[tuple[str, bytes]]:
    with Reader(path) as reader:
        for connection, _, data in reader.messages():
            yield connection.topic, data


def _split_number(path: Path) -> list[int]:
    """So that bag_10 follows bag_9."""
    return [int(digits) for digits in re.findall(r"\d+", path.stem)]
