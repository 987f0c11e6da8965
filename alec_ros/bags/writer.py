"""A rosbag2 folder in MCAP that other programs can open at any moment, also after a crash."""

import io
import json
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from mcap.data_stream import RecordBuilder
from mcap.records import DataEnd, Footer
from mcap.writer import MCAP0_MAGIC, Writer

from khepera_driver.support.files import writing

METADATA_VERSION = 8  # The last whose QoS is a text with numbers, which Humble reads too.
FILE = "bag_0.mcap"


class BagTopic(NamedTuple):
    """What a bag says of a topic. The fields but `definition` have rosbag2's names."""

    name: str
    type: str
    offered_qos_profiles: str
    type_description_hash: str
    definition: str


class BagWriter:
    """Messages wait in memory until `flush`."""

    def __init__(self, folder: Path, distro: str) -> None:
        self._folder, self._distro = folder, distro
        with writing(folder):
            folder.mkdir()
        self._file = _GrowingFile(folder / FILE)
        self._mcap = Writer(self._file)
        self._mcap.start(profile="ros2")
        self._schemas: dict[str, int] = {}
        self._channels: dict[BagTopic, int] = {}
        self._counts: Counter[int] = Counter()
        self._first, self._last = 2**63, 0
        self.flush()

    def add(self, topic: BagTopic, time: int, data: bytes) -> None:
        """Take one serialized message, to be played at `time`, ns."""
        channel = self._channels.get(topic) or self._register(topic)
        self._mcap.add_message(channel, time, data, time)
        self._counts[channel] += 1
        self._first, self._last = min(self._first, time), max(self._last, time)

    def flush(self) -> None:
        """Bring the folder up to date, labelled as partial."""
        self._mcap.flush()
        self._file.commit(_ending_without_index())
        self._write_metadata(self._metadata(complete=False))

    def close(self, *, complete: bool) -> None:
        """Add the index and the final label."""
        metadata = self._metadata(complete=complete)
        self._mcap.add_metadata("rosbag2", {"serialized_metadata": json.dumps(metadata)})
        self._mcap.finish()
        self._file.commit(b"")
        self._write_metadata(metadata)

    def _register(self, topic: BagTopic) -> int:
        if topic.type not in self._schemas:
            definition = topic.definition.encode()
            self._schemas[topic.type] = self._mcap.register_schema(
                topic.type, "ros2msg", definition
            )
        details = {
            "offered_qos_profiles": topic.offered_qos_profiles,
            "topic_type_hash": topic.type_description_hash,
        }
        channel = self._mcap.register_channel(topic.name, "cdr", self._schemas[topic.type], details)
        self._channels[topic] = channel
        return channel

    def _metadata(self, *, complete: bool) -> dict[str, Any]:
        first = min(self._first, self._last)
        extent = {
            "starting_time": {"nanoseconds_since_epoch": first},
            "duration": {"nanoseconds": self._last - first},
            "message_count": self._counts.total(),
        }
        topics = [
            {
                "topic_metadata": {k: v for k, v in topic._asdict().items() if k != "definition"}
                | {"serialization_format": "cdr"},
                "message_count": self._counts[channel],
            }
            for topic, channel in self._channels.items()
        ]
        return {
            "version": METADATA_VERSION,
            "storage_identifier": "mcap",
            **extent,
            "custom_data": {"trial": "complete" if complete else "partial"},
            "topics_with_message_count": topics,
            "compression_format": "",
            "compression_mode": "",
            "relative_file_paths": [FILE],
            "files": [{"path": FILE, **extent}],
            "ros_distro": self._distro,
        }

    def _write_metadata(self, metadata: dict[str, Any]) -> None:
        # JSON is YAML too. A YAML writer, or waiting for the disk, would hold up the robot.
        path, draft = self._folder / "metadata.yaml", self._folder / ".metadata.tmp"
        with writing(path):
            draft.write_text(json.dumps({"rosbag2_bagfile_information": metadata}, indent=2))
            draft.replace(path)


class _GrowingFile(io.BytesIO):
    """Each commit appends what was written, and an ending that the next commit overwrites."""

    def __init__(self, path: Path) -> None:
        self._path, self._committed = path, 0
        with writing(path):
            path.touch()

    def tell(self) -> int:
        return self._committed + super().tell()

    def commit(self, ending: bytes) -> None:
        with writing(self._path), self._path.open("r+b") as file:
            file.seek(self._committed)
            file.write(self.getvalue() + ending)
        self._committed = self.tell()
        self.seek(0)
        self.truncate()


def _ending_without_index() -> bytes:
    records = RecordBuilder()
    DataEnd(data_section_crc=0).write(records)
    Footer(summary_start=0, summary_offset_start=0, summary_crc=0).write(records)
    return bytes(records.end() + MCAP0_MAGIC)
