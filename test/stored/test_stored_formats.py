"""Each folder here was written by the release that it is named for, and is never changed."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from support.builders import table
from support.ros import needs

from affordance_ros.checkpoint import StoredModel
from affordance_ros.rocket.body import SHAPE
from alec_ros.bags.reader import Bag
from alec_ros.learning.agents import Agents
from alec_ros.learning.checkpoint import Checkpoint
from alec_ros.report.affordances.results import read_results
from alec_ros.report.bag_results import bag_results
from alec_ros.report.results import folder_results
from alec_ros.report.studies.outcomes import study_outcomes
from alec_ros.resolution import resolve
from alec_ros.settings import RunSettings
from alec_ros.studies.affordance_planning import plan_experiment
from alec_ros.studies.folder import StudyFolder
from alec_ros.studies.planning import plan_study
from alec_ros.trials import training
from alec_ros.trials.folder import RunFolder
from khepera_driver.calibration import load_calibrated


@pytest.fixture(autouse=True)
def _stored():
    for release in ("0.1.0", "0.2.0"):
        shutil.copytree(Path(__file__).parent / release, ".", dirs_exist_ok=True)


@pytest.mark.parametrize("path", ["trained/agents/trial_0001", "explored/agent"])
def test_a_checkpoint_gives_a_fresh_trial_all_that_it_holds(path):
    path += ".safetensors"
    agents = Agents(resolve(RunSettings, {"checkpoint": path}), [1])
    agents.save(0, Path("again.safetensors"), step=0)
    stored, again = map(safetensors.numpy.load_file, (path, "again.safetensors"))
    for name, array in stored.items():
        assert np.array_equal(array, again[name]), name
    assert Checkpoint(path).header.steps == Checkpoint("again.safetensors").header.steps > 100


def test_a_run_folder_goes_on_from_where_it_ended():
    folder = training.reopen(RunFolder("trained"), {"steps": 1000, "out": "further"})
    training.train(folder, False, lambda steps: None)
    further = table("further/metrics.csv")
    assert len(further) == 10
    assert [row for row in further if row["period"] != "5"] == table("trained/metrics.csv")


@needs("rclpy")
def test_an_interrupted_graph_goes_on_with_its_explorer(alec):
    before, known = table("explored/trace.csv"), StoredModel("explored").header.interactions
    assert len(bag_results(Bag("explored")).course.trace) >= len(before) > 100
    alec("run --resume explored --speed max").ends_with(0)
    assert table("explored/trace.csv")[: len(before)] == before
    assert StoredModel("explored").header.interactions > known > 50


def test_an_affordance_study_and_its_model_open():
    plan = plan_experiment("jets.yaml", {}, {})
    folder = StudyFolder("experiment", plan.defaults)
    folder.check_fit(plan.record)
    model = StoredModel(read_results(folder)["jsd"].model)
    for name, array in model.ensemble(SHAPE).arrays().items():
        assert np.array_equal(array, model.archive.arrays[name])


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
