"""Plain beats of known tempo. Real songs teach nothing about music as bare as a practice loop."""

import wave
from pathlib import Path

import numpy as np

from mapped_songs import Floats

RATE = 22050
SECONDS = 24
# Each style has its range of BPM, and the beats of a bar on which kick and snare fall.
STYLES: list[tuple[int, int, list[float], list[float]]] = [
    (66, 200, [0, 2], [1, 3]),
    (66, 200, [0, 2], [1, 3]),
    (66, 190, [0, 2, 2.5], [1, 3]),
    (70, 185, [0, 1.5, 2.5], [1, 3]),
    (95, 205, [0, 1, 2, 3], [1, 3]),
    (100, 200, [0, 1, 2, 3], []),
]
# These are the parts of each beat on which hi-hats or notes fall.
STRAIGHT: list[list[float]] = [
    [0, 1 / 2], [0, 1 / 2], [0, 1 / 2], [1 / 2], [0, 1 / 4, 1 / 2, 3 / 4], []]
SWUNG = [[0, 2 / 3], [2 / 3], [0, 1 / 3, 2 / 3], [0, 1 / 3, 2 / 3], [1 / 3, 2 / 3]]


def write_loop(seed: int, path: Path) -> float:
    """Returns its BPM."""
    random = np.random.default_rng(seed)
    slowest, fastest, kicks, snares = STYLES[seed % len(STYLES)]
    bpm = round(float(np.exp(random.uniform(np.log(slowest), np.log(fastest)))))
    feels = STRAIGHT + (SWUNG if all(beat % 1 == 0 for beat in kicks) else [])
    parts = feels[random.integers(len(feels))]
    sound = np.zeros((SECONDS + 8) * RATE)
    time = np.arange(4 * RATE) / RATE
    brief = time[:RATE // 4]
    kick_level, snare_level, part_level = random.uniform(0.4, [1, 1, 2])
    pitched, chords = random.random(2) < [0.35, 0.5]
    brightness = int(random.integers(2))

    def add(beat: float, samples: Floats) -> None:
        start = int((0.5 + beat * 60 / bpm) * RATE)
        sound[start:start + len(samples)] += samples

    def noise(decay: float) -> Floats:
        return np.asarray(random.normal(size=len(brief)) * np.exp(-decay * brief))

    def tone(hertz: float, seconds: Floats, decay: float) -> Floats:
        pitch = hertz * 2 ** (random.choice([0, 3, 5, 7, 10]) / 12)
        waves = sum(np.sin(2 * np.pi * pitch * partial * seconds) / partial for partial in (1, 2, 3))
        return np.asarray(waves * np.exp(-decay * seconds))

    thump = np.sin(2 * np.pi * (55 * brief + 2 * (1 - np.exp(-40 * brief)))) * np.exp(-25 * brief)
    for bar in range(0, SECONDS * bpm // 60, 4):
        for beat in kicks:
            add(bar + beat, kick_level * (0.5 * thump + 0.05 * noise(250)))
        for beat in snares:
            add(bar + beat, 0.2 * snare_level * noise(35))
        for beat in (whole + part for whole in range(4) for part in parts):
            stroke = tone(440, brief, 20) if pitched else np.diff(noise(90), brightness)
            add(bar + beat, 0.1 * part_level * stroke)
        if chords:
            add(bar, 0.08 * tone(110, time[:240 * RATE // bpm], 1.5))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((20000 * sound[:SECONDS * RATE]).clip(-32767, 32767).astype("<i2").tobytes())
    return bpm
