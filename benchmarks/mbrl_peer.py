"""mbrl-lib's planner and trainer. It runs in the peer's own environment, and times one job for
each line that it reads."""

import sys
import time

import numpy as np
import torch
from mbrl.models import GaussianMLP, ModelTrainer, OneDTransitionRewardModel
from mbrl.planning import CEMOptimizer
from mbrl.types import TransitionBatch
from mbrl.util.replay_buffer import BootstrapIterator

MEMBERS, SENSED, ACTIONS, HORIZON, CANDIDATES, TRANSITIONS = 5, 34, 4, 10, 64, 10_000

torch.set_num_threads(1)
# 5,296 weights a member, to our 5,385.
network = GaussianMLP(SENSED + ACTIONS, 2, "cpu", num_layers=2, ensemble_size=MEMBERS, hid_size=54)
bounds = [[[limit] * ACTIONS] * HORIZON for limit in (-1.0, 1.0)]
optimizer = CEMOptimizer(3, 8 / CANDIDATES, CANDIDATES, *bounds, 0.0, "cpu", True)


@torch.no_grad()
def worth(actions: torch.Tensor) -> torch.Tensor:
    """Every member is run and the mean is fed back, with no map and no uncertainty measure."""
    view, move = torch.zeros(CANDIDATES, SENSED - 2), torch.zeros(CANDIDATES, 2)
    total = torch.zeros(CANDIDATES)
    for step in range(HORIZON):
        means, _ = network(torch.cat([view, move, actions[:, step]], 1), use_propagation=False)
        move = means.mean(0)
        total += move[:, 0]
    return total


class Direct(OneDTransitionRewardModel):
    """Its targets are as wide as ours."""

    def _process_batch(self, batch: TransitionBatch, _as_float: bool = False) -> tuple:
        return self._get_model_input(batch.obs, batch.act), torch.from_numpy(
            batch.next_obs[..., :2]
        )


random = np.random.default_rng(1)
drawn = [random.random((TRANSITIONS, width), np.float32) for width in (SENSED, ACTIONS, SENSED)]
data = TransitionBatch(*drawn, *np.zeros((3, TRANSITIONS), np.float32))
batches = BootstrapIterator(data, 256, MEMBERS, shuffle_each_epoch=True, rng=random)
trainer = ModelTrainer(Direct(network, learned_rewards=False), optim_lr=1e-3)
JOBS = {
    "plan": lambda: optimizer.optimize(worth, torch.zeros(HORIZON, ACTIONS)),
    "epoch": lambda: trainer.train(batches, num_epochs=1, evaluate=False, silent=True),
}

for line in sys.stdin:
    start = time.process_time()
    JOBS[line.strip()]()
    print(time.process_time() - start, flush=True)
