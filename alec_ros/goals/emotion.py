"""The EB controller's emotion model: feelings, four emotions, and hormones that make them last.

The paper gives no formula for it. The structure follows Gadanho's earlier work as we recall it,
and the couplings are ours; see docs/methods.md.
"""

from typing import NamedTuple

import numpy as np

from alec_ros.goals.perception import clamp
from alec_ros.goals.predictions import HISTORY, outlook, remember
from khepera_driver.support.compiled import kernel, record

# A row for each of happiness, sadness, fear and anger; a column for each feeling.
COUPLINGS = np.array(
    [
        [-0.2, -0.3, -0.2, 0.2, 0.7, 0.3, 0.1, 0.0],
        [0.7, 0.0, 0.1, -0.2, -0.4, -0.2, -0.1, 0.0],
        [-0.2, 0.7, -0.2, 0.1, -0.2, 0.0, 0.0, 0.15],
        [0.2, 0.1, 0.7, -0.2, -0.2, 0.0, 0.0, 0.0],
    ]
)
BIASES = np.array([0.1, -0.1, 0.0, 0.0])
EMOTIONS, FEELINGS = COUPLINGS.shape
HAPPINESS, NO_EMOTION = 0, -1
ACTIVE = 0.2
HORMONE_WEIGHT, ATTACK, DECAY = 0.9, 0.98, 0.996
UNREST, CALMING, WARMING = 0.005, 0.01, 0.002
LONGEST_CALM = 10_000
NEGLIGIBLE = 1e-30  # Arithmetic on still smaller numbers is slow on some processors.


class Emotions(NamedTuple):
    """What lasts from step to step."""

    hormones: np.ndarray
    influences: np.ndarray
    history: np.ndarray
    """Of the dominant emotion's intensity."""
    state: np.ndarray


class Sensations(NamedTuple):
    """One step, as the body has it."""

    energy: float
    in_pain: bool
    moving: bool
    motor_use: float
    feeding: bool
    availability: float
    light: float
    obstacles: float


def new_emotions() -> Emotions:
    """No hormones, and no emotion."""
    state = record(restlessness=0.0, temperature=0.0, dominant=NO_EMOTION, calm=0)
    return Emotions(np.zeros(FEELINGS), np.zeros(FEELINGS), np.zeros(1, HISTORY), state)


@kernel
def feel(
    emotions: Emotions, body: Sensations, feelings: np.ndarray, settings: np.record
) -> tuple[float, bool]:
    """Set the feelings. Give the reinforcement, and whether the emotional state has changed."""
    state = emotions.state[0]
    state.restlessness = clamp(state.restlessness + (-CALMING if body.moving else UNREST), 0.0, 1.0)
    state.temperature += WARMING * (body.motor_use - state.temperature) + NEGLIGIBLE
    feelings[0], feelings[1] = 1 - body.energy, body.in_pain
    feelings[2], feelings[3], feelings[4] = state.restlessness, state.temperature, body.feeding
    feelings[5], feelings[6], feelings[7] = body.availability, body.light, body.obstacles
    for index in range(FEELINGS):
        felt = feelings[index] + HORMONE_WEIGHT * emotions.hormones[index]
        feelings[index] = clamp(felt, 0.0, 1.0)

    dominant, intensity = _stir(emotions, feelings)
    state.calm += 1
    changed = (
        dominant != state.dominant
        or outlook(emotions.history[0], intensity, settings)[0]
        or state.calm >= LONGEST_CALM
    )
    remember(emotions.history[0], intensity, changed)
    if changed:
        state.dominant, state.calm, state.restlessness = dominant, 0, 0.0
    return intensity if dominant == HAPPINESS else -intensity, changed


@kernel
def _stir(emotions: Emotions, feelings: np.ndarray) -> tuple[int, float]:
    """Let the active emotions release hormones. Give the strongest, and its intensity."""
    hormones, influences = emotions.hormones, emotions.influences
    dominant, strongest = NO_EMOTION, 0.0
    for index in range(FEELINGS):
        influences[index] = NEGLIGIBLE
    for emotion in range(EMOTIONS):
        intensity = BIASES[emotion]
        for index in range(FEELINGS):
            intensity += COUPLINGS[emotion, index] * feelings[index]
        intensity = clamp(intensity, 0.0, 1.0)
        if intensity > ACTIVE:
            for index in range(FEELINGS):
                influences[index] += COUPLINGS[emotion, index] * intensity
            if intensity > strongest:
                dominant, strongest = emotion, intensity
    for index in range(FEELINGS):
        keep = ATTACK if abs(influences[index]) > abs(hormones[index]) else DECAY
        hormones[index] = keep * hormones[index] + (1 - keep) * influences[index]
    return dominant, strongest
