"""How soon a condition has learned."""

import numpy as np
import pytest

from alec_ros.report.studies.outcomes import Outcome, Outcomes
from alec_ros.report.studies.pace import pace_rows
from alec_ros.report.summary import Curves
from alec_ros.studies.folder import Condition
from alec_ros.studies.planning import plan_study
from alec_ros.studies.settings import Questions


@pytest.mark.parametrize(
    ("energies", "expected"),
    [
        ([[0.6, 0.9, 0.6]], [0, 0, 0, 0]),
        ([[0.9, 0.5, 0.7]], [200, 200, 200, 0]),
        ([[0.9, 0.9, 0.3]], [None, None, None, 1]),
        ([[0.1, 0.9, 0.9], [0.1, 0.4, 0.39]], [100, 100, None, 1]),
    ],
    ids=["always", "after a dip", "never", "one trial in two"],
)
def test_energy_must_stay_high_for_good(energies, expected):
    curves = Curves(np.repeat(np.array(energies)[..., None], 4, axis=2), np.array([100, 200, 300]))
    outcome = Outcome(Condition(group="a", settings={}), curves, list(range(len(energies))))
    ((_, *cells),) = pace_rows(Outcomes("", Questions(), [outcome], [], {}))
    assert [cell and cell.value for cell in cells] == expected


@pytest.mark.parametrize("name", ["alec4", "alec4-mazes", "alec4-ablations"])
def test_the_studies_of_alec4_have_distinct_conditions_and_fresh_seeds(name):
    record = plan_study(name, {}).record
    settings = [condition.settings for condition in record.conditions]
    assert all(settings.count(each) == 1 for each in settings)
    assert record.seeds[0] > 1000
