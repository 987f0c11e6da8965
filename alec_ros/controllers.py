"""The controllers. Each is a set of defaults for the shared parts."""

from typing import Any

_EB2: dict[str, Any] = {"rules.success": "none"}

CONTROLLERS: dict[str, dict[str, Any]] = {
    "random": _EB2 | {"goals.trigger_interval": 35, "learning.networks": False},
    "no-learning": _EB2 | {"learning.networks": False},
    "rules-only": {"learning.networks": False},
    "lec": {"goals.trigger_interval": 35},
    "eb": _EB2 | {"goals.model": "emotion", "goals.significant_deviations": 2.0},
    "eb2": _EB2,
    "alec1": {"rules.success": "value"},
    "alec2": {},
    "alec3": {"goals.transition_weight": 0.0, "goals.prediction_weight": 0.0},
    # This project's own; see docs/alec4.md.
    "alec4": {
        "learning.memory": 4096,
        "learning.hidden_units": 32,
        "learning.initial_weight": 1.3,
        "learning.rate": 0.025,
        "learning.discount": 0.975,
        "learning.temperature": 0.6,
        "learning.drive_reward": 100.0,
        "rules.success": "greedy",
        "rules.limit": 20,
        "rules.bonus": 2.0,
    },
    # It is triggered whenever one of its conditions changes, which is like choosing at every step.
    "handcrafted": {
        "selector": "handcrafted",
        "goals.trigger_levels": "availability=0,light=0.4,energy=0.75",
    },
    # The ablations of the paper's Table 4.
    "eb2-no-state": _EB2 | {"goals.state_weight": 0.0},
    "eb2-no-transition": _EB2 | {"goals.transition_weight": 0.0},
    "eb2-no-prediction": _EB2 | {"goals.prediction_weight": 0.0},
    "eb2-no-energy": _EB2 | {"goals.energy_weight": 0.0},
    "eb2-no-welfare": _EB2 | {"goals.welfare_weight": 0.0},
    "eb2-no-activity": _EB2 | {"goals.activity_weight": 0.0},
    "eb2-no-state-triggers": _EB2 | {"goals.state_triggers": False},
    "eb2-no-prediction-triggers": _EB2
    | {"goals.energy_prediction": False, "goals.activity_prediction": False},
    "eb2-no-energy-triggers": _EB2 | {"goals.energy_prediction": False},
    "eb2-no-activity-triggers": _EB2 | {"goals.activity_prediction": False},
}

# These need nodes that the trial engine does not have.
GRAPH_CONTROLLERS: dict[str, dict[str, Any]] = {
    "explorer": CONTROLLERS["no-learning"] | {"behaviors": "explore", "curiosity": True},
    "none": CONTROLLERS["no-learning"] | {"behaviors": "rest"},
}
ALL_CONTROLLERS = CONTROLLERS | GRAPH_CONTROLLERS
