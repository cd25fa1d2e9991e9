#!/usr/bin/python3
"""Draws the built-in sprites into resources/sprites, as run-length coded grey bitmaps.

RGB(255, 0, 228) is transparent. In a solid sprite, grey runs from black through the lane's colour (at
mid-grey) to white; the game smooths its edges by scaling it down. In a stencil, grey is opacity.
"""
import argparse
import itertools
import math
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]
Point = tuple[float, float]

CLEAR = -1.0
LEVELS = 129  # Odd, so that mid-grey is one of them.
LANE = 384  # Pixels across a solid sprite; a lane has 279 at 4K.
COLOUR = 0.5


def grid(width: int, height: int) -> tuple[Field, Field]:
    """The middle of each pixel, in widths of the sprite from its centre."""
    y, x = np.mgrid[0:height, 0:width].astype(np.float64)
    return (x + 0.5 - width / 2) / width, (y + 0.5 - height / 2) / width


def path_distance(x: Field, y: Field, points: Sequence[Point]) -> Field:
    nearest = np.full(x.shape, np.inf)
    for (ax, ay), (bx, by) in zip(points, points[1:]):
        dx, dy = bx - ax, by - ay
        along = np.clip(((x - ax) * dx + (y - ay) * dy) / max(dx * dx + dy * dy, 1e-12), 0, 1)
        nearest = np.minimum(nearest, np.hypot(x - ax - along * dx, y - ay - along * dy))
    return nearest


def box_distance(x: Field, y: Field, half_width: float, half_height: float, radius: float) -> Field:
    dx, dy = np.abs(x) - half_width + radius, np.abs(y) - half_height + radius
    distance: Field = np.hypot(np.maximum(dx, 0), np.maximum(dy, 0)) + np.minimum(np.maximum(dx, dy), 0)
    return distance - radius


def banded(distance: Field, *bands: tuple[float, float | Field]) -> Field:
    """Paints each shade from its depth below the edge inwards."""
    shade = np.full(distance.shape, CLEAR)
    for depth, value in bands:
        shade = np.where(distance <= -depth, value, shade)
    return shade


def bars() -> Iterator[tuple[str, Field]]:
    x, y = grid(LANE, 136)
    face = COLOUR - 0.035 - 0.42 * y
    yield "bars-note", banded(box_distance(x, y, 0.485, 0.177, 0.065), (0, 0.1), (0.012, 0.78), (0.03, face))
    x, y = grid(LANE, 48)
    yield "bars-tail", banded(box_distance(x, y, 0.42, 0.0625, 0.03), (0, 0.56))
    x, y = grid(LANE, 1)
    yield "bars-body", banded(np.abs(x) - 0.42, (0, 0.46), (0.03, 0.19))
    yield "bars-key", keycap(-0.055, 0.2, 0.115, 0.4)
    yield "bars-key-down", keycap(0.025, 0.66, 0.24, 1.0)


def keycap(drop: float, rim: float, face: float, lamp: float) -> Field:
    """A key in its socket, seen from the front. Its top is `drop` below the middle."""
    x, y = grid(LANE, 272)
    shade = banded(box_distance(x, y - 0.03, 0.475, 0.315, 0.1), (0, rim * 0.45), (0.012, 0.0))
    wall = box_distance(x, y - (drop + 0.065) / 2, 0.435, 0.245 + (0.065 - drop) / 2, 0.075)
    shade = np.where(wall <= 0, face * (0.62 - 0.7 * y), shade)
    top = box_distance(x, y - drop, 0.435, 0.245, 0.075)
    lit = banded(top, (0, rim * (1 - 0.9 * (y - drop))), (0.018, face * (1 - 1.3 * (y - drop))))
    shade = np.where(top <= 0, lit, shade)
    return np.where(box_distance(x, y - drop - 0.175, 0.15, 0.014, 0.014) <= 0, lamp, shade)


def receptors(name: str, distance: Field, y: Field) -> Iterator[tuple[str, Field]]:
    """Lit from above, a key bulges. Pressed, it shrinks and is hollow."""
    yield f"{name}-key", banded(distance, (0, 0.03), (0.012, 0.27 - 0.2 * y), (0.055, 0.02),
                                (0.075, 0.065 - 0.08 * y))
    yield f"{name}-key-down", banded(distance, (0, 0.14), (0.03, 0.68), (0.065, 0.15 + 0.16 * y))


def round_hold(name: str, radius: float) -> Iterator[tuple[str, Field]]:
    """As in osu!, a tail is stored upside down, and the body runs up to its middle."""
    x, y = grid(LANE, LANE)
    yield f"{name}-tail", np.where(y < 0, CLEAR, banded(np.hypot(x, y) - radius, (0, 0.46), (0.035, 0.19)))
    x, y = grid(LANE, 1)
    yield f"{name}-body", banded(np.abs(x) - radius, (0, 0.46), (0.035, 0.19))


