"""`alec affordance`, from the experiment file to the page."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from support.builders import REPOSITORY, table

from alec_ros.report.affordances.findings import findings
from alec_ros.report.affordances.maps import picture_model
from alec_ros.report.affordances.results import read_results
from alec_ros.studies import affordance_trials
from alec_ros.studies.affordance_planning import plan_experiment
from alec_ros.studies.affordance_settings import AffordanceQuestions
from alec_ros.studies.folder import StudyFolder
from khepera_driver.support.errors import UserError
from khepera_driver.support.files import shipped

SMALL = (
    "--trials 2 --epochs 2 --sequences 10 --new-sequences 1 --sequence-steps 8 --goals 1"
    " --validation-sequences 10 --planner.iterations 1 --planner.horizon 2"
)


def test_the_study_writes_its_numbers_models_and_figures(alec):
    shutil.copy(REPOSITORY / "config/worlds/jets-validation.yaml", "mine.yaml")
    line = f"affordance study {SMALL} --validation-world mine.yaml --workers 1 --out out"
    assert "jsd below fresh-random" in alec(line).ends_with(0)
    Path("mine.yaml").unlink()

    losses, folder = table("out/losses.csv"), StudyFolder("out")
    assert ",".join(losses[0]) == "condition,seed,epoch,validation_nll,restricted_nll,fog_share"
    names = ["global", "random", "fresh-random", "au", "sd", "jsd"]
    assert [row["condition"] for row in losses] == np.repeat(names, 4).tolist()
    alone = affordance_trials.run(folder.record().conditions[5].settings, [1002], Path("out"), id)[
        0
    ]
    assert alone["losses"][1]["restricted_nll"] == float(losses[-1]["restricted_nll"])
    assert alone["models"] == Path("out/models/6_jsd_1002.safetensors").read_bytes()
    drawn = {path.stem for path in Path("out/report_files").glob("*.pdf")}
    assert drawn == {
        "worlds",
        "sensors",
        "sensor_maps",
        "losses",
        "fog",
        "maps",
        "speeds",
        "visits",
    }

    results = read_results(folder)
    for name, ends in {
        "au": (-1, -1.01),
        "sd": (-3, -3),
        "jsd": (-2, -9),
        "random": (0, 0),
    }.items():
        results[name].curves["restricted_nll"][:, -1] = ends
    claim = {"says": "", "condition": "au", "measure": "restricted_nll"}
    questions = AffordanceQuestions(claims=[claim | {"above": ["sd", "jsd", "random"]}])
    verdicts = [row[-1] for row in findings(results, questions)["claims"].rows]
    assert verdicts == ["supported", "not supported", "contradicted"]

    picture_model("out/models/6_jsd_1001.safetensors", "maze:4", 2, Path("map.png"))
    assert Path("map.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(UserError, match="has 5 members"):
        picture_model("out/models/6_jsd_1001.safetensors", "maze:4", 6, Path("map.png"))


@pytest.mark.parametrize("name", shipped("experiment"))
def test_a_shipped_experiment_is_valid_and_uses_seeds_not_tuned_on(name):
    assert plan_experiment(name, {}, {}).record.seeds == range(1001, 1006)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("conditions: {a: {explor: jsd}}", "condition 'a': unknown key 'explor'.*explore"),
        ("conditions: {a: {world: nowhere.yaml}}", "nowhere.yaml' is neither a file"),
        ("conditions: {a: {planner: {elites: 99}}}", "99 elites need as many candidates"),
        ("conditions: {a: {sequences: 10000, sequence_steps: 9999}}", "5,000,000 transitions"),
        (
            "conditions: {a: {}}\n"
            "claims: [{says: x, condition: a, measure: fog_share, above: [b]}]",
            r"claims\[0\]: there is no condition 'b'",
        ),
    ],
)
def test_a_bad_experiment_file_is_refused_with_its_cause(content, message):
    Path("mine.yaml").write_text(content)
    with pytest.raises(UserError, match=f"mine.yaml: .*{message}"):
        plan_experiment("mine.yaml", {}, {})
