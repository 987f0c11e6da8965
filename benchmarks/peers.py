"""Tune Stable-Baselines3's DQN and PPO, or compare them with alec4; see docs/alec4.md."""

import argparse
import random
import sys
from collections.abc import Mapping
from typing import Any

from alec_ros.cli.study import carry_out
from alec_ros.report.studies.outcomes import study_outcomes
from alec_ros.studies.folder import Condition, StudyFolder
from alec_ros.studies.planning import Plan, plan_study
from alec_ros.studies.settings import RunnerOptions
from alec_ros.trials.measures import MEASURES

SHARED_SPACE = {
    "gamma": (0.9, 0.95, 0.975),
    "drive_reward": (0, 10, 40),
    "reward_scale": (0.2, 1),
    "layers": (1, 2),
    "activation": ("Tanh", "ReLU"),
    "learning_rate": (0.001, 0.003, 0.01),
}
SPACES = {
    "DQN": {
        "n_steps": (1, 3, 5),
        "gradient_steps": (1, 2),
        "target_update_interval": (10, 50),
        "exploring_triggers": (100, 400, 1000),
        "exploration_final_eps": (0.02, 0.1),
        "batch_size": (128,),
        "train_freq": (1,),
        "learning_starts": (16,),
        "buffer_size": (10_000,),
    },
    "PPO": {
        "n_steps": (32, 64, 128),
        "n_epochs": (4, 10),
        "gae_lambda": (0.5, 0.8, 0.95),
        "ent_coef": (0.0, 0.01, 0.05),
        "batch_size": (32,),
    },
}


def candidate(name: str) -> dict[str, Any]:
    """The settings that a name such as DQN-7 stands for: draw 7 from DQN's space."""
    algorithm, draw = name.partition("-")[0], random.Random(name)
    space = SHARED_SPACE | SPACES[algorithm]
    return {"algorithm": algorithm} | {key: draw.choice(values) for key, values in space.items()}


def plan_with_peers(study: str, names: list[str], overrides: Mapping[str, int]) -> Plan:
    """A shipped study's worlds, with alec4 or a candidate for each name."""
    plan = plan_study(study, overrides)
    conditions = [
        Condition(group=name, point=own.point, settings=own.settings | _peer_settings(name))
        for name in names
        for own in plan.record.conditions
        if own.group == "alec4"
    ]
    changes = {
        "function": "benchmarks.peer_trials:run",
        "conditions": conditions,
        "questions": {"description": "Stable-Baselines3 on AlecBehaviors-v0."},
    }
    return plan._replace(record=plan.record.model_copy(update=changes))


def _peer_settings(name: str) -> dict[str, Any]:
    return {} if name == "alec4" else {f"peer.{k}": value for k, value in candidate(name).items()}


def main() -> int:
    """Run the study, and rank its conditions by their mean energy over all steps."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=("alec4", "alec4-mazes"))
    parser.add_argument("names", nargs="+", metavar="NAME", help="alec4, DQN-1, PPO-1, ...")
    parser.add_argument("--out", required=True)
    parser.add_argument("--workers", type=int)
    for key, default in (("trials", 20), ("steps", 240_000), ("seed", 1001)):
        parser.add_argument(f"--{key}", type=int, default=default)
    asked = parser.parse_args()
    overrides = {key: getattr(asked, key) for key in ("trials", "steps", "seed")}
    plan = plan_with_peers(asked.study, asked.names, overrides)
    if code := carry_out(plan, RunnerOptions(out=asked.out, workers=asked.workers)):
        return code
    energies = {
        outcome.condition.name: outcome.curves.values[..., MEASURES.index("energy")].mean()
        for outcome in study_outcomes(StudyFolder(asked.out)).conditions
    }
    print("Mean energy over all steps:")
    for name in sorted(energies, key=energies.__getitem__, reverse=True):
        print(f"  {energies[name]:.3f}  {name}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
