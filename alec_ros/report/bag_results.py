"""A bag's results, measured by the code that measures a live trial."""

from dataclasses import replace

from alec_ros.bags.reader import Bag
from alec_ros.bags.recording import Recording
from alec_ros.report.results import Course, Results, Trace, explorer_in, unfinished
from alec_ros.report.rule_text import rules_from_values
from alec_ros.report.summary import Curves, period_ends
from alec_ros.trials.folder import RunFolder
from alec_ros.trials.measures import measures, new_score, score_step
from khepera_driver.sim.scene import Scene


def bag_results(bag: Bag, namespace: str | None = None) -> Results:
    """What a bag holds of a trial."""
    recording = Recording(bag, namespace)
    record, world, robot = recording.description
    settings = record.resolved(str(bag.path))
    trace = Trace(recording.trace, settings.layout)
    gaps = [f"{path.name} breaks off early." for path in sorted(bag.damaged)]
    gaps += [f"Nothing was recorded on {topic}." for topic in recording.silent]
    if len(trace) < settings.steps:
        span = f", from step {trace['step'][0]:,.0f} to {trace['step'][-1]:,.0f}" if trace else ""
        gaps.append(f"The bag holds {len(trace):,} of {settings.steps:,} steps{span}.")
    return Results(
        record,
        settings,
        Scene(robot, world),
        measure_trace(trace, settings.period, robot.scale) if trace else None,
        Course(trace, recording.decisions, recording.lit) if trace else None,
        rules_from_values(recording.rule_values, settings.layout.inputs),
        gaps,
    )


def recorded_results(folder: RunFolder) -> Results:
    """A run's bag has the steps, even after a kill, and its record knows how it ended."""
    results, record = bag_results(Bag(folder.bag)), folder.record()
    gaps = unfinished(record) + results.gaps
    return replace(results, record=record, gaps=gaps, explorer=explorer_in(folder))


def measure_trace(trace: Trace, period: int, scale: float) -> Curves:
    """The measures of a trace that has every step."""
    score = new_score(len(trace), period, scale)
    columns = (trace[name].tolist() for name in ("x", "y", "bumped", "well_being", "energy"))
    for x, y, bumped, well_being, energy in zip(*columns, strict=True):
        score_step(score, (x, y), bumped > 0, well_being, energy)
    return Curves(measures(score.periods)[None], period_ends(len(trace), period))
