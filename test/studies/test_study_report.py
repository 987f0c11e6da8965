"""The report on a study, from results whose answers are known."""

from pathlib import Path

import numpy as np
import pytest
from report.test_page import visit  # noqa: F401
from support.builders import table

from alec_ros.report.studies.findings import findings
from alec_ros.report.studies.outcomes import study_outcomes
from alec_ros.report.studies.page import write_study_report
from alec_ros.report.studies.paper import paper_curves, paper_finals
from alec_ros.studies.folder import Condition, FailedTrial, StudyFolder, StudyRecord
from alec_ros.trials.measures import MEASURES
from khepera_driver.support.errors import UserError


def stored_study(curves, points=({},), trials=10, failures=(), **questions):
    """Each group's measures follow its curve of six periods, 0.001 higher in each next trial."""
    settings = {"steps": 600, "period": 100}
    conditions = [
        Condition(group=g, point=p, settings=settings | p) for g in curves for p in points
    ]
    record = StudyRecord(
        name="known",
        function="f",
        trials=trials,
        seed=0,
        conditions=conditions,
        questions=questions,
    )
    folder = StudyFolder("out")
    with folder.claimed(record, {}):
        for index, condition in enumerate(conditions):
            for seed in set(record.seeds) - {failure.seed for failure in failures}:
                values = np.add(curves[condition.group], seed / 1000).round(6).tolist()
                rows = [{"period": n} | dict.fromkeys(MEASURES, v) for n, v in enumerate(values, 1)]
                folder.store(index, seed, {"metrics": rows})
        ending = {"status": "failed" if failures else "finished", "failures": list(failures)}
        folder.conclude(record.model_copy(update=ending))
    return folder


EARLY, LATE = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5], [0.1, 0.3, 0.5, 0.7, 0.7, 0.7]


def claim(condition, **test):
    return {"says": "It is so", "condition": condition, **test}


def test_a_verdict_follows_the_direction_the_steps_and_the_evidence():
    claims = [
        (claim("early", above="late", over="start"), "supported"),
        (claim("early", above="late"), "contradicted"),
        (claim("early", below="late"), "supported"),
        (claim("early", above="late", over="all"), "not supported"),
        (claim("late", below=0.2, over="start"), "supported"),
        (claim("late", below=0.2), "contradicted"),
        (claim("early", above=0.504), "not supported"),
    ]
    folder = stored_study({"early": EARLY, "late": LATE}, claims=[c for c, _ in claims])
    found = findings(study_outcomes(folder))["claims"].only("p", "verdict").rows
    assert [word for _, word in found] == [word for _, word in claims]
    assert found[0][0].value < 0.0001
    assert found[4][0].value == 2 / 2**10


def test_failed_trials_are_named_and_too_few_get_no_verdict():
    failures = [FailedTrial(condition="early", seed=seed, reason="it broke") for seed in (1, 2)]
    claims = [claim("early", above="late")]
    folder = stored_study(
        {"early": EARLY, "late": LATE}, trials=5, failures=failures, claims=claims
    )
    outcomes = study_outcomes(folder)
    assert outcomes.gaps == [
        "Only 6 of 10 trials have results.",
        "early failed with seed 1 and 1 more: it broke.",
    ]
    assert findings(outcomes)["claims"].only("p", "verdict").rows == [[None, "too few trials"]]


def test_the_page_sets_results_beside_the_papers_and_keeps_a_name_as_text(visit):  # noqa: F811
    name = r"=<b>$\bad{_1%&$"
    folder = stored_study(
        {"alec2": LATE, "eb2": EARLY, name: EARLY},
        points=[{"learning.rate": 0.1}, {"learning.rate": 0.2}],
        paper=True,
        shuffles=999,
        claims=[claim("alec2", above=name)],
    )
    said = write_study_report(study_outcomes(folder), folder.path)
    assert "reproduced" in said
    page = visit("out/report.html")
    assert page.locator("b").count() == 0
    assert page.locator("img").count() == 3
    assert "and these do not" in page.inner_text("header")
    assert page.locator("td[data-verdict]").all_inner_texts() == ["reproduced"] * 2
    assert f"{name} (learning.rate=0.2)\t10\t0.504 ± 0.002" in page.inner_text("#final")

    beside = table("out/report_files/paper.csv")[::2]
    assert [(r["paper's energy"], r["difference"], r["within 0.08"]) for r in beside] == [
        ("0.69", "0.0145", "yes"),
        ("0.61", "-0.1055", "no"),
    ]
    assert table("out/report_files/final.csv")[-1]["condition"].startswith(f"'{name}")
    latex = Path("out/report_files/final.tex").read_text()
    assert r"=\textless{}b\textgreater{}\$\textbackslash{}bad\{\_1\%\&\$" in latex
    assert Path("out/report_files/sweep1.pdf").read_bytes().startswith(b"%PDF")
    assert Path("out/report_files/metrics.csv").read_text() == Path("out/metrics.csv").read_text()


def test_alec_report_redraws_a_study_and_refuses_a_table_that_lacks_rows(alec):
    folder = stored_study({"late": LATE}, trials=1)
    assert "0.700" in alec("report out").ends_with(0)
    assert Path("out/report_files/curves.svg").exists()
    lines = folder.table("metrics").read_text().splitlines(keepends=True)
    folder.table("metrics").write_text("".join(lines[:-1]))
    with pytest.raises(UserError, match=r"metrics\.csv is missing or damaged"):
        study_outcomes(folder)


def test_the_papers_curves_end_where_its_tables_say():
    assert len(paper_curves()) == 32
    for key, curve in paper_curves().items():
        assert curve.ends.tolist() == list(range(50_000, 3_000_001, 50_000))
        tolerance = 0.16 if key[1] == "collisions" else 0.011
        assert curve.mean[-10:].mean() == pytest.approx(paper_finals()[key][0], abs=tolerance)
