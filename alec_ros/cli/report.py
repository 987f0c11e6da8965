"""`alec report`."""

import argparse
from datetime import datetime
from pathlib import Path

from alec_ros.bags.reader import Bag
from alec_ros.cli.options import given
from alec_ros.report.bag_results import bag_results, recorded_results
from alec_ros.report.page import write_report
from alec_ros.report.publishing import check_place
from alec_ros.report.results import Results, folder_results
from alec_ros.report.studies.page import write_study_report
from alec_ros.report.studies.pooling import pooled_outcomes
from alec_ros.report.study_pages import report_on_study
from alec_ros.studies.folder import StudyFolder
from alec_ros.studies.settings import ReportOptions
from alec_ros.trials.folder import RunFolder
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import from_flat


def report(options: argparse.Namespace) -> int:
    """Write a report for each run, bag or study, or one for all runs together."""
    settings = from_flat(ReportOptions, given(options, ReportOptions), "arguments")
    paths = [Path(name).expanduser() for name in options.paths]
    if settings.period is not None:
        _pool(paths, settings.period, settings)
        return 0
    if settings.out is not None and len(paths) > 1:
        raise UserError("out takes one report; give one path, or pool them with --period")
    for path in paths:
        place = Path(settings.out or (path.parent if path.is_file() else path)).expanduser()
        check_place(place, renewable=settings.out is None)
        if StudyFolder(path).holds_a_study:
            print(report_on_study(StudyFolder(path), place))
            continue
        results = _results(path, settings.recorded_namespace)
        if results.gaps:
            print("Partial:", *results.gaps)
        print(f"Report: {write_report(results, place)}")
    return 0


def _pool(paths: list[Path], period: int, settings: ReportOptions) -> None:
    dated = f"runs/{datetime.now().astimezone():%Y%m%d-%H%M%S}-pooled"
    place = Path(settings.out or dated).expanduser()
    check_place(place, renewable=False)
    for path in paths:
        if StudyFolder(path).holds_a_study:
            raise UserError(f"{path} is a study, which is pooled already; leave out --period")
    runs = ((str(path), _results(path, settings.recorded_namespace)) for path in paths)
    print(write_study_report(pooled_outcomes(runs, period), place))


def _results(path: Path, namespace: str | None) -> Results:
    folder = RunFolder(path)
    if not folder.holds_a_run:
        return bag_results(Bag(path), namespace)
    recorded = folder.bag.is_dir() and any(Bag(folder.bag).messages())
    return recorded_results(folder) if recorded else folder_results(folder)
