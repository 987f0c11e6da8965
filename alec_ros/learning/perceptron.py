"""One behavior's network, computed for many samples at once.

Its weights are one matrix with a column for each hidden unit: a row for each input, then the rows
`HIDDEN_BIAS`, `OUTPUT` and `OUTPUT_BIAS`, of which only the first column counts. The loops run
along rows, which the compiler vectorizes without changing the order of any sum.
"""

import numpy as np

from khepera_driver.support.compiled import allocating_kernel

HIDDEN_BIAS, OUTPUT, OUTPUT_BIAS = -3, -2, -1
ONE = np.float32(1)
MEAN_DECAY, SQUARE_DECAY, LEAST_SCALE = np.float32(0.9), np.float32(0.999), np.float32(1e-6)


@allocating_kernel
def forward(weights: np.ndarray, samples: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sample's hidden units and value. A sample ends with a 1, for the bias."""
    width = weights.shape[1]
    units = np.zeros((len(samples), width), np.float32)
    _add_product(units, samples, weights[:OUTPUT])
    for index in range(units.size):
        # Shaped like tanh, which has no vector instruction.
        units.flat[index] /= np.sqrt(ONE + units.flat[index] * units.flat[index])
    values, output = np.zeros(len(samples), np.float32), weights[OUTPUT]
    for sample in range(len(samples)):
        value = weights[OUTPUT_BIAS, 0]
        for unit in range(width):
            value += units[sample, unit] * output[unit]
        values[sample] = value
    return units, values


@allocating_kernel
def descent(
    weights: np.ndarray, samples: np.ndarray, targets: np.ndarray, max_error: float
) -> np.ndarray:
    """Minus the gradient of the summed Huber loss."""
    units, values = forward(weights, samples)
    direction = np.zeros(weights.shape, np.float32)
    columns = np.zeros((samples.shape[1], len(samples)), np.float32)
    output, to_output = weights[OUTPUT], direction[OUTPUT]
    for sample in range(len(samples)):
        error = np.float32(min(max(targets[sample] - values[sample], -max_error), max_error))
        direction[OUTPUT_BIAS, 0] += error
        for unit in range(len(output)):
            to_output[unit] += error * units[sample, unit]
            slack = max(ONE - units[sample, unit] * units[sample, unit], ONE - ONE)
            units[sample, unit] = error * output[unit] * slack * np.sqrt(slack)
        for column in range(len(columns)):
            columns[column, sample] = samples[sample, column]
    _add_product(direction[:OUTPUT], columns, units)
    return direction


@allocating_kernel
def adam_step(
    weights: np.ndarray,
    means: np.ndarray,
    squares: np.ndarray,
    direction: np.ndarray,
    number: int,
    rate: float,
    weight_decay: float,
) -> None:
    """Step `number`, from 1, of Adam with decoupled weight decay."""
    unbiased = np.sqrt(1 - SQUARE_DECAY ** float(number)) / (1 - MEAN_DECAY ** float(number))
    size, kept = np.float32(rate * unbiased), np.float32(1 - rate * weight_decay)
    for index in range(weights.size):
        pull = direction.flat[index]
        mean = MEAN_DECAY * means.flat[index] + (ONE - MEAN_DECAY) * pull
        square = SQUARE_DECAY * squares.flat[index] + (ONE - SQUARE_DECAY) * pull * pull
        means.flat[index], squares.flat[index] = mean, square
        step = size * mean / (np.sqrt(square) + LEAST_SCALE)
        weights.flat[index] = kept * weights.flat[index] + step


@allocating_kernel
def _add_product(total: np.ndarray, left: np.ndarray, right: np.ndarray) -> None:
    """total += left @ right, four terms to a pass. Terms beyond the last count as 0."""
    last = len(right) - 1
    for row in range(len(total)):
        for a in range(0, last + 1, 4):
            b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
            by_a, by_b = left[row, a], left[row, b] * np.float32(a < b)
            by_c, by_d = left[row, c] * np.float32(b < c), left[row, d] * np.float32(c < d)
            for column in range(total.shape[1]):
                total[row, column] += (by_a * right[a, column] + by_b * right[b, column]) + (
                    by_c * right[c, column] + by_d * right[d, column]
                )
