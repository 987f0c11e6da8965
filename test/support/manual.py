"""What the manual's pages show."""

import re
import shlex

from support.builders import REPOSITORY

PAGES = {"README": REPOSITORY / "README.md"}
PAGES |= {path.stem: path for path in sorted(REPOSITORY.glob("docs/*.md"))}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text(), re.S)


def commands(page, program):
    """The words of each command that starts so."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [shlex.split(s, comments=True) for s in lines if s.strip().startswith(f"{program} ")]
