"""Colors, chosen to stay apart for color-blind readers (Okabe and Ito), and saving figures."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from khepera_driver.support.errors import UserError
from khepera_driver.support.files import write_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure

SOLID = "#4d4d4d"
SOURCE = "#cc79a7"
LAMP = "#f0e442"
BEHAVIOR_COLORS = (
    "#d55e00",
    "#e69f00",
    "#0072b2",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
) * 4  # They repeat.
STATE_COLORS = TARGET_COLOR, RECOVERY_COLOR, DANGER_COLOR = ("#009e73", "#e69f00", "#d55e00")
TERRAIN_COLORS = {"right": "#0072b2", "left": "#009e73", "nowhere": "#777777"}
FORMATS = ("png", "svg", "pdf")


def save(figure: "Figure", path: Path) -> None:
    """Write a figure in the format that the file's ending names."""
    kind = path.suffix.removeprefix(".").lower()
    if kind not in FORMATS:
        raise UserError(f"{path}: no such picture format; end the name with .{', .'.join(FORMATS)}")
    write_atomically(path, rendered(figure, kind))


def rendered(figure: "Figure", kind: str) -> bytes:
    """A figure as the content of a file."""
    content = io.BytesIO()
    figure.savefig(content, format=kind, dpi=110)
    return content.getvalue()


def spoken(name: str) -> str:
    """A behavior's or a variable's name as words."""
    return name.replace("_", " ")
