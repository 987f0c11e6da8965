"""The outlook for energy, from significant changes in what the robot perceives (equation 10)."""

import numpy as np

from khepera_driver.support.compiled import kernel, record_type

PROMISING_LIGHT = 0.4

# The values of one percept since the last event.
HISTORY = record_type(count=float, total=float, squares=float)


@kernel
def remember(history: np.record, value: float, restart: bool) -> None:
    """Add a value, after forgetting the others if there was an event."""
    if restart:
        history.count = history.total = history.squares = 0.0
    history.count += 1
    history.total += value
    history.squares += value * value


@kernel
def outlook(history: np.record, value: float, settings: np.record) -> tuple[bool, float]:
    """Whether `value` is a significant change, and the paper's p(value) if so."""
    # Both tests are multiplied through by the count, to spare a division and a root.
    change = history.count * value - history.total
    spread = history.count * history.squares - history.total**2
    if (
        history.count < 2
        or abs(change) <= settings.significant_change * history.count
        or change**2 <= settings.significant_deviations**2 * spread
    ):
        return False, 0.0
    return True, value if change > 0 else -0.5 * (1 - value)


@kernel
def predict_energy(
    histories: np.ndarray, availability: float, light: float, settings: np.record
) -> tuple[bool, float]:
    """Whether there is a prediction, and its value. `histories` are of availability and light."""
    changed, prediction = outlook(histories[0], availability, settings)
    if changed or light <= PROMISING_LIGHT:
        return changed, prediction
    changed, prediction = outlook(histories[1], light, settings)
    return changed, prediction / 2
