"""Separate runs and bags, physical or simulated, gathered into conditions."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from alec_ros.learning.checkpoint import SURROUNDINGS
from alec_ros.report.bag_results import measure_trace
from alec_ros.report.results import Results
from alec_ros.report.studies.outcomes import Outcome, Outcomes
from alec_ros.report.summary import Curves, period_ends
from alec_ros.settings import TrialSettings
from alec_ros.studies.folder import Condition
from alec_ros.studies.settings import Questions
from khepera_driver.sim.world import World
from khepera_driver.support.errors import UserError
from khepera_driver.support.settings import declarations, to_flat

PER_RUN_KEYS = ("seed", "start", "calibration", "steps", "period", "out", "checkpoint_interval")
"""Runs that differ only in these are trials of one condition."""


@dataclass
class _Pool:
    settings: dict[str, Any]
    world: World
    trials: list[tuple[int, np.ndarray]] = field(default_factory=list)
    """Each one's seed, and its measures by period."""
    identities: set[tuple] = field(default_factory=set)


def pooled_outcomes(runs: Iterable[tuple[str, Results]], period: int) -> Outcomes:
    """The whole ones among runs, each given with its path, in periods of `period` steps."""
    pools: list[_Pool] = []
    versions: dict[str, str] = {}
    gaps, lengths = [], set()
    for path, run in runs:
        if run.gaps or run.curves is None:
            gaps.append(" ".join([f"Left out {path}, which is partial.", *run.gaps]))
            continue
        if repeated := _add(_pool_for(run, pools), run, _in_periods(path, run, period)):
            gaps.append(f"Left out {repeated:,} of the trials of {path}, as given before.")
        lengths.add(run.settings.steps)
        versions |= run.record.versions
    if not pools:
        raise UserError("every run is partial; report on them one by one, without --period")
    steps = min(lengths)
    if len(lengths) > 1:
        if steps < period:
            raise UserError(f"the shortest run has only {steps:,} steps; give a shorter period")
        steps -= steps % period
        gaps.append(f"The runs differ in length, so only their first {steps:,} steps count.")
    ends = period_ends(steps, period)
    conditions = [
        Outcome(
            Condition(group=name, settings=pool.settings | {"steps": steps, "period": period}),
            Curves(np.array([values[: len(ends)] for _, values in pool.trials]), ends),
            [seed for seed, _ in pool.trials],
        )
        for name, pool in zip(_names(pools), pools, strict=True)
    ]
    return Outcomes("Pooled runs", Questions(), conditions, gaps, versions)


def _pool_for(run: Results, pools: list[_Pool]) -> _Pool:
    flat, scene = to_flat(run.settings), run.scene
    keys = [key for key, _ in declarations(TrialSettings) if key not in PER_RUN_KEYS]
    settings = {key: flat[key] for key in keys if key in flat}
    settings |= {"world": scene.world.name, "robot": scene.robot.name}
    for pool in pools:
        if (pool.settings, pool.world) == (settings, scene.world):
            return pool
    pools.append(_Pool(settings, scene.world))
    return pools[-1]


def _add(pool: _Pool, run: Results, values: np.ndarray) -> int:
    """Add a run's trials, and count those that the pool has: they would narrow its intervals."""
    settings, before = run.settings, len(pool.trials)
    for seed, trial in enumerate(values, start=settings.seed):
        # A simulated trial follows from its seed. A physical one does not.
        course = trial.tobytes() if settings.backend == "serial" else None
        identity = (seed, settings.start, settings.calibration, course)
        if identity not in pool.identities:
            pool.identities.add(identity)
            pool.trials.append((seed, trial))
    return len(values) - (len(pool.trials) - before)


def _in_periods(path: str, run: Results, period: int) -> np.ndarray:
    """A run's measures by trial, period and measure."""
    assert run.curves is not None
    own, (values, ends) = run.settings.period, run.curves
    if period == own:
        return values
    if run.course is not None and len(run.course.trace) == run.settings.steps:
        return measure_trace(run.course.trace, period, run.scene.robot.scale).values
    if period % own:
        raise UserError(
            f"{path} has only its measures for each {own:,} steps; give a multiple as period"
        )
    starts = np.arange(0, len(ends), period // own)
    steps = np.diff(ends, prepend=0)[:, None] * ~np.isnan(values)
    with np.errstate(invalid="ignore"):
        sums = np.add.reduceat(np.nan_to_num(values) * steps, starts, axis=1)
        return sums / np.add.reduceat(steps, starts, axis=1)


def _names(pools: list[_Pool]) -> list[str]:
    """Each pool's controller, with the settings that tell it from the others."""
    names, used = [], Counter[str]()
    for pool in pools:
        own = pool.settings
        telling = [
            f"{key}={value}"
            for key, value in own.items()
            if any(
                other.settings.get(key) != value
                for other in pools
                if key in SURROUNDINGS or other.settings["controller"] == own["controller"]
            )
        ]
        name = own["controller"] + (f" ({', '.join(telling)})" if telling else "")
        used[name] += 1
        names.append(name if used[name] == 1 else f"{name} #{used[name]}")
    return names
