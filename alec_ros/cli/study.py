"""`alec study`."""

import argparse
from contextlib import closing
from importlib.util import find_spec

from alec_ros.cli.options import given
from alec_ros.cli.progress import step_bar
from alec_ros.report.studies.outcomes import failure_lines
from alec_ros.studies.folder import StudyFolder
from alec_ros.studies.local_workers import LocalWorkers
from alec_ros.studies.planning import TOP_KEYS, Plan, plan_study
from alec_ros.studies.runner import run_study
from alec_ros.studies.settings import RunnerOptions, StudyOptions
from alec_ros.studies.tasks import Workers
from khepera_driver.support.errors import UserError
from khepera_driver.support.process import INTERRUPTED, StopRequest
from khepera_driver.support.settings import from_flat


def study(options: argparse.Namespace) -> int:
    """Start a study or go on with it, and report on it."""
    asked = from_flat(StudyOptions, given(options, StudyOptions), "arguments")
    plan = plan_study(options.study, asked.model_dump(include=set(TOP_KEYS), exclude_none=True))
    return carry_out(plan, asked)


def carry_out(plan: Plan, asked: RunnerOptions) -> int:
    """Run what a study's folder lacks, and report on it."""
    folder = StudyFolder(asked.out, plan.defaults)
    folder.check_fit(plan.record)
    with closing(_workers(asked)) as workers:
        stop = StopRequest()
        with folder.claimed(plan.record, plan.files):
            if folder.record().status != "finished":
                _run(folder, plan, workers, stop)
    record = folder.record()
    if record.status == "interrupted":
        print(f"Interrupted. The trials that have ended are in {folder.path}; run this again.")
        return INTERRUPTED
    if not any(folder.path.glob("*.csv")):
        print(*failure_lines(record), sep="\n")
    else:
        with stop.at_once():
            _report(folder)
    print(f"Results: {folder.path}")
    if record.failures:
        raise UserError(
            f"some trials failed, as {folder.record_file} lists; run this again to retry them"
        )
    return 0


def _workers(asked: RunnerOptions) -> Workers:
    if asked.scheduler is None:
        return LocalWorkers(asked.workers)
    if find_spec("distributed") is None:
        raise UserError("--scheduler needs Dask; install it with: pip install 'alec_ros[dask]'")
    from alec_ros.studies.dask_workers import DaskWorkers

    workers = DaskWorkers(asked.scheduler, asked.workers)
    if not workers.present:
        print(f"Waiting for workers to join {asked.scheduler}.", flush=True)
    return workers


def _run(folder: StudyFolder, plan: Plan, workers: Workers, stop: StopRequest) -> None:
    conditions, seeds, steps = plan.record.conditions, plan.record.seeds, plan.steps
    stored = sum(folder.has(index, seed) for index in range(len(conditions)) for seed in seeds)
    total = len(conditions) * len(seeds)
    print(f"{plan.record.name}: {total - stored:,} of {total:,} trials to run.", flush=True)
    # Conditions differ in speed, so the estimate rests on the mean of all so far.
    with step_bar(round(total * steps), initial=round(stored * steps), smoothing=0) as bar:

        def show(done: float) -> None:
            bar.update(round(done * steps) - bar.n)

        run_study(folder, plan.files, workers, stop, show, plan.block_size)


def _report(folder: StudyFolder) -> None:
    # matplotlib is slow to import, and bad input need not wait.
    from alec_ros.report.publishing import check_place
    from alec_ros.report.study_pages import report_on_study

    check_place(folder.path, renewable=True)
    print(report_on_study(folder, folder.path))
