"""The compiled loop that drives each robot of a block to its next trigger."""

from typing import Any, NamedTuple

import numba
import numpy as np

from alec_ros.behaviors import BEHAVIORS, MEMORY_SIZE, Behavior
from alec_ros.energy_task import ENERGY
from alec_ros.goals.system import GoalSystem, live_step, new_goal_system, observe
from alec_ros.motors import motor_use, velocity
from alec_ros.settings import TrialSettings
from alec_ros.trials.measures import Score, new_score, score_step
from alec_ros.trials.trace import trace_step
from khepera_driver.drive import body_velocity, set_velocity
from khepera_driver.settings import PAPER_PERIOD
from khepera_driver.sim.motion import true_pose
from khepera_driver.sim.scene import Scene
from khepera_driver.sim.simulator import Simulator, advance, new_simulator
from khepera_driver.support.compiled import allocating_kernel, kernel, record

LONGEST_STRETCH = 10_000  # Steps, so that a robot without triggers cannot hold up the caller.


class Trial(NamedTuple):
    """All of one trial but its selector."""

    simulator: Simulator
    goals: GoalSystem
    memory: np.ndarray
    score: Score
    trace: np.ndarray
    state: np.ndarray


class Triggers(NamedTuple):
    """Where each trial of a block has got to, as the arguments of `Selector.decide`."""

    due: np.ndarray
    step: np.ndarray
    inputs: np.ndarray
    reward: np.ndarray
    improved: np.ndarray


def new_trial(settings: TrialSettings, scene: Scene, seed: int, trace: np.ndarray) -> Trial:
    """A trial at step 0. `trace` may have no rows."""
    goals = new_goal_system(settings, scene)
    simulator = new_simulator(scene, settings.start, seed)._replace(lit=goals.task.lit)
    body = simulator.body[0]
    observe(goals, simulator.proximity.readings, simulator.light.readings, (body.x, body.y))
    return Trial(
        simulator,
        goals,
        np.zeros(MEMORY_SIZE),
        new_score(settings.steps, settings.period, scene.robot.scale),
        trace,
        record(behavior=-1, scale=scene.robot.scale, period=PAPER_PERIOD),
    )


@kernel
def _drive(trial: Trial, behavior: Behavior, until: int) -> None:
    """One step is what the nodes do for one frame: command, move, sense, evaluate, count."""
    simulator, goals = trial.simulator, trial.goals
    body, felt = simulator.body[0], goals.state[0]
    scale, period = trial.state[0].scale, trial.state[0].period
    while felt.step < until:
        left, right = behavior(goals.perception.senses, trial.memory)
        forward, turn = velocity(left, right, scale, period)
        set_velocity(simulator.drive, forward, turn)
        counted = body.left_travel + body.right_travel
        advance(simulator, period)

        forward, turn = body_velocity(simulator.drive)
        use, position = motor_use(forward, turn, scale, period), (body.x, body.y)
        proximity, light = simulator.proximity.readings, simulator.light.readings
        travel = (forward * period, (body.left_travel + body.right_travel - counted) / 2)
        live_step(goals, proximity, light, position, body.bumped, use, travel)

        score_step(trial.score, position, body.bumped, felt.well_being, goals.inputs[ENERGY])
        if len(trial.trace):
            pose, chosen = true_pose(simulator.body), trial.state[0].behavior
            trace_step(
                trial.trace, felt.step, pose, body.bumped, chosen, felt.well_being, goals.inputs
            )
        if felt.trigger:
            return


@allocating_kernel
def drive_to_triggers(
    trials: list[Trial],
    behaviors: list[Behavior],
    chosen: np.ndarray,
    last_step: int,
    out: Triggers,
) -> None:
    """Run each trial's chosen behavior to its next trigger, but not past `last_step`."""
    for index in range(len(chosen)):
        trial = trials[index]
        felt = trial.goals.state[0]
        before, started = felt.step, chosen[index] >= 0
        if started:
            if chosen[index] != trial.state[0].behavior:
                trial.state[0].behavior = chosen[index]
                trial.memory[:] = 0.0
            _drive(trial, behaviors[chosen[index]], min(last_step, before + LONGEST_STRETCH))
        out.due[index] = felt.trigger and (felt.step > before or not started)
        out.step[index], out.reward[index] = felt.step, felt.well_being
        out.improved[index] = felt.improved
        for column in range(out.inputs.shape[1]):
            out.inputs[index, column] = trial.goals.inputs[column]


def compiled_trials(trials: list[Trial]) -> Any:
    """A list that compiled code takes without unpacking its items again at every call."""
    items = _list_of(trials[0])
    for trial in trials[1:]:
        _append(items, trial)
    return items


def compiled_behaviors(trial: Trial) -> Any:
    """The behaviors as function pointers, so that the cached loop does not depend on them."""
    arguments = (numba.typeof(trial.goals.perception.senses), numba.typeof(trial.memory))
    signature = numba.types.UniTuple(numba.float64, 2)(*arguments)
    pointer = numba.types.FunctionType(signature)
    first, *others = BEHAVIORS.values()
    items = _list_of.compile((pointer,))(first)  # type: ignore[attr-defined]
    for behavior in others:
        _append.compile((numba.typeof(items), pointer))(items, behavior)  # type: ignore[attr-defined]
    return items


# numba's own list methods would be compiled again in every process; these are cached.
@allocating_kernel
def _list_of(item: Any) -> Any:
    items = numba.typed.List()
    items.append(item)
    return items


@allocating_kernel
def _append(items: Any, item: Any) -> None:
    items.append(item)
