"""One step of the goal system: `live_step`, then the user's variables, then `evaluate`."""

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
from alec_ros.extensions import load_variables
from alec_ros.goals.emotion import Emotions, Sensations, feel, new_emotions
from alec_ros.goals.homeostasis import TARGET, VARIABLES, appraise, new_needs
from alec_ros.goals.perception import Perception, hide_light, new_perception, perceive
from alec_ros.goals.predictions import HISTORY, predict_energy, remember
from alec_ros.settings import GoalSystemSettings
from alec_ros.situation import judge, nearest_lamp_is_exhausted
from khepera_driver.sim.scene import Scene
from khepera_driver.support.compiled import kernel, record, record_type, settings_record
from khepera_driver.touch import Touch, new_touch

LIGHT, OBSTACLES, AVAILABILITY = -3, -2, -1

THRESHOLD = record_type(signal=int, level=float, above=bool)


class GoalSystem(NamedTuple):
    """The task, the needs, and what the selector is told."""

    settings: np.ndarray
    perception: Perception
    touch: Touch
    """Feels bumps under the sensed task where there is no localizer."""
    task: EnergyTask
    needs: np.ndarray
    histories: np.ndarray
    emotions: Emotions
    thresholds: np.ndarray
    signals: np.ndarray
    """As the layout names them."""
    state: np.ndarray
    """`improved`, `elapsed` and `summed_well_being` cover the steps since the last trigger."""


def new_goal_system(settings: GoalSystemSettings, scene: Scene) -> GoalSystem:
    """Fully charged at step 0, which is a trigger: the agent must choose a first behavior."""
    goals, layout, sensed = settings.goals, settings.layout, settings.task == "sensed"
    weighted = [each._replace(weight=getattr(goals, f"{each.name}_weight")) for each in VARIABLES]
    signals = np.array([float(name in layout.levels) for name in layout.signals])
    crossings = [(layout.signals.index(name), level) for name, level in goals.thresholds()]
    return GoalSystem(
        settings_record(
            goals,
            sensed=sensed,
            emotional=layout.emotional,
            first_input=layout.first_input,
        ),
        new_perception(scene.robot, sensed),
        new_touch(scene.robot),
        new_energy_task(settings.energy_task, scene, sensed),
        new_needs([*weighted, *load_variables(settings)]),
        np.zeros(2, HISTORY),
        new_emotions(),
        np.array([(at, level, signals[at] > level) for at, level in crossings], THRESHOLD),
        signals,
        record(
            step=0,
            motor_use=0.0,
            well_being=0.0 if layout.emotional else goals.state_weight,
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
    if goals.settings[0].sensed and nearest_lamp_is_exhausted(goals.task, position):
        hide_light(goals.perception.senses)
    summary = goals.perception.senses.summary[0]
    goals.signals[LIGHT], goals.signals[OBSTACLES] = summary.light, summary.proximity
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
) -> None:
    """Take in the frame that ends a step which the agent drove, with its known or felt bump."""
    goals.state[0].step += 1
    goals.state[0].motor_use = motor_use
    observe(goals, proximity, light, position)
    senses, in_light = goals.perception.senses, True
    if goals.settings[0].sensed:
        in_light = senses.summary[0].light >= goals.task.settings[0].source_light
    judge(goals.task, position, bumped, in_light)
    step_task(goals.task, goals.signals, position, senses.summary[0].rear_light, motor_use)
    goals.signals[AVAILABILITY] = goals.task.state[0].availability


@kernel
def evaluate(goals: GoalSystem) -> None:
    """Well-being (equation 4), or else the emotion; and the trigger."""
    settings, state = goals.settings[0], goals.state[0]
    if state.trigger:
        state.improved, state.elapsed, state.summed_well_being = False, 0, 0.0
    state.elapsed += 1
    state.since_event += 1

    state_term, transition_term, changed, improved = appraise(goals.needs, goals.signals)
    if settings.emotional:
        state.well_being, event = _emote(goals)
    else:
        predicted, prediction_term = _predict(goals)
        state.well_being = (
            settings.state_weight * state_term
            + settings.transition_weight * transition_term
            + settings.prediction_weight * prediction_term
        )
        event = (changed and settings.state_triggers) or predicted
    state.summed_well_being += state.well_being
    state.improved = state.improved or improved

    if event:
        state.since_event = 0
    remember(goals.histories[0], goals.signals[AVAILABILITY], event)
    remember(goals.histories[1], goals.signals[LIGHT], event)
    due = state.elapsed >= settings.trigger_interval if settings.trigger_interval else event
    state.trigger = _crosses_threshold(goals) or due


@kernel
def _predict(goals: GoalSystem) -> tuple[bool, float]:
    """Whether anything is predicted, and the weighted sum of the predictions."""
    settings, signals = goals.settings[0], goals.signals
    energy, activity = goals.needs[ENERGY], goals.needs[ACTIVITY]
    predicted, prediction = False, 0.0
    if energy.shortfall > 0 and settings.energy_prediction:
        predicted, prediction = predict_energy(
            goals.histories, signals[AVAILABILITY], signals[LIGHT], settings
        )
    restless = (
        activity.state != TARGET
        and settings.activity_prediction
        and not goals.task.state[0].moving
        and goals.state[0].since_event >= settings.restless_steps
    )
    return predicted or restless, prediction * energy.weight - restless * activity.weight


@kernel
def _emote(goals: GoalSystem) -> tuple[float, bool]:
    task, signals, settings = goals.task.state[0], goals.signals, goals.settings[0]
    body = Sensations(
        signals[ENERGY],
        task.pain_left > 0,
        task.moving,
        goals.state[0].motor_use,
        task.feeding,
        signals[AVAILABILITY],
        signals[LIGHT],
        signals[OBSTACLES],
    )
    return feel(goals.emotions, body, signals[settings.first_input :], settings)


@kernel
def _crosses_threshold(goals: GoalSystem) -> bool:
    crossed = False
    for index in range(len(goals.thresholds)):
        threshold = goals.thresholds[index]
        above = goals.signals[threshold.signal] > threshold.level
        crossed, threshold.above = crossed or above != threshold.above, above
    return crossed
