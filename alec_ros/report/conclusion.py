"""How every run ends: its status, a summary and a picture."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from alec_ros.report.summary import summarize
from alec_ros.trials.folder import RunFolder
from khepera_driver.support.errors import UserError, describe
from khepera_driver.support.process import INTERRUPTED


@contextmanager
def failures_recorded(folder: RunFolder) -> Iterator[None]:
    """Mark the run as failed if the block raises."""
    try:
        yield
    except Exception as error:
        with suppress(UserError):  # A full disk must not hide the first error.
            folder.update(status="failed", reason=describe(error))
        raise


def conclude(folder: RunFolder) -> int:
    """Print and draw a run whose processes have all ended. Give its exit code."""
    from alec_ros.report.pictures import picture_run  # matplotlib is slow to import.

    if folder.record().status == "running":
        folder.update(status="interrupted")
    record = folder.record()
    print(summarize(folder))
    if picture := picture_run(folder):
        print(f"Picture: {picture}")
    print(f"Results: {folder.path}")
    if record.steps_done:
        print(f"For its report: alec report {shlex.quote(str(folder.path))}")
    if record.status == "failed":
        raise UserError(record.reason)
    if record.status == "interrupted" and record.command == "train":
        print(f"Go on with: alec train --resume {shlex.quote(str(folder.path))}")
    return 0 if record.status == "finished" else INTERRUPTED