def circles() -> Iterator[tuple[str, Field]]:
    x, y = grid(LANE, LANE)
    disc = np.hypot(x, y) - 0.475
    yield "circles-note", banded(disc, (0, 0.06), (0.014, 0.9), (0.06, COLOUR - 0.05 - 0.2 * y))
    yield from receptors("circles", disc, y)
    yield from round_hold("circles", 0.35)


def arrows() -> Iterator[tuple[str, Field]]:
    """They point up; the game turns them."""
    x, y = grid(LANE, LANE)
    wings = path_distance(np.abs(x), y, [(0, -0.335), (0.335, 0)])
    spine = np.minimum(wings, path_distance(x, y, [(0, -0.3), (0, 0.335)]))
    face = COLOUR - 0.05 - 0.2 * y
    yield "arrows-note", banded(spine - 0.155, (0, 0.06), (0.014, 0.9), (0.052, face))
    yield from receptors("arrows", spine - 0.155, y)
    yield from round_hold("arrows", 0.26)


def star_distance(x: Field, y: Field, tips: Sequence[float], valley: float) -> Field:
    """To a star with a point at each of these radii, the first straight up. It is negative inside."""
    radii = [radius for tip in tips for radius in (tip, valley)]
    step = 2 * math.pi / len(radii)
    corners = [(radius * math.sin(i * step), -radius * math.cos(i * step)) for i, radius in enumerate(radii)]
    edges = list(zip(corners, corners[1:] + corners[:1]))
    sector = np.floor(np.arctan2(x, -y) / step).astype(int) % len(radii)
    inside = np.zeros(x.shape, bool)
    for i, ((ax, ay), (bx, by)) in enumerate(edges):
        inside |= (sector == i) & ((bx - ax) * (y - ay) > (by - ay) * (x - ax))
    return np.where(inside, -1, 1) * path_distance(x, y, corners + corners[:1])


def mines() -> Iterator[tuple[str, Field]]:
    """Spiked, dark and crossed out, where notes are smooth and light. Two rims show it on any lane."""
    x, y = grid(LANE, LANE)
    radius = np.hypot(x, y)
    ball = radius - 0.335
    spikes = star_distance(x, y, [0.47] * 8, 0.235) - 0.028
    shell = banded(np.minimum(ball, spikes), (0, 0.03), (0.016, 0.8 - 0.25 * y))
    face = 0.13 - 0.3 * y - 0.1 * x
    shell = np.where(ball <= 0, banded(ball, (0, 0.03), (0.016, COLOUR - 0.25 * y), (0.066, face)), shell)
    cross = path_distance(np.abs(x), np.abs(y), [(0, 0), (0.105, 0.105)]) - 0.042
    yield "mine", np.where(cross <= 0, 0.97, shell)
    tips = [0.5, 0.37, 0.46, 0.35, 0.49, 0.39, 0.44, 0.36, 0.5, 0.38, 0.45, 0.35]
    blast = star_distance(x, y, tips, 0.27)
    yield "mine-burst", banded(blast, (0, 0.85), (0.014, np.clip(0.1 + 1.25 * radius, 0, 0.56)))


def lights() -> Iterator[tuple[str, Field]]:
    yield "light", 0.3 * np.linspace(0, 1, 128).reshape(-1, 1) ** 2
    y = np.abs(np.linspace(-1, 1, 64)).reshape(-1, 1)
    yield "line", np.where(y < 0.14, 1.0, 0.4 * (1 - y) ** 2.5)
    x = np.linspace(0, 1, 64).reshape(1, -1)
    yield "side", np.where(x > 0.92, 0.75, 0.16 * x ** 3)


def bitmap(shade: Field) -> bytes:
    """An RLE8 bitmap whose colour 0 is the transparent one."""
    indices = np.where(shade < 0, 0, 1 + np.round(np.clip(shade, 0, 1) * (LEVELS - 1))).astype(np.uint8)
    rows = bytearray()
    for row in map(bytes, indices[::-1]):
        for index, run in itertools.groupby(row):
            for left in range(len(list(run)), 0, -255):
                rows += bytes([min(left, 255), index])
        rows += b"\0\0"
    rows[-1] = 1
    greys = (round(255 * level / (LEVELS - 1)) for level in range(LEVELS))
    palette = bytes([228, 0, 255, 0]) + b"".join(bytes([grey, grey, grey, 0]) for grey in greys)
    height, width = indices.shape
    info = struct.pack("<IiiHHIIiiII", 40, width, height, 1, 8, 1, len(rows), 0, 0, LEVELS + 1, 0)
    start = 14 + len(info) + len(palette)
    return struct.pack("<2sIII", b"BM", start + len(rows), 0, start) + info + palette + rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path,
                        default=Path(__file__).resolve().parent.parent / "resources" / "sprites")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, shade in itertools.chain(bars(), circles(), arrows(), mines()):
        (folder / f"{name}.bmp").write_bytes(bitmap(shade))
    for name, opacity in lights():
        (folder / f"{name}.bmp").write_bytes(bitmap(np.where(opacity > 0, opacity, CLEAR)))


if __name__ == "__main__":
    main()
