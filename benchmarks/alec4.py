"""alec4's speed, the time of one decision, and how well its rules explain it."""

import time

import numpy as np

from alec_ros.learning.rules import CELLS, HIGH, LOW
from alec_ros.report.summary import FINAL_SHARE, half_width
from alec_ros.resolution import resolve
from alec_ros.settings import TrialSettings
from alec_ros.trials.engine import Block
from benchmarks.measuring import enki_rate
from khepera_driver.sim.scene import load_scene

STEPS = 480_000
SEEDS = range(1001, 1101)


def _block(seeds: range, steps: int) -> Block:
    settings = resolve(TrialSettings, {"controller": "alec4", "steps": steps})
    return Block(settings, load_scene(settings.robot, settings.world), seeds)


def _named(block: Block) -> np.ndarray:
    """The behavior that each agent's rules name at its latest trigger."""
    rules, inputs = block.agents.rules, block.agents.latest.inputs
    cells = np.minimum(inputs * CELLS, CELLS - 1).astype(int)[:, None]
    holds = ((rules.bounds[..., LOW] <= cells) & (cells <= rules.bounds[..., HIGH])).all(axis=2)
    return np.where(holds, rules.slots["behavior"], -1).max(axis=1)


def _decision_seconds() -> np.ndarray:
    """Of the call that the node makes, in one trial that fills its memory."""
    block, seconds = _block(SEEDS[:1], 3_000_000), []
    while not block.finished:
        block.run_behaviors(block.agents.latest.behavior)
        start = time.perf_counter()
        block.agents.decide(*block.triggers[:5])
        seconds.append(time.perf_counter() - start)
    return np.array(seconds[1:])  # The first loads or compiles the code.


def main() -> None:
    """Print the three."""
    median, slow = 1e3 * np.quantile(_decision_seconds(), [0.5, 0.99])
    print(f"A decision: {median:.2f} ms, and {slow:.2f} ms at the 99th percentile")
    enki, block, seconds = enki_rate(), _block(SEEDS, STEPS), 0.0
    triggers, agreed = np.zeros(len(SEEDS)), np.zeros((2, len(SEEDS)))
    while not block.finished:
        start = time.process_time()
        due = block.advance()
        seconds += time.process_time() - start
        late, latest = due & (block.steps > STEPS * (1 - FINAL_SHARE)), block.agents.latest
        greedy = np.argmax([latest.values, latest.values + latest.bonuses], axis=2)
        triggers += late
        agreed += late & (greedy == _named(block))
    rate, enki = len(SEEDS) * STEPS / seconds, max(enki, enki_rate())
    print(
        f"{len(SEEDS)} x {STEPS:,} steps: {rate / 1e6:.2f} M steps per CPU-second,"
        f" {rate / enki:.1f}x Enki"
    )
    for whose, shares in zip(("networks'", "agent's"), agreed / triggers, strict=True):
        print(
            f"The rules name the {whose} greedy choice at {shares.mean():.1%}"
            f" ± {half_width(shares):.1%} of the last sixth's triggers"
        )


if __name__ == "__main__":
    main()
