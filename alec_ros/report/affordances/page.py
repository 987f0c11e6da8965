"""The page on an affordance study, and the files beside it."""

from pathlib import Path

from alec_ros.report.affordances.figures import figures_of
from alec_ros.report.affordances.findings import findings
from alec_ros.report.affordances.results import read_results
from alec_ros.report.studies.outcomes import gaps_in
from alec_ros.report.studies.page import publish_study
from alec_ros.report.studies.table_formats import as_text
from alec_ros.studies.affordance_settings import AffordanceQuestions
from alec_ros.studies.folder import StudyFolder
from khepera_driver.support.settings import validated


def write_affordance_report(folder: StudyFolder, place: Path) -> str:
    """Write the page, its figures, and its tables as CSV and LaTeX. Give a text for a terminal."""
    record, results = folder.record(), read_results(folder)
    questions = validated(AffordanceQuestions, record.questions, str(folder.record_file))
    tables = findings(results, questions)
    gaps = gaps_in(record, sum(len(result.seeds) for result in results.values()))
    values = {
        "title": f"Affordances: {record.name}",
        "questions": questions,
        "cautions": gaps,
        "partial": bool(gaps),
        "versions": record.versions,
    }
    page = publish_study(
        place,
        "affordances.html",
        lambda: figures_of(list(results.values())),
        tables,
        record.conditions,
        values,
    )
    parts = [f"Means over seeds, with 95% intervals:\n{as_text(tables['final'])}"]
    if "claims" in tables:
        parts.append(as_text(tables["claims"].only("test", "difference", "verdict")))
    return "\n\n".join([*parts, *gaps, f"Report: {page}"])
