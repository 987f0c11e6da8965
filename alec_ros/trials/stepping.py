"""The compiled loops that drive a block of robots: to their next triggers, or by one step."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from alec_ros.behaviors import MEMORY_SIZE, Behavior
from alec_ros.energy_task import ENERGY
from alec_ros.extensions import LevelUpdate
from alec_ros.goals.system import (
    AVAILABILITY,
    GoalSystem,
    evaluate,
    live_step,
    new_goal_system,
    observe,
)
from alec_ros.motors import motor_use, velocity
from alec_ros.settings import TrialSettings
from alec_ros.trials.measures import Score, new_score, score_step
from alec_ros.trials.pose_error import believed_position
from alec_ros.trials.trace import trace_step
from khepera_driver.drive import body_velocity, set_velocity
from khepera_driver.settings import PAPER_PERIOD
from khepera_driver.sim.motion import true_pose
from khepera_driver.sim.scene import Scene
from khepera_driver.sim.simulator import Simulator, advance, new_simulator
from khepera_driver.support.compiled import allocating_kernel, kernel, list_kernel, record
from khepera_driver.support.compiled_lists import item_at
from khepera_driver.touch import feel_contact

LONGEST_STRETCH = 10_000  # Steps, so that a robot without triggers cannot hold up the caller.


class Trial(NamedTuple):
    """All of one trial but its selector."""

    simulator: Simulator
    goals: GoalSystem
    memory: np.ndarray
    score: Score
    trace: np.ndarray
    state: np.ndarray


class Parts(NamedTuple):
    """Borrowing lists. Functions are pointers in them, so the cached loops do not depend on any.

    Python passes the three apart, since numba is slow to recognize a tuple of lists.
    """

    trials: Sequence[Trial]
    behaviors: Sequence[Behavior]
    updates: Sequence[LevelUpdate]
    """Just one, for all the user's variables."""


class Triggers(NamedTuple):
    """Where each trial of a block has got to. The first five are what `Selector.decide` takes."""

    due: np.ndarray
    step: np.ndarray
    inputs: np.ndarray
    reward: np.ndarray
    improved: np.ndarray
    elapsed: np.ndarray
    summed_well_being: np.ndarray


def new_trial(settings: TrialSettings, scene: Scene, seed: int, trace: np.ndarray) -> Trial:
    """A trial at step 0. `trace` may have no rows."""
    goals = new_goal_system(settings, scene)
    simulator = new_simulator(scene, settings.start, seed, settings.variation)
    simulator = simulator._replace(lit=goals.task.lit)
    body, scale = simulator.body[0], scene.robot.scale
    observe(goals, simulator.proximity.readings, simulator.light.readings, (body.x, body.y))
    return Trial(
        simulator,
        goals,
        np.zeros(MEMORY_SIZE),
        new_score(settings.steps, settings.period, scale),
        trace,
        record(behavior=-1, scale=scale, period=PAPER_PERIOD, extended=bool(settings.variables)),
    )


@kernel
def _step(trial: Trial, left: float, right: float, update_levels: LevelUpdate) -> None:
    """What the nodes do for one frame: command, move, sense, evaluate, count."""
    simulator, goals, state = trial.simulator, trial.goals, trial.state[0]
    body, felt, scale, period = simulator.body[0], goals.state[0], state.scale, state.period
    forward, turn = velocity(left, right, scale, period)
    set_velocity(simulator.drive, forward, turn)
    counted = body.left_travel + body.right_travel
    advance(simulator, period)

    forward, turn = body_velocity(simulator.drive)
    use, position = motor_use(forward, turn, scale, period), (body.x, body.y)
    proximity, light = simulator.proximity.readings, simulator.light.readings
    believed, bumped = position, body.bumped
    if goals.settings[0].sensed:
        # The complement of the body's key is a stream of its own.
        believed = believed_position(~body.key, body.step, body.x, body.y, body.radius)
        travel = (body.left_travel + body.right_travel - counted) / 2
        bumped = feel_contact(goals.touch, proximity, forward * period, travel)
    live_step(goals, proximity, light, believed, bumped, use)
    if state.extended:
        update_levels(goals.signals, goals.perception.senses, use)
    evaluate(goals)

    score_step(trial.score, position, body.bumped, felt.well_being, goals.signals[ENERGY])
    if len(trial.trace):
        pose, well_being = true_pose(simulator.body), felt.well_being
        trace_step(
            trial.trace, felt.step, pose, body.bumped, state.behavior, well_being, goals.signals
        )


@list_kernel
def _drive(parts: Parts, index: int, chosen: int, last_step: int) -> bool:
    """Give whether the trial has come to a trigger that is new."""
    trial, update_levels = item_at(parts.trials, index), item_at(parts.updates, 0)
    felt = trial.goals.state[0]
    if chosen < 0:
        return bool(felt.trigger)
    if chosen != trial.state[0].behavior:
        trial.state[0].behavior = chosen
        trial.memory[:] = 0.0
    behavior = item_at(parts.behaviors, chosen)
    for _ in range(min(last_step - felt.step, LONGEST_STRETCH)):
        left, right = behavior(trial.goals.perception.senses, trial.memory)
        _step(trial, left, right, update_levels)
        if felt.trigger:
            return True
    return False


@list_kernel
def _report(parts: Parts, index: int, out: Triggers) -> None:
    trial = item_at(parts.trials, index)
    felt, first = trial.goals.state[0], trial.goals.settings[0].first_input
    out.step[index], out.reward[index] = felt.step, felt.well_being
    out.improved[index], out.elapsed[index] = felt.improved, felt.elapsed
    out.summed_well_being[index] = felt.summed_well_being
    for column in range(out.inputs.shape[1]):
        out.inputs[index, column] = trial.goals.signals[first + column]


@allocating_kernel
def drive_to_triggers(
    trials: Sequence[Trial],
    behaviors: Sequence[Behavior],
    updates: Sequence[LevelUpdate],
    chosen: np.ndarray,
    last_step: int,
    out: Triggers,
) -> None:
    """Run each trial's chosen behavior, if it has one, to its next trigger or to `last_step`."""
    parts = Parts(trials, behaviors, updates)
    for index in range(len(chosen)):
        out.due[index] = _drive(parts, index, chosen[index], last_step)
        _report(parts, index, out)


@allocating_kernel
def drive_one_step(
    trials: Sequence[Trial],
    behaviors: Sequence[Behavior],
    updates: Sequence[LevelUpdate],
    motors: np.ndarray,
    moving: np.ndarray,
    views: np.ndarray,
    out: Triggers,
) -> None:
    """Apply motor values to the trials that are `moving`, and fill each trial's view.

    A view is each sensor's proximity, each sensor's light, the levels, and the availability.
    """
    parts = Parts(trials, behaviors, updates)
    for index in range(len(moving)):
        _step_and_look(parts, index, motors[index], moving[index], views[index])
        _report(parts, index, out)


@list_kernel
def _step_and_look(
    parts: Parts, index: int, motors: np.ndarray, moving: bool, view: np.ndarray
) -> None:
    trial = item_at(parts.trials, index)
    if moving:
        _step(trial, motors[0], motors[1], item_at(parts.updates, 0))
    goals, senses = trial.goals, trial.goals.perception.senses
    sensors = len(senses.proximity)
    for sensor in range(sensors):
        view[sensor], view[sensors + sensor] = senses.proximity[sensor], senses.light[sensor]
    for level in range(len(goals.needs)):
        view[2 * sensors + level] = goals.signals[level]
    view[-1] = goals.signals[AVAILABILITY]
