"""What must be stored of a goal system in order to continue it."""

import numpy as np

from alec_ros.goals.system import GoalSystem


def goal_state(goals: GoalSystem) -> dict[str, np.ndarray]:
    """Live views of all that changes in a goal system."""
    task, perception = goals.task, goals.perception
    return {
        **{f"senses.{k}": v for k, v in perception.senses._asdict().items()},
        "perception.rests": perception.rests,
        "perception": perception.state,
        "touch.earlier": goals.touch.earlier,
        "touch": goals.touch.state,
        "supplies": task.supplies,
        "lit": task.lit,
        "trail": task.trail,
        "task": task.state,
        "needs": goals.needs,
        "histories": goals.histories,
        "signals": goals.signals,
        "thresholds": goals.thresholds,
        **{f"emotions.{k}": v for k, v in goals.emotions._asdict().items()},
        "goals": goals.state,
    }
