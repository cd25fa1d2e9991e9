"""Signal building blocks. Mono sounds have the shape (samples,), stereo ones (2, samples)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

RATE = 44100
HIGHEST_PARTIAL_HZ = 14000

Signal = NDArray[np.float64]

# NumPy's own annotations lose the type of these results.
exp: Callable[[Signal], Signal] = np.exp
sin: Callable[[Signal], Signal] = np.sin
saturated: Callable[[Signal], Signal] = np.tanh


def clock(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def hertz(pitch: float) -> float:
    """The frequency of a MIDI note number."""
    return float(440 * 2 ** ((pitch - 69) / 12))


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def decay(time: Signal, seconds: float) -> Signal:
    return exp(np.asarray(-time / seconds))


def gate(time: Signal, attack: float, release: float) -> Signal:
    """Fades in at the start and out at the very end, so that nothing clicks."""
    rise: Signal = np.clip(time / attack, 0, 1)
    fall: Signal = np.clip((time[-1] - time) / release, 0, 1)
    return rise * fall ** 2


def noise(samples: int, seed: int) -> Signal:
    return np.random.RandomState(seed).standard_normal(samples)


def sine(time: Signal, frequency: float) -> Signal:
    return sin(2 * np.pi * frequency * time)


def sweep(frequency: Signal) -> Signal:
    """The phase, in radians, of an oscillator whose frequency changes."""
    return 2 * np.pi * np.cumsum(frequency) / RATE


def vibrato(time: Signal, frequency: float, cents: float) -> Signal:
    """A phase whose vibrato sets in only on long notes, as a singer's does."""
    depth = np.clip((time - 0.18) / 0.3, 0, 1) * cents / 1200
    return sweep(frequency * 2 ** (depth * sine(time, 5.5)))


def saw(harmonic: int) -> float:
    return 1 / harmonic


def pulse(width: float) -> Callable[[int], float]:
    return lambda harmonic: float(np.sin(np.pi * harmonic * width)) / harmonic


def oscillator(phase: Signal, frequency: float, shape: Callable[[int], float], cutoff: Signal) -> Signal:
    """A wave through a moving 24 dB low-pass filter, summed harmonic by harmonic so that it cannot alias."""
    highest = min(HIGHEST_PARTIAL_HZ, 4 * float(cutoff.max()))
    wrapped = (phase % (2 * np.pi)).astype(np.float32)
    closeness = ((frequency / cutoff) ** 4).astype(np.float32)
    wave = np.zeros(len(phase), np.float32)
    for harmonic in range(1, int(highest / frequency) + 1):
        wave += np.sin(wrapped * harmonic) * shape(harmonic) / (1 + closeness * float(harmonic ** 4))
    return wave.astype(np.float64)


def _fft_size(samples: int) -> int:
    return 1 << (samples - 1).bit_length()


def band(sound: Signal, low: float, high: float) -> Signal:
    """Two-pole high-pass and low-pass filters. They are causal, so nothing sounds before an attack."""
    size = _fft_size(sound.shape[-1] + RATE // 10)
    s = 1j * np.fft.rfftfreq(size, 1 / RATE)
    response = s * s / (s * s + 2 ** 0.5 * low * s + low * low)
    response *= high * high / (s * s + 2 ** 0.5 * high * s + high * high)
    return np.fft.irfft(np.fft.rfft(sound, size) * response)[..., :sound.shape[-1]]


def convolve(sound: Signal, impulse: Signal) -> Signal:
    size = _fft_size(sound.shape[-1] + impulse.shape[-1])
    return np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(impulse, size))[..., :sound.shape[-1]]


def panned(sound: Signal, position: float) -> Signal:
    """Places a sound between -1 (left) and 1 (right) at constant power."""
    angle = (position + 1) * np.pi / 4
    return np.array([[np.cos(angle)], [np.sin(angle)]], np.float64) * sound


def peaking_at(sound: Signal, peak: float) -> Signal:
    return sound * (peak / float(np.abs(sound).max()))


def loudness(sound: Signal) -> float:
    """Roughly LUFS: the weighted level of a stereo sound over the stretches where it is heard."""
    size = 16384
    blocks = sound[:, :sound.shape[1] // size * size].reshape(2, -1, size)
    squared = np.fft.rfftfreq(size, 1 / RATE) ** 2
    weight = (squared / (squared + 38 ** 2)) ** 2 * (1 + 1.5 * squared / (squared + 1700 ** 2))
    power = (np.abs(np.fft.rfft(blocks)) ** 2 * weight).sum(axis=(0, 2)) * 2 / size ** 2
    return float(10 * np.log10(power[power > power.max() / 30].mean()) - 0.7)
