"""The shipped studies."""

import json

import pytest

from alec_ros.report.studies.paper import paper_finals
from alec_ros.studies.planning import plan_study


@pytest.mark.parametrize(
    ("name", "conditions", "trials"),
    [("paper", 9, 100), ("ablations", 11, 100), ("temperature", 8, 50)],
)
def test_every_condition_resolves_to_settings_of_its_own(name, conditions, trials):
    record, files, *_ = plan_study(name, {})
    assert (record.seeds, files) == (range(1001, 1001 + trials), {})
    distinct = {json.dumps(each.settings | {"controller": ""}) for each in record.conditions}
    assert len(distinct) == len(record.conditions) == conditions
    for condition in record.conditions:
        assert condition.settings["steps"] == 3_000_000
        assert condition.settings["controller"] == condition.group
        assert (condition.group, "energy") in paper_finals()
