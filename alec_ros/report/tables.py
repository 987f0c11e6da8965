"""A report's data as CSV files, in the formats of a run's own folder."""

from pathlib import Path

from alec_ros.behaviors import BEHAVIORS
from alec_ros.goals.system import INPUT_NAMES
from alec_ros.learning.rules import Rule
from alec_ros.report.results import Results
from alec_ros.report.rule_text import condition
from alec_ros.trials.decision_log import DecisionLog
from alec_ros.trials.folder import RunFolder, measure_cells, write_table
from alec_ros.trials.measures import MEASURES

RULE_COLUMNS = ("rule", "behavior", "condition", "success_rate", "successes", "failures")


def write_tables(results: Results, place: Path) -> None:
    """Write each table for which a run has the data. No cell holds a user's text."""
    folder = RunFolder(place)
    if (curves := results.curves) is not None:
        folder.write_measures(results.settings.controller, enumerate(curves.values, start=1))
        final = ([n, *measure_cells(row)] for n, row in enumerate(curves.final()[0], start=1))
        write_table(place / "final.csv", ("trial", *MEASURES), final)
    if (course := results.course) is not None:
        folder.write_trace(course.trace.rows)
        log = DecisionLog(folder.decisions)
        for decision in course.decisions.tolist():
            log.add(decision)
        log.flush()
    if results.rules:
        write_table(place / "rules.csv", RULE_COLUMNS, map(_rule_row, results.rules))


def _rule_row(rule: Rule) -> list[object]:
    counts = measure_cells((rule.success_rate, rule.successes, rule.failures))
    return [rule.slot, list(BEHAVIORS)[rule.behavior], condition(rule, INPUT_NAMES), *counts]
