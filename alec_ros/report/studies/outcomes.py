"""The curves of each condition, as a report on several conditions needs them."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from alec_ros.report.summary import Curves, damaged, period_ends
from alec_ros.studies.folder import Condition, StudyFolder, StudyRecord, text_cell
from alec_ros.studies.settings import Questions
from alec_ros.trials.measures import MEASURES
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import validated


class Outcome(NamedTuple):
    """A condition that has results."""

    condition: Condition
    curves: Curves
    seeds: list[int]


@dataclass(frozen=True)
class Outcomes:
    """All that such a report shows."""

    title: str
    questions: Questions
    conditions: list[Outcome]
    gaps: list[str]
    """Sentences on what is missing or was left out."""
    versions: dict[str, str]

    def points(self) -> Iterator[tuple[str, dict[str, Outcome]]]:
        """Each point of the sweep in words, with its conditions by group. Without a sweep, one."""
        points: dict[str, dict[str, Outcome]] = {}
        for outcome in self.conditions:
            points.setdefault(outcome.condition.place, {})[outcome.condition.group] = outcome
        return iter(points.items())


def study_outcomes(folder: StudyFolder) -> Outcomes:
    """What a study has written to its folder."""
    record = folder.record()
    if record.status != "finished" and not folder.table("metrics").exists():
        raise UserError(f"{folder.path} has no results yet; go on with alec study")
    stored, conditions = _read_metrics(folder), []
    for condition in record.conditions:
        trials = stored.get(text_cell(condition.name), {})
        ends = period_ends(condition.settings["steps"], condition.settings["period"])
        lacking = record.status == "finished" and list(trials) != list(record.seeds)
        if lacking or any(len(rows) != len(ends) for rows in trials.values()):
            raise damaged(folder.table("metrics"))
        if trials:
            curves = Curves(np.array(list(trials.values())), ends)
            conditions.append(Outcome(condition, curves, list(trials)))
    if not conditions:
        raise damaged(folder.table("metrics"))
    questions = validated(Questions, record.questions, str(folder.record_file))
    gaps = gaps_in(record, sum(len(outcome.seeds) for outcome in conditions))
    return Outcomes(record.name, questions, conditions, gaps, record.versions)


def failure_lines(record: StudyRecord) -> list[str]:
    """A sentence for each cause of failure in each condition."""
    seeds: dict[tuple[str, str], list[int]] = {}
    for failure in record.failures:
        seeds.setdefault((failure.condition, failure.reason), []).append(failure.seed)
    return [
        f"{name} failed with seed {found[0]}"
        + (f" and {len(found) - 1:,} more" if found[1:] else "")
        + f": {reason}."
        for (name, reason), found in seeds.items()
    ]


def gaps_in(record: StudyRecord, have: int) -> list[str]:
    """Sentences on what a study lacks, if `have` trials have results."""
    if record.status == "finished":
        return []
    wanted = record.trials * len(record.conditions)
    return [f"Only {have:,} of {wanted:,} trials have results.", *failure_lines(record)]


def _read_metrics(folder: StudyFolder) -> dict[str, dict[int, list[list[float]]]]:
    stored: dict[str, dict[int, list[list[float]]]] = {}
    try:
        with folder.table("metrics").open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file, restval="cut short"):
                periods = stored.setdefault(row["condition"], {}).setdefault(int(row["seed"]), [])
                periods.append([float(row[measure] or "nan") for measure in MEASURES])
                if int(row["period"]) != len(periods):
                    raise damaged(folder.table("metrics"))
    except (OSError, ValueError, KeyError):
        raise damaged(folder.table("metrics")) from None
    return stored
