"""Judging a study's claims."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from alec_ros.report.studies.outcomes import Outcome
from alec_ros.report.summary import FINAL_SHARE, Curves
from alec_ros.studies.settings import Claim, Questions
from alec_ros.studies.statistics import (
    SIGNIFICANCE,
    can_be_significant,
    randomized_anova,
    sign_flip_test,
)
from alec_ros.trials.measures import MEASURES

NO_TRIALS = np.empty(0)


class Verdict(NamedTuple):
    """On one claim, at one point of a sweep."""

    word: str
    p: float | None
    own: np.ndarray
    """Each trial's mean over the claim's steps."""
    rival: np.ndarray | float


def judge(claim: Claim, groups: Mapping[str, Outcome], questions: Questions) -> Verdict:
    """The test is two-sided, so that a claim can be contradicted as well as confirmed."""

    def means(name: str) -> np.ndarray:
        return _trial_means(groups[name].curves, claim) if name in groups else NO_TRIALS

    own = means(claim.condition)
    rival = means(claim.rival) if isinstance(claim.rival, str) else float(claim.rival)
    if not can_be_significant(len(own), None if isinstance(rival, float) else len(rival)):
        return Verdict("too few trials", None, own, rival)
    if isinstance(rival, float):
        p = sign_flip_test(own - rival, questions.shuffles)
    else:
        anova = randomized_anova(own[:, None, None], rival[:, None, None], questions.shuffles)
        p = anova.algorithm.p.item()
    confirmed = "reproduced" if questions.paper else "supported"
    if p >= SIGNIFICANCE:
        return Verdict(f"not {confirmed}", p, own, rival)
    as_claimed = (own.mean() > np.mean(rival)) == (claim.above is not None)
    return Verdict(confirmed if as_claimed else "contradicted", p, own, rival)


def _trial_means(curves: Curves, claim: Claim) -> np.ndarray:
    measure = MEASURES.index(claim.measure)
    if claim.over == "end":
        means = curves.final()[0][:, measure]
    else:
        steps = np.diff(curves.ends, prepend=0)
        share = FINAL_SHARE if claim.over == "start" else 1
        counts = curves.ends - steps < curves.ends[-1] * share - 0.5
        values = np.ma.masked_invalid(curves.values[:, counts, measure])
        means = np.ma.filled(np.ma.average(values, axis=1, weights=steps[counts]), np.nan)
    return means[~np.isnan(means)]
