"""`alec affordance`."""

import argparse
from pathlib import Path

from affordance_ros.rocket.settings import ExperimentSettings
from alec_ros.cli.options import given
from alec_ros.cli.study import carry_out
from alec_ros.studies.affordance_planning import plan_experiment
from alec_ros.studies.affordance_settings import AffordanceStudyOptions, MapOptions
from khepera_driver.support.settings import from_flat


def study(options: argparse.Namespace) -> int:
    """Start an experiment or go on with it, and report on it."""
    asked = from_flat(AffordanceStudyOptions, given(options, AffordanceStudyOptions), "arguments")
    top = asked.model_dump(include={"trials", "seed"}, exclude_none=True)
    return carry_out(plan_experiment(options.study, top, given(options, ExperimentSettings)), asked)


def draw_map(options: argparse.Namespace) -> int:
    """Draw what a trained model makes of a world."""
    asked = from_flat(MapOptions, given(options, MapOptions), "arguments")
    from alec_ros.report.affordances.maps import picture_model  # torch is slow to import.

    name = Path(asked.world).stem.replace(":", "-")
    picture = Path(asked.out or f"runs/{name}-affordances.png").expanduser()
    picture_model(options.checkpoint, asked.world, asked.member, picture)
    print(f"Picture: {picture}")
    return 0
