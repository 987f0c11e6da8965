"""`alec report`."""

import argparse
from pathlib import Path

from alec_ros.bags.reader import Bag
from alec_ros.cli.options import given
from alec_ros.report.bag_results import bag_results, recorded_results
from alec_ros.report.page import check_place, write_report
from alec_ros.report.results import Results, folder_results
from alec_ros.settings import ReportSettings
from alec_ros.trials.folder import RunFolder
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import from_flat


def report(options: argparse.Namespace) -> int:
    """Write a report for each run or bag."""
    settings = from_flat(ReportSettings, given(options, ReportSettings), "arguments")
    if settings.out is not None and len(options.paths) > 1:
        raise UserError("out takes one report; give one path, or leave out --out")
    for name in options.paths:
        path = Path(name).expanduser()
        place = Path(settings.out or (path.parent if path.is_file() else path)).expanduser()
        check_place(place, renewable=settings.out is None)
        results = _results(path, settings.recorded_namespace)
        if results.gaps:
            print("Partial:", *results.gaps)
        print(f"Report: {write_report(results, place)}")
    return 0


def _results(path: Path, namespace: str | None) -> Results:
    folder = RunFolder(path)
    if not folder.holds_a_run:
        return bag_results(Bag(path), namespace)
    recorded = folder.bag.is_dir() and any(Bag(folder.bag).messages())
    return recorded_results(folder) if recorded else folder_results(folder)
