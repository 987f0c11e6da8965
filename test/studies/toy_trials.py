"""A trial function that knows nothing of robots, and goes wrong on request."""

import os
import signal
from pathlib import Path


def run(settings, seeds, files, tell):
    with Path("calls.log").open("a") as log:
        print(*seeds, file=log)
    tell(0.5)
    if settings.get("raises") in seeds and not Path("mended").exists():
        raise ZeroDivisionError("in the user's\ncode")
    if settings.get("dies") in seeds or Path("die_once").exists():
        Path("die_once").unlink(missing_ok=True)
        os.kill(os.getpid(), signal.SIGKILL)
    factor = int((files / settings["file"]).read_text()) if "file" in settings else 1
    threads = [{"threads": os.environ["OMP_NUM_THREADS"]}]
    return [{"squares": [{"square": factor * seed**2}], "worker": threads} for seed in seeds]
