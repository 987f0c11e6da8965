"""`alec train`."""

import argparse

from alec_ros.cli.options import given
from alec_ros.cli.progress import step_bar
from alec_ros.report.conclusion import conclude, failures_recorded
from alec_ros.resolution import resolve
from alec_ros.settings import TrainSettings
from alec_ros.trials.folder import RunFolder
from alec_ros.trials.preparation import prepare
from khepera_driver.support.errors import UserError
from khepera_driver.support.process import StopRequest


def train(options: argparse.Namespace) -> int:
    """Start a run or continue one, and conclude it."""
    values = given(options, TrainSettings)
    if options.resume is None:
        folder, stop = prepare(resolve(TrainSettings, values, options.params_file))
    elif options.params_file:
        raise UserError("--resume keeps the run's settings; leave out --params-file")
    from alec_ros.trials import training  # torch is slow to import, and bad input need not wait.

    if options.resume is not None:
        stop = StopRequest()
        folder = training.reopen(RunFolder(options.resume), values)
    settings = training.settings_of(folder)
    with failures_recorded(folder), step_bar(settings.trials * settings.steps) as bar:
        training.train(folder, stop, lambda steps: bar.update(steps - bar.n))
    return conclude(folder)
