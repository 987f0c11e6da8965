"""What the ensemble expects of whole sequences of actions."""

from typing import NamedTuple

import numpy as np
import torch

from affordance_ros.body import Body
from affordance_ros.ensemble import CODE_SIZE, Ensemble
from khepera_driver.support.compiled import kernel

LANES = 16  # A product is fastest over a whole number of the processor's vectors.


class State(NamedTuple):
    """Where bodies are, and what they did last."""

    poses: np.ndarray
    memory: np.ndarray


class Imagined(NamedTuple):
    """Each step of each sequence."""

    poses: np.ndarray
    """After each step: by step, row and sequence."""
    heads: np.ndarray
    """By member, head, step and sequence."""


@torch.inference_mode()
def imagine(ensemble: Ensemble, body: Body, start: State, actions: np.ndarray) -> Imagined:
    """Feed the mean outcome back, and read the map where it leads.

    All members share one path, so that they are compared on the same inputs. `actions` is by
    step, row and sequence.
    """
    shape, members, (steps, _, cases) = body.shape, ensemble.members, actions.shape
    poses, memory = start.poses.copy(), start.memory.copy()
    views, distinct = np.zeros((2, shape.view, cases), np.float32)
    slots, outcomes = np.empty(cases, np.uint32), np.empty((shape.axes, cases), np.float32)
    joined = np.empty((members, CODE_SIZE + shape.memory + shape.action, cases), np.float32)
    afford_inputs, transition_inputs = ensemble.for_all(distinct), torch.from_numpy(joined)
    imagined = Imagined(
        np.empty((steps, *poses.shape), np.float32),
        np.empty((members, 2 * shape.axes, steps, cases), np.float32),
    )
    for step, action in enumerate(actions.copy()):
        body.look(poses, views)
        body.restrain(poses, views, action)
        vectors = -(-_drop_repeats(views, distinct, slots) // LANES)
        codes = ensemble.afford(afford_inputs.narrow(2, 0, min(cases, vectors * LANES)))[2].numpy()
        _join(codes, slots, memory, action, joined)
        _keep(ensemble.transit(transition_inputs)[1].numpy(), imagined.heads, step, outcomes)
        body.advance(poses, memory, action, outcomes)
        imagined.poses[step] = poses
    return imagined


@kernel
def _drop_repeats(views: np.ndarray, distinct: np.ndarray, slots: np.ndarray) -> int:
    """Most of the arithmetic goes into codes, and many views are empty or like their neighbor.

    Fill `distinct` with the others and one empty view, and give their number.
    """
    seen, changed = np.uint32(1), np.uint32(2)
    slots[:] = 0
    slots[0] = changed
    for row in views:
        for case in range(len(slots)):
            slots[case] |= seen * np.uint32(row[case] != 0)
        for case in range(len(slots) - 1):
            slots[case + 1] |= changed * np.uint32(row[case + 1] != row[case])
    count, slot, empty = 0, 0, -1
    for case in range(len(slots)):
        if not slots[case] & seen and empty >= 0:
            slot = empty
        elif slots[case] & changed:
            slot, count = count, count + 1
            empty = empty if slots[case] & seen else slot
            for index in range(len(views)):
                distinct[index, slot] = views[index, case]
        slots[case] = slot
    return count


@kernel
def _join(
    codes: np.ndarray, slots: np.ndarray, memory: np.ndarray, action: np.ndarray, joined: np.ndarray
) -> None:
    for member, row in np.ndindex(joined.shape[:2]):
        inputs, place = joined[member, row], row - CODE_SIZE
        if place < 0:
            for case in range(len(slots)):
                inputs[case] = codes[member, row, slots[case]]
        else:
            context = memory[place] if place < len(memory) else action[place - len(memory)]
            for case in range(len(slots)):
                inputs[case] = context[case]


@kernel
def _keep(heads: np.ndarray, all_heads: np.ndarray, step: int, outcomes: np.ndarray) -> None:
    """Store a step's heads, and average its means."""
    outcomes[:], share = 0, np.float32(1 / len(heads))
    for member, row in np.ndindex(heads.shape[:2]):
        for case in range(heads.shape[2]):
            all_heads[member, row, step, case] = heads[member, row, case]
        if row < len(outcomes):
            for case in range(heads.shape[2]):
                outcomes[row, case] += share * heads[member, row, case]
