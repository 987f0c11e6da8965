"""The tables of a report on several conditions."""

from collections.abc import Iterator

import numpy as np

from alec_ros.report.studies import pace, paper
from alec_ros.report.studies.outcomes import Outcome, Outcomes
from alec_ros.report.studies.table_formats import Cell, Number, Table, as_text
from alec_ros.report.studies.verdicts import judge
from alec_ros.report.summary import half_width
from alec_ros.studies.statistics import randomized_anova
from alec_ros.trials.measures import MEASURES

TITLES = {name: f"{name} (%)" if name == "collisions" else name for name in MEASURES}
ENERGY_COLUMNS = ("energy", "paper's energy", "difference", f"within {paper.ENERGY_TARGET}")
OTHER_MEASURES = [name for name in MEASURES if name != "energy"]
SPANS = {"start": "first sixth", "end": "last sixth", "all": "all steps"}

Row = list[Cell]


def findings(outcomes: Outcomes) -> dict[str, Table]:
    """Each table that has rows, by the name of its files."""
    pairs = (title for m in OTHER_MEASURES for title in (TITLES[m], f"paper's {TITLES[m]}"))
    effects = ("algorithm F", "algorithm p", "interaction F", "interaction p")
    tables = {
        "final": (("condition", "trials", *TITLES.values()), _final_rows),
        "pace": (pace.COLUMNS, pace.pace_rows),
        "paper": (("condition", *ENERGY_COLUMNS, *pairs), _paper_rows),
        "claims": (("claim", "test", "value", "against", "p", "verdict"), _claim_rows),
        "anova": (("condition", "against", "measure", *effects), _anova_rows),
    }
    return {
        name: Table(columns, rows)
        for name, (columns, rows_of) in tables.items()
        if (rows := list(rows_of(outcomes)))
    }


def cautions(outcomes: Outcomes) -> list[str]:
    """What a reader must know before comparing the numbers."""
    conditions, said = [outcome.condition for outcome in outcomes.conditions], []
    if outcomes.questions.paper and any(c.settings["steps"] != paper.STEPS for c in conditions):
        said.append(f"The paper's trials have {paper.STEPS:,} steps, and these do not.")
    if physical := [c.name for c in conditions if c.settings.get("backend") == "serial"]:
        said.append(f"Positions and bumps of {', '.join(physical)} are the robot's own estimates.")
    return outcomes.gaps + said


def summary(outcomes: Outcomes, tables: dict[str, Table]) -> str:
    """The main tables for a terminal."""
    parts = [f"Over the last sixth of the steps, with 95% intervals:\n{as_text(tables['final'])}"]
    parts.append(f"With a 95% interval; a dash means not in this run:\n{as_text(tables['pace'])}")
    if "paper" in tables:
        parts.append(as_text(tables["paper"].only("condition", *ENERGY_COLUMNS)))
    if "claims" in tables:
        parts.append(as_text(tables["claims"].only("claim", "value", "against", "p", "verdict")))
    return "\n\n".join(filter(None, [*parts, "\n".join(cautions(outcomes))])) + "\n"


def estimate(values: np.ndarray, style: str = ".3f") -> Number | None:
    """The mean over trials, with its interval if there are several."""
    if len(values) == 0 or np.isnan(values).any():
        return None
    return Number(values.mean(), style, float(half_width(values)) if len(values) > 1 else None)


def finals(outcome: Outcome, style: str = ".3f") -> dict[str, Number | None]:
    """Each measure over the last sixth."""
    columns = outcome.curves.final()[0].T
    return {name: estimate(values, style) for name, values in zip(MEASURES, columns, strict=True)}


def _final_rows(outcomes: Outcomes) -> Iterator[Row]:
    for outcome in outcomes.conditions:
        yield [outcome.condition.name, Number(len(outcome.seeds), "d"), *finals(outcome).values()]


def _paper_rows(outcomes: Outcomes) -> Iterator[Row]:
    for outcome in outcomes.conditions if outcomes.questions.paper else ():
        ours, theirs = finals(outcome, ".2f"), _paper_finals(outcome.condition.group)
        if (energy := ours["energy"]) and "energy" in theirs:
            difference = energy.value - theirs["energy"].value
            yield [
                outcome.condition.name,
                energy,
                theirs["energy"],
                Number(difference, "+.3f"),
                "yes" if abs(difference) <= paper.ENERGY_TARGET else "no",
                *(side.get(measure) for measure in OTHER_MEASURES for side in (ours, theirs)),
            ]


def _paper_finals(controller: str) -> dict[str, Number]:
    return {
        measure: Number(mean, ".2f", margin)
        for (name, measure), (mean, margin) in paper.paper_finals().items()
        if name == controller
    }


def _claim_rows(outcomes: Outcomes) -> Iterator[Row]:
    for claim in outcomes.questions.claims:
        direction = "below" if claim.above is None else "above"
        test = f"{claim.measure}, {SPANS[claim.over]}: {claim.condition} {direction} {claim.rival}"
        for place, groups in outcomes.points():
            word, p, own, rival = judge(claim, groups, outcomes.questions)
            yield [
                f"{claim.says} ({place})" if place else claim.says,
                test,
                estimate(own),
                Number(rival, "g") if isinstance(rival, float) else estimate(rival),
                None if p is None else _p_value(p),
                word,
            ]


def _anova_rows(outcomes: Outcomes) -> Iterator[Row]:
    for _, groups in outcomes.points():
        first, *others = groups
        pairs = outcomes.questions.comparisons
        for one, other in [(name, first) for name in others] if pairs is None else pairs:
            if all(name in groups and len(groups[name].seeds) > 1 for name in (one, other)):
                yield from _compared(groups[one], groups[other], outcomes.questions.shuffles)


def _compared(one: Outcome, other: Outcome, shuffles: int) -> Iterator[Row]:
    # A last period of under 100 steps may have no distance.
    whole = ~np.isnan(np.concatenate([one.curves.values, other.curves.values])).any(axis=(0, 2))
    if not whole.any():
        return
    anova = randomized_anova(one.curves.values[:, whole], other.curves.values[:, whole], shuffles)
    for index, measure in enumerate(MEASURES):
        row: Row = [one.condition.name, other.condition.name, measure]
        for f, p in anova:
            row += (
                [None, None]
                if np.isnan(f[index])
                else [Number(f[index], ".2f"), _p_value(p[index])]
            )
        yield row


def _p_value(p: float) -> Number:
    return Number(p, ".2g" if p < 0.001 else ".3f")
