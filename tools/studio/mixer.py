"""Plays a score on its instruments, then mixes and masters it."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .dsp import RATE, Signal, band, clock, convolve, decay, gain, gate, loudness, noise, panned
from .score import STEPS_PER_BAR, STEPS_PER_BEAT, Note, Part, Role, Song

TAIL_SECONDS = 1
FADE_SECONDS = 2.2
VERSE_GAIN = gain(-1.5)  # Leaves the chorus somewhere to go.
MASTER_LOUDNESS = -14.5
CEILING = gain(-2.5)  # Leaves room for the overshoot of lossy coding and for hit sounds.
ECHO_STEPS = 3


def _add(track: Signal, sound: Signal, seconds: float) -> None:
    room = track[..., round(seconds * RATE):][..., :sound.shape[-1]]
    room += sound[..., :room.shape[-1]]


def _perform(song: Song, part: Part, notes: list[Note], samples: int) -> Signal:
    @cache
    def sound(pitch: int, held: float) -> Signal:
        return panned(part.instrument(pitch, held), part.pan)

    track = np.zeros((2, samples))
    for note in notes:
        start = song.seconds(note.step)
        held = round(song.seconds(note.step + note.steps) - start, 3)
        _add(track, sound(note.pitch, held) * note.velocity, start)
    return track


def _kick_envelope(song: Song, notes: list[Note], samples: int) -> Signal:
    time = clock(0.22)
    dip = gate(time, 0.004, 0.21)
    envelope = np.zeros(samples)
    for note in notes:
        if song.parts[note.part].role is Role.KICK:
            _add(envelope, dip * note.velocity, song.seconds(note.step))
    return np.minimum(envelope, 1)


def _hall() -> Signal:
    """A stereo impulse response whose highs die away sooner than its lows."""
    time = clock(2.2)
    hiss = np.stack([noise(len(time), 11), noise(len(time), 12)])
    tail = band(hiss, 280, 2200) * decay(time, 0.33) + 0.5 * band(hiss, 2200, 7000) * decay(time, 0.17)
    tail *= np.clip((time - 0.018) / 0.02, 0, 1)
    return np.asarray(tail / float(np.sqrt((tail ** 2).sum() / 2)))


def _ping_pong(send: Signal, seconds: float) -> Signal:
    source = band(send, 350, 3200)
    echoes = np.zeros((2, len(send)))
    for repeat in range(1, 5):
        _add(echoes[repeat % 2], source * 0.5 ** (repeat - 1), repeat * seconds)
    return echoes


def _dynamics(song: Song, time: Signal) -> Signal:
    """Rises over the beat before each chorus and sinks over the bar after it."""
    steps = [step for chorus in song.choruses() for step in
             (chorus.start - STEPS_PER_BEAT, chorus.start, chorus.stop, chorus.stop + STEPS_PER_BAR)]
    gains = [VERSE_GAIN, 1, 1, VERSE_GAIN] * len(song.choruses())
    return np.interp(time, [song.seconds(step) for step in steps], gains)


def _limited(mix: Signal) -> Signal:
    """A look-ahead limiter. The gain is averaged over fewer blocks than a peak holds it down for."""
    block, reach = 32, 12
    starts = np.arange(0, mix.shape[1], block)
    peaks = np.maximum.reduceat(np.abs(mix).max(axis=0), starts)
    needed = np.pad(CEILING / np.maximum(peaks, CEILING), 2 * reach + 1, constant_values=1)
    lowest = sliding_window_view(needed, 2 * reach + 3).min(axis=1)
    smooth = sliding_window_view(lowest, 2 * reach + 1).mean(axis=1)
    limited: Signal = mix * np.interp(np.arange(mix.shape[1]), starts, smooth)
    return limited


def render(song: Song) -> Signal:
    notes = song.notes()
    time = clock(song.seconds(sum(section.steps for section in song.sections)) + TAIL_SECONDS)
    kicks = _kick_envelope(song, notes, len(time))
    mix = np.zeros((2, len(time)))
    to_reverb = np.zeros_like(time)
    to_echo = np.zeros_like(time)
    for name, part in song.parts.items():
        track = _perform(song, part, [note for note in notes if note.part == name], len(time))
        track *= 1 - part.duck * kicks
        track *= gain(part.level - loudness(track))
        mix += track
        to_reverb += part.reverb * track.mean(axis=0)
        to_echo += part.echo * track.mean(axis=0)
    mix += _ping_pong(to_echo, song.seconds(2 * ECHO_STEPS) / 2)
    mix += convolve(to_reverb, _hall()) * (1 - 0.3 * kicks)
    mix *= _dynamics(song, time)
    mix *= gain(MASTER_LOUDNESS - loudness(mix))
    return _limited(mix) * gate(time, 0.001, FADE_SECONDS)
