"""A long evening, to show that nothing leaks."""

import shutil
import subprocess
import time
from pathlib import Path

from . import maps
from .desktop import Desktop, sleep_until, xdotool
from .game import LANE_KEYS, SONG_SELECT, Game
from .running import STARTER, Figures

ROUNDS = 11
SECONDS = 15 * 60
# After so many starts the skin and the size are what they were.
STARTS_A_ROUND = 18
SIZES = ((1920, 1000), (800, 600), (1280, 720))
# Of a generated set's menu.
MAKE_AGAIN_ROW = 4


def play_and_leave(game: Game, number: int) -> None:
    desktop = game.desktop
    game.go("Return", "Playing")
    desktop.tap(*LANE_KEYS, "grave")
    xdotool("windowsize", game.window, *SIZES[number % len(SIZES)])
    time.sleep(0.3)
    xdotool("windowminimize", game.window)
    game.wait_for("Paused")
    game.restore()
    time.sleep(0.1)
    desktop.tap("Down", "Down")
    game.go("Return", SONG_SELECT)
    if number % 2 == 0:
        game.go("F10", "Settings")
        desktop.tap("Tab", "Right")
        game.go("Escape", SONG_SELECT)
    desktop.tap("Down")


def search(game: Game, word: str) -> None:
    game.desktop.tap("Control_L+a", *word)


def finish_and_study(game: Game) -> None:
    search(game, "brief")
    for key in ("Return", "grave"):
        game.go(key, "Playing")
        while "Playing" in game.title():
            game.desktop.tap(*LANE_KEYS)
        game.wait_for("Results")
        time.sleep(1)
    game.desktop.tap(*["Tab"] * 4)
    for key, screen in (("Shift_L+F8", "Compare"), ("Control_L+w", "Replay")):
        game.go(key, screen)
        game.go("Escape", "Results")
    game.go("Escape", SONG_SELECT)


def visit_menus(game: Game) -> None:
    for key, screen in (("Control_L+p", "Profile"), ("Control_L+u", "Ranks"), ("F8", "Scores"),
                        ("F7", "Choose a section"), ("Control_L+e", "Edit")):
        game.go(key, screen)
        game.desktop.tap("Tab", "Tab")
        game.go("Escape", SONG_SELECT)
    game.desktop.tap("Tab", "Tab")
    for key in ("F1", "Control_L+b", "Control_L+l", "Control_L+g"):
        game.desktop.tap(key, "Escape")


def make_maps_again(game: Game) -> None:
    search(game, "dropped")
    game.desktop.tap("Shift_L+F10", *["Down"] * MAKE_AGAIN_ROW, "Return")
    game.desktop.set_key("Return", True)
    game.wait_for("Making maps")
    game.desktop.set_key("Return", False)
    game.wait_for(SONG_SELECT)


def counts(game: Game) -> dict[str, float]:
    time.sleep(1.5)
    return {**game.object_counts(), "memory_mb": round(game.memory_mb("VmRSS"), 1)}


def endurance(desktop: Desktop, scratch: Path) -> Figures:
    """Each start has a retry, a resize and a loss of focus, and every other one a change of skin."""
    data, song = scratch / "endurance", scratch / "dropped.wav"
    shutil.rmtree(data, ignore_errors=True)
    brief = maps.write_map(data / "songs/brief", maps.streams(500, 2000), title="Brief")
    maps.write_silence(brief.parent / "song.wav", 3)
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", STARTER / "audio.ogg", "-map_metadata", "-1", song],
                   check=True)
    samples = []
    with Game(desktop, data, song) as game:
        game.wait_for("Making maps")
        game.wait_for(SONG_SELECT)
        began = time.monotonic()
        for finished in range(ROUNDS):
            sleep_until(began + 1 + finished * SECONDS / ROUNDS)
            search(game, "koolkey")
            desktop.tap("Home")
            for number in range(1, STARTS_A_ROUND + 1):
                play_and_leave(game, number)
            finish_and_study(game)
            visit_menus(game)
            make_maps_again(game)
            samples.append(counts(game))
        return {"rounds": ROUNDS, "minutes": (time.monotonic() - began) / 60, "errors": game.errors(),
                **{name: [sample[name] for sample in samples] for name in samples[0]}}
