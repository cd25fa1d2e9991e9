"""The small networks with which the map maker listens."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from mapped_songs import Floats

WEIGHT_SCALE = 1000
LEARNING_RATE = 0.01


@dataclass
class Network:
    """The first row of each matrix holds the biases."""

    hidden: Floats
    output: Floats

    @staticmethod
    def at_random(random: np.random.Generator, inputs: int, units: int, outputs: int) -> "Network":
        return Network(random.normal(0, 0.15, (inputs + 1, units)),
                       random.normal(0, 0.15, (units + 1, outputs)))

    def activity(self, cues: Floats) -> Floats:
        return np.asarray(np.maximum(cues @ self.hidden[1:] + self.hidden[0], 0))

    def as_array(self, name: str) -> str:
        values = np.append(np.hstack([self.hidden.T, self.output[1:]]), self.output[0])
        numbers = ", ".join(str(round(value * WEIGHT_SCALE)) for value in values)
        lines = textwrap.fill(numbers, 110, initial_indent="    ", subsequent_indent="    ")
        return f"constexpr std::int16_t {name}[] = {{\n{lines}}};\n"


def descend(net: Network, batches: Iterable[tuple[Floats, Floats]], steps: int, decay: float) -> None:
    """Adam. A batch is some inputs, and the loss's slope at their outputs under the weights so far."""
    matrices = (net.hidden, net.output)
    means = [np.zeros_like(matrix) for matrix in matrices]
    squares = [np.zeros_like(matrix) for matrix in matrices]
    for step, (inputs, error) in enumerate(batches):
        activity = net.activity(inputs)
        blame = np.where(activity > 0, error @ net.output[1:].T, 0.0)
        layers = zip(matrices, means, squares, (inputs, activity), (blame, error))
        for matrix, mean, square, source, sink in layers:
            slope = np.vstack([sink.sum(0), source.T @ sink + decay * matrix[1:]])
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            matrix -= LEARNING_RATE * (1 - step / steps) * mean / (np.sqrt(square) + 1e-8)
