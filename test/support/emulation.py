"""An emulated robot in a process of its own, and nodes to drive it."""

import csv
import subprocess
from pathlib import Path

import pytest

from support.processes import ALEC, entry_point, wait_until

MODELS = ("khepera1", "khepera2", "khepera3", "khepera4")
NODES = {
    "driver": "khepera_driver.nodes.spin:driver_main",
    "simulator": "khepera_driver.nodes.spin:simulator_main",
    "localizer": "khepera_driver.nodes.spin:localizer_main",
    "goal_system": "alec_ros.nodes.programs:goal_system_main",
    "selector": "alec_ros.nodes.programs:behavior_selector_main",
}


def node(name, **parameters):
    """The command that runs one node."""
    words = [word for key, value in parameters.items() for word in ("-p", f"{key}:={value}")]
    return [*entry_point(NODES[name]), "--ros-args", *words]


class Emulated:
    """`alec robot emulate`, with its port and its log in the current folder."""

    def __init__(self, start, robot, options=""):
        self.port = str(Path(f"{robot}.port").resolve())
        self._log, self._rows, self._read = Path(f"{robot}.csv"), [], 0
        line = f"robot emulate --robot {robot} --interactive --log {self._log} {options}"
        self.process = start(*ALEC, *line.split(), "--link", self.port, stdin=subprocess.PIPE)
        wait_until(lambda: Path(self.port).exists() or self.process.poll() is not None)
        assert self.process.poll() is None, self.process.output

    @property
    def rows(self):
        """The log so far."""
        with self._log.open("rb") as file:
            columns = file.readline().decode().strip().split(",")
            file.seek(self._read or file.tell())
            lines = [line for line in file if line.endswith(b"\n")]
        self._read = (self._read or len(",".join(columns)) + 1) + sum(map(len, lines))
        self._rows += csv.DictReader(map(bytes.decode, lines), columns)
        return self._rows

    def requests(self, since=0):
        events = (row["event"].split() for row in self.rows[since:])
        return [words[1] for words in events if words[0] == "request"]

    def is_moving(self):
        return (self.rows[-1]["left"], self.rows[-1]["right"]) != ("0", "0")

    def is_still(self):
        return not self.is_moving()

    def pose(self):
        return [float(self.rows[-1][key]) for key in ("x", "y", "heading")]

    def cause(self, event):
        """Make an event happen, and give its row in the log."""
        known, name = len(self.rows), event.split()[0]
        self.process.stdin.write(f"{event}\n".encode())
        self.process.stdin.flush()
        wait_until(lambda: name in (row["event"] for row in self.rows[known:]))
        return known + [row["event"] for row in self.rows[known:]].index(name)


@pytest.fixture
def emulate(start):
    return lambda robot, options="": Emulated(start, robot, options)
