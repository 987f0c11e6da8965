"""One step of the goal system: from a frame to well-being and a trigger."""

from typing import NamedTuple

import numpy as np

from alec_ros.energy_task import (
    ACTIVITY,
    ENERGY,
    EnergyTask,
    new_energy_task,
    place_robot,
    step_task,
)
from alec_ros.goals.homeostasis import TARGET, VARIABLES, appraise, new_needs
from alec_ros.goals.perception import Perception, new_perception, perceive
from alec_ros.goals.predictions import HISTORY, predict_energy, remember
from alec_ros.settings import GoalSystemSettings
from alec_ros.situation import judge_by_senses, judge_by_truth
from khepera_driver.sim.scene import Scene
from khepera_driver.support.compiled import kernel, record, settings_record

LEVEL_NAMES = tuple(variable.name for variable in VARIABLES)
INPUT_NAMES = (*LEVEL_NAMES, "light", "obstacles", "availability")
LIGHT, OBSTACLES, AVAILABILITY = -3, -2, -1


class GoalSystem(NamedTuple):
    """The task, the needs, and what the selector is told."""

    settings: np.ndarray
    perception: Perception
    task: EnergyTask
    needs: np.ndarray
    histories: np.ndarray
    inputs: np.ndarray
    """The level of each variable, then the three percepts."""
    state: np.ndarray
    """`improved`, `elapsed` and `summed_well_being` cover the steps since the last trigger."""


def new_goal_system(settings: GoalSystemSettings, scene: Scene) -> GoalSystem:
    """Fully charged at step 0, which is a trigger: the agent must choose a first behavior."""
    goals = settings.goals
    return GoalSystem(
        settings_record(goals, sensed=settings.task == "sensed"),
        new_perception(scene.robot),
        new_energy_task(settings.energy_task, scene),
        new_needs(VARIABLES, [getattr(goals, f"{name}_weight") for name in LEVEL_NAMES]),
        np.zeros(2, HISTORY),
        np.array([float(name in LEVEL_NAMES) for name in INPUT_NAMES]),
        record(
            step=0,
            well_being=goals.state_weight,
            trigger=True,
            improved=False,
            elapsed=0,
            summed_well_being=0.0,
            since_event=0,
        ),
    )


@kernel
def observe(
    goals: GoalSystem, proximity: np.ndarray, light: np.ndarray, position: tuple[float, float]
) -> None:
    """Take in a frame without living a step: at the start, or while another has the wheels."""
    perceive(goals.perception, proximity, light)
    summary = goals.perception.senses.summary[0]
    goals.inputs[LIGHT], goals.inputs[OBSTACLES] = summary.light, summary.proximity
    if goals.state[0].step == 0:
        place_robot(goals.task, position[0], position[1])


@kernel
def live_step(
    goals: GoalSystem,
    proximity: np.ndarray,
    light: np.ndarray,
    position: tuple[float, float],
    bumped: bool,
    motor_use: float,
    travel: tuple[float, float],
) -> None:
    """Take in the frame that ends a step which the agent drove.

    The truth task uses `bumped`; the sensed task uses `travel`, as commanded and as counted.
    """
    goals.state[0].step += 1
    observe(goals, proximity, light, position)
    senses = goals.perception.senses
    if goals.settings[0].sensed:
        judge_by_senses(goals.task, senses, position, travel)
    else:
        judge_by_truth(goals.task, position, bumped)
    step_task(goals.task, goals.inputs, position, senses.summary[0].rear_light, motor_use)
    goals.inputs[AVAILABILITY] = goals.task.state[0].availability
    evaluate(goals)


@kernel
def evaluate(goals: GoalSystem) -> None:
    """Well-being (equation 4) and the trigger, from the present inputs."""
    settings, state, inputs = goals.settings[0], goals.state[0], goals.inputs
    if state.trigger:
        state.improved, state.elapsed, state.summed_well_being = False, 0, 0.0
    state.elapsed += 1
    state.since_event += 1

    state_term, transition_term, changed, improved = appraise(goals.needs, inputs)
    predicted, prediction_term = _predict(goals)
    state.well_being = (
        settings.state_weight * state_term
        + settings.transition_weight * transition_term
        + settings.prediction_weight * prediction_term
    )
    state.summed_well_being += state.well_being
    state.improved = state.improved or improved

    event = changed or predicted
    if event:
        state.since_event = 0
    remember(goals.histories[0], inputs[AVAILABILITY], event)
    remember(goals.histories[1], inputs[LIGHT], event)
    state.trigger = (
        state.elapsed >= settings.trigger_interval if settings.trigger_interval else event
    )


@kernel
def _predict(goals: GoalSystem) -> tuple[bool, float]:
    """Whether anything is predicted, and the weighted sum of the predictions."""
    settings, inputs = goals.settings[0], goals.inputs
    energy, activity = goals.needs[ENERGY], goals.needs[ACTIVITY]
    predicted, prediction = False, 0.0
    if energy.shortfall > 0:
        predicted, prediction = predict_energy(
            goals.histories, inputs[AVAILABILITY], inputs[LIGHT], settings
        )
    restless = (
        activity.state != TARGET
        and not goals.task.state[0].moving
        and goals.state[0].since_event >= settings.restless_steps
    )
    return predicted or restless, prediction * energy.weight - restless * activity.weight
