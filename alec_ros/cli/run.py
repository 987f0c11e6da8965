"""`alec run`."""

import argparse
from contextlib import nullcontext
from importlib.util import find_spec

from alec_ros.cli.keys import key_presses
from alec_ros.cli.options import given
from alec_ros.cli.progress import step_bar
from alec_ros.report.conclusion import conclude, failures_recorded
from alec_ros.settings import RunSettings
from alec_ros.trials.preparation import prepare_graph
from alec_ros.trials.resuming import steps_counted
from alec_ros.trials.tally import Tally
from alec_ros.viewing import rviz_on
from khepera_driver.support.errors import UserError

STATUS_LINE = "{percentage:3.0f}% step {n:,} {desc} [{remaining}]"


def run(options: argparse.Namespace) -> int:
    """Run one trial as a graph, with a live status line, and conclude it."""
    if find_spec("rclpy") is None or find_spec("rclpy.experimental") is None:
        raise UserError(
            "alec run needs a current ROS 2 Jazzy or later; source its setup file or, on Linux"
            " without ROS, install the extra [ros]. alec train needs no ROS"
        )
    from alec_ros.nodes.composition import run_graph

    values = given(options, RunSettings)
    settings, folder, stop = prepare_graph(values, options.params_file, options.resume)
    with (
        failures_recorded(folder),
        rviz_on(folder.view, settings) if settings.rviz else nullcontext(),
        key_presses() as presses,
        step_bar(settings.steps, initial=steps_counted(folder), bar_format=STATUS_LINE) as bar,
    ):

        def show(tally: Tally) -> None:
            if tally.step > bar.n:
                bar.set_description_str(tally.status(), refresh=False)
                bar.update(tally.step - bar.n)

        run_graph(settings, stop, show, presses)
    return conclude(folder)
