"""Percussion. Each takes a MIDI pitch to tune to and a length, like any instrument, and may ignore either."""

import numpy as np

from .dsp import Signal, band, clock, decay, gate, hertz, noise, saturated, sin, sine, sweep


def _hiss(time: Signal, low: float, high: float, seed: int) -> Signal:
    sound = band(noise(len(time), seed), low, high)
    return np.asarray(sound / float(sound.std()))


def _metal(time: Signal, low: float, seed: int) -> Signal:
    """Many unrelated partials and some noise, as a cymbal has."""
    ring = np.zeros_like(time)
    for frequency in np.random.RandomState(seed).uniform(low, 13000, 48):
        ring += sin(2 * np.pi * frequency * time + frequency)
    return ring / 8 + band(_hiss(time, low, 13000, seed), low, 16000)


def kick(pitch: int, _held: float) -> Signal:
    time = clock(0.26)
    body = sin(sweep(hertz(pitch) + 130 * decay(time, 0.022) + 250 * decay(time, 0.003)))
    beater = 0.16 * _hiss(time, 1500, 6000, 1) * decay(time, 0.005)
    return (saturated(1.8 * body * decay(time, 0.085)) + beater) * gate(time, 0.0004, 0.08)


def snare(pitch: int, _held: float) -> Signal:
    time = clock(0.26)
    phase = sweep(hertz(pitch) * (1 + 0.5 * decay(time, 0.008)))
    shell = (sin(phase) + 0.4 * sin(1.74 * phase)) * decay(time, 0.04)
    wires = 0.42 * _hiss(time, 1100, 7500, 2) * decay(time, 0.058)
    return saturated(1.2 * (shell + wires)) * gate(time, 0.0004, 0.08)


def clap(_pitch: int, _held: float) -> Signal:
    time = clock(0.26)
    hands = np.where(time < 0.018, decay(time % 0.009, 0.004), decay(time - 0.018, 0.045))
    return saturated(0.5 * band(_hiss(time, 900, 2600, 3), 500, 9000) * hands) * gate(time, 0.0004, 0.08)


def hat(_pitch: int, held: float) -> Signal:
    """Closed when short; the longer it is held, the more open."""
    ring = 0.016 if held < 0.19 else 0.075
    time = clock(5 * ring)
    return saturated(0.5 * _metal(time, 6500, 4)) * decay(time, ring) * gate(time, 0.0004, ring)


def crash(_pitch: int, _held: float) -> Signal:
    time = clock(2.4)
    sides = np.stack([_metal(time, 3200, 5), _metal(time, 3200, 6)])
    sound: Signal = sides * (0.6 * decay(time, 0.6) + 0.4 * decay(time, 0.06)) * gate(time, 0.0006, 0.8)
    return sound


def riser(_pitch: int, held: float) -> Signal:
    """Noise that swells and brightens towards the next section."""
    time = clock(held)
    progress = time / held
    sides = [_hiss(time, 400, 1500, seed) * (1 - progress) + _hiss(time, 2500, 8000, seed) * progress
             for seed in (7, 8)]
    sound: Signal = np.stack(sides) * progress ** 2 * (1 + 0.2 * sine(time, 8)) * gate(time, 0.01, 0.06)
    return sound
