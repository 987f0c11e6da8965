"""The tables of an affordance report."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from scipy.special import stdtrit

from alec_ros.report.affordances.results import Result
from alec_ros.report.studies.table_formats import Cell, Number, Table
from alec_ros.studies.affordance_settings import AffordanceClaim, AffordanceQuestions

TITLES = {
    "validation_nll": "validation NLL",
    "restricted_nll": "restricted NLL",
    "fog_share": "share of steps in fog",
}
SPANS = {"end": "last tenth", "all": "all epochs"}


def margin(values: np.ndarray) -> np.ndarray:
    """Half of the 95% interval of the mean over the first axis, by Student's t: seeds are few."""
    count = len(values)
    return np.asarray(stdtrit(count - 1, 0.975) * values.std(axis=0, ddof=1) / np.sqrt(count))


def estimate(values: Iterable[float], style: str = ".2f") -> Number | None:
    """The mean over seeds, with its interval if there are several."""
    array = np.array(list(values))
    if len(array) == 0:
        return None
    return Number(array.mean(), style, float(margin(array)) if len(array) > 1 else None)


def findings(results: Mapping[str, Result], questions: AffordanceQuestions) -> dict[str, Table]:
    """Each table that has rows, by the name of its files."""
    final: list[list[Cell]] = []
    fit: list[list[Cell]] = []
    for name, result in results.items():
        losses = [estimate(result.by_seed(measure).values()) for measure in list(TITLES)[:2]]
        fog = estimate(result.by_seed("fog_share", "all").values())
        median, rmse, coverage, goals = result.scores.values()
        counts = (Number(len(result.seeds), "d"), Number(result.settings.interactions, ",d"))
        final.append([name, *counts, *losses, fog, estimate(goals)])
        fit.append([name, estimate(median), estimate(rmse, ".4f"), estimate(coverage, ".3f")])
    claims = [row for claim in questions.claims for row in _tests(claim, results, questions.paper)]
    tables = {
        "final": Table(("condition", "seeds", "steps", *TITLES.values(), "goals reached"), final),
        "fit": Table(("condition", "median NLL", "RMSE", "within two sigmas"), fit),
        "claims": Table(("claim", "test", "difference", "verdict"), claims),
    }
    return {name: table for name, table in tables.items() if table.rows}


def _tests(
    claim: AffordanceClaim, results: Mapping[str, Result], paper: bool
) -> Iterator[list[Cell]]:
    """Conditions with the same seed start alike, so differences are taken seed by seed."""

    def by_seed(name: str) -> dict[int, float]:
        return results[name].by_seed(claim.measure, claim.over) if name in results else {}

    confirmed, own = "reproduced" if paper else "supported", by_seed(claim.condition)
    for side, sign, rivals in (("above", 1, claim.above), ("below", -1, claim.below)):
        for rival in rivals:
            other = by_seed(rival)
            difference = estimate(own[seed] - other[seed] for seed in own if seed in other)
            if difference is None or difference.margin is None:
                verdict = "too few trials"
            elif abs(difference.value) <= difference.margin:
                verdict = f"not {confirmed}"
            else:
                verdict = confirmed if sign * difference.value > 0 else "contradicted"
            test = f"{TITLES[claim.measure]}, {SPANS[claim.over]}: {claim.condition} {side} {rival}"
            yield [claim.says, test, difference, verdict]
