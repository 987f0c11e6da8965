"""decisions.csv, which grows as a single trial runs."""

from collections.abc import Sequence
from pathlib import Path

from alec_ros.layout import Layout
from khepera_driver.support.files import writing


class DecisionLog:
    """Rows wait in memory until `flush`."""

    def __init__(self, path: Path, layout: Layout, last_step: int = -1) -> None:
        """Start afresh, or keep the rows up to `last_step`: a crash may have left later ones."""
        self._path = path
        self._behaviors = layout.behaviors
        self._lines: list[str] = []
        with writing(path), path.open("a+b") as file:
            file.seek(0)
            kept = 0
            for line in file:
                if not line.endswith(b"\n") or (kept and int(line.partition(b",")[0]) > last_step):
                    break
                kept += len(line)
            file.truncate(kept)
        if not kept:
            self._lines.append(",".join(layout.decision_columns) + "\n")

    def add(self, decision: Sequence[float]) -> None:
        """Take one decision, in the order of the layout's columns."""
        step, behavior, rule, *numbers = decision
        cells = ",".join(f"{number:.7g}" for number in numbers)
        self._lines.append(f"{int(step)},{self._behaviors[int(behavior)]},{int(rule)},{cells}\n")

    def flush(self) -> None:
        """Append the waiting rows."""
        lines, self._lines = self._lines, []
        with writing(self._path), self._path.open("a", encoding="utf-8") as file:
            file.writelines(lines)
