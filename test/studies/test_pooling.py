"""`alec report PATH... --period N`."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support.bags import square_trial, write_bag, write_square_trial
from support.builders import finished, settings, square, table

from alec_ros.report.results import Results
from alec_ros.report.studies.pooling import pooled_outcomes
from alec_ros.report.summary import Curves, period_ends
from alec_ros.trials.folder import RunRecord
from alec_ros.trials.measures import measures
from khepera_driver.support.errors import UserError


def run(seed=1, steps=2500, period=500, **values):
    """The results of `alec train`."""
    values |= {"seed": seed, "steps": steps, "period": period}
    (trial,) = finished([seed], **values).trials
    curves = Curves(measures(trial.score.periods)[None], period_ends(steps, period))
    record = RunRecord.model_construct(versions={})
    return Results(record, settings(**values), square(), curves, None, None)


def pool(*runs, period=1000):
    return pooled_outcomes([(f"run{n}", each) for n, each in enumerate(runs)], period)


def test_joined_periods_equal_those_of_a_run_with_the_longer_period():
    (outcome,) = pool(run(period=500)).conditions
    assert outcome.curves.ends.tolist() == [1000, 2000, 2500]
    assert np.allclose(outcome.curves.values, run(period=1000).curves.values, rtol=1e-12)
    with pytest.raises(UserError, match="run0 has only its measures for each 500 steps"):
        pool(run(), period=700)


def test_runs_are_pooled_by_their_settings_and_no_trial_counts_twice():
    other_world = replace(run(controller="eb2"), scene=square(lamps=[{"position": [0.5, 0.9]}]))
    outcomes = pool(
        run(1),
        run(2, steps=4000),
        run(1, learning__rate=0.2),
        run(controller="eb2"),
        other_world,
        run(2),
    )
    assert {outcome.condition.name: outcome.seeds for outcome in outcomes.conditions} == {
        "alec2 (learning.rate=0.15)": [1, 2],
        "alec2 (learning.rate=0.2)": [1],
        "eb2": [1],
        "eb2 #2": [1],
    }
    assert outcomes.gaps == [
        "Left out 1 of the trials of run5, as given before.",
        "The runs differ in length, so only their first 2,000 steps count.",
    ]


def test_robot_and_simulator_meet_in_one_report_without_the_partial_bag(alec):
    write_square_trial("simulated")
    write_square_trial("robot", backend="serial")
    write_bag("cut", list(square_trial())[:1000])
    said = alec("report simulated robot cut --period 200 --out all").ends_with(0)
    for text in (said, Path("all/report.html").read_text()):
        assert "Left out cut, which is partial" in text
        assert "Positions and bumps of alec4 (backend=serial)" in text
    rows = table("all/report_files/metrics.csv")
    assert [(row["condition"], row["energy"], row["collisions"]) for row in rows] == [
        ("alec4 (backend=sim)", "0.25", "10"),
        ("alec4 (backend=serial)", "0.25", "20"),
    ]
    assert "exists" in alec("report robot --period 200 --out all").ends_with(2)
