"""Each folder here was written by the release that it is named for, and is never changed."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from support.builders import block, table

from alec_ros.bags.reader import Bag
from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.report.bag_results import bag_results
from alec_ros.report.results import folder_results
from alec_ros.report.studies.outcomes import study_outcomes
from alec_ros.studies.folder import StudyFolder
from alec_ros.studies.planning import plan_study
from alec_ros.trials import training
from alec_ros.trials.folder import RunFolder
from khepera_driver.calibration import load_calibrated


@pytest.fixture(autouse=True)
def _stored():
    shutil.copytree(Path(__file__).parent / "0.1.0", ".", dirs_exist_ok=True)


def test_a_checkpoint_gives_a_fresh_trial_all_that_it_holds():
    path = "trained/agents/trial_0001.safetensors"
    block(checkpoint=path).agents.save(0, Path("again.safetensors"), step=0)
    stored, again = map(safetensors.numpy.load_file, (path, "again.safetensors"))
    for name, array in stored.items():
        assert np.array_equal(array, again[name]), name
    assert Checkpoint(path).header.steps == Checkpoint("again.safetensors").header.steps == 4000


def test_a_run_folder_goes_on_from_where_it_ended():
    folder = training.reopen(RunFolder("trained"), {"steps": 1000, "out": "further"})
    training.train(folder, False, lambda steps: None)
    further = table("further/metrics.csv")
    assert len(further) == 10
    assert [row for row in further if row["period"] != "5"] == table("trained/metrics.csv")


def test_a_bag_tells_what_its_run_folder_does():
    from_bag = bag_results(Bag(Path("recorded/bag")), None)
    from_folder = folder_results(RunFolder("recorded"))
    assert not from_bag.gaps
    assert from_bag.curves.values == pytest.approx(from_folder.curves.values, abs=1e-4, nan_ok=True)
    assert len(from_bag.curves.ends) == 3


def test_a_study_is_known_again_by_its_file():
    plan = plan_study("small.yaml", {})
    folder = StudyFolder("study", plan.defaults)
    folder.check_fit(plan.record)
    assert [outcome.seeds for outcome in study_outcomes(folder).conditions] == [[1001, 1002]] * 2


def test_a_calibration_refines_its_robot():
    robot = load_calibrated("khepera2", "calibration.yaml")
    assert (robot.wheels.base, robot.light.bright) == (0.054, 70)
