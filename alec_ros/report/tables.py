"""A report's data as CSV files, in the formats of a run's own folder."""

from pathlib import Path

from alec_ros.layout import Layout
from alec_ros.learning.rules import Rule
from alec_ros.report.results import Results
from alec_ros.report.rule_text import condition
from alec_ros.trials.decision_log import DecisionLog
from alec_ros.trials.folder import RunFolder, measure_cells, write_table
from alec_ros.trials.measures import MEASURES

RULE_COLUMNS = ("rule", "behavior", "condition", "success_rate", "successes", "failures")


def write_tables(results: Results, place: Path) -> None:
    """Write each table for which a run has the data. A user's names in them are identifiers."""
    folder, layout = RunFolder(place), results.settings.layout
    if (curves := results.curves) is not None:
        folder.write_measures(results.settings.controller, enumerate(curves.values, start=1))
        final = ([n, *measure_cells(row)] for n, row in enumerate(curves.final()[0], start=1))
        write_table(place / "final.csv", ("trial", *MEASURES), final)
    if (course := results.course) is not None:
        folder.write_trace(course.trace.rows, layout)
        log = DecisionLog(folder.decisions, layout)
        for decision in course.decisions.tolist():
            log.add(decision)
        log.flush()
    if results.rules:
        write_table(
            place / "rules.csv", RULE_COLUMNS, (_rule_row(rule, layout) for rule in results.rules)
        )


def _rule_row(rule: Rule, layout: Layout) -> list[object]:
    counts = measure_cells((rule.success_rate, rule.successes, rule.failures))
    return [rule.slot, layout.behaviors[rule.behavior], condition(rule, layout.inputs), *counts]
