"""The ensemble and its training, against a plain network that autograd and torch's Adam train."""

import math
from pathlib import Path

import numpy as np
import pytest
import torch

from affordance_ros.checkpoint import StoredModel, packed_model
from affordance_ros.ensemble import Ensemble
from affordance_ros.rocket.body import SHAPE, UNIT
from affordance_ros.settings import ModelSettings
from affordance_ros.training import Trainer, scores
from khepera_driver.support.errors import UserError

ROWS = np.random.default_rng(1).normal(size=(64, 40)).astype(np.float32)


def new_ensemble():
    return Ensemble(SHAPE, 5, np.random.default_rng(2))


def plain_loss(weights, rows):
    def layer(number, inputs):
        return inputs @ weights[2 * number].T + weights[2 * number + 1].T

    code = layer(2, layer(1, layer(0, rows[:, :32]).relu()).relu()).tanh()
    heads = layer(4, layer(3, torch.cat([code, rows[:, 32:38]], dim=1)).relu())
    least, most = math.log(3e-4 / UNIT), math.log(0.1 / UNIT)
    half = (most - least) / 2
    sigmas = (least + half + half * (heads[:, 2:] / half).tanh()).exp()
    return -torch.distributions.Normal(heads[:, :2], sigmas).log_prob(rows[:, 38:]).sum(1).mean()


def weights_of(ensemble, member):
    return [torch.tensor(array[member], requires_grad=True) for array in ensemble.arrays().values()]


def test_a_member_has_the_papers_layers():
    shapes = [layer.weight.shape[1:] for layer in new_ensemble().layers]
    assert shapes == [(64, 32), (32, 64), (5, 32), (64, 11), (4, 64)]


@pytest.mark.parametrize("limit", [5.0, 1e6])
def test_training_equals_autograd_with_adam_and_clipping(limit):
    ensemble = new_ensemble()
    plain = weights_of(ensemble, 3)
    optimizer = torch.optim.Adam(plain, 0.001)
    trainer = Trainer(ensemble, ModelSettings(gradient_limit=limit), np.random.default_rng(3))
    for _ in range(8):
        trainer.epoch(ROWS)
        optimizer.zero_grad()
        plain_loss(plain, torch.from_numpy(ROWS)).backward()
        torch.nn.utils.clip_grad_norm_(plain, limit)
        optimizer.step()
    for ours, theirs in zip(weights_of(ensemble, 3), plain, strict=True):
        assert ours.detach().numpy() == pytest.approx(theirs.detach().numpy(), abs=2e-5)


def test_the_loss_is_reported_in_the_worlds_units():
    ensemble = new_ensemble()
    losses = [plain_loss(weights_of(ensemble, n), torch.from_numpy(ROWS)).item() for n in range(5)]
    assert scores(ensemble, ROWS).nll == pytest.approx(np.mean(losses) + 2 * math.log(UNIT))


def test_a_stored_model_comes_back_whole_and_a_damaged_one_is_refused():
    ensemble, header = new_ensemble(), {"interactions": 7, "sensors": "local"}
    Path("model").write_bytes(packed_model(ensemble, header))
    assert torch.equal(StoredModel("model").ensemble(SHAPE).weights, ensemble.weights)
    ensemble.weights[2, 9] = math.nan
    Path("model").write_bytes(packed_model(ensemble, header))
    with pytest.raises(UserError, match="model: damaged"):
        StoredModel("model")
