"""Colors, chosen to stay apart for color-blind readers (Okabe and Ito), and saving figures."""

import io
from pathlib import Path

from matplotlib.figure import Figure

from khepera_driver.support.errors import UserError
from khepera_driver.support.files import write_atomically

SOLID = "#4d4d4d"
SOURCE = "#cc79a7"
LAMP = "#f0e442"
BEHAVIOR_COLORS = ("#d55e00", "#e69f00", "#0072b2", "#009e73", "#cc79a7", "#56b4e9")
FORMATS = ("png", "svg", "pdf")


def save(figure: Figure, path: Path) -> None:
    """Write a figure in the format that the file's ending names."""
    kind = path.suffix.removeprefix(".").lower()
    if kind not in FORMATS:
        raise UserError(f"{path}: no such picture format; end the name with .{', .'.join(FORMATS)}")
    content = io.BytesIO()
    figure.savefig(content, format=kind, dpi=110)
    write_atomically(path, content.getvalue())
