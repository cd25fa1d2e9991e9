"""Benchmarks that watch the running game from outside."""

import json
import os
import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from . import maps
from .desktop import Desktop, wait_until, xdotool
from .game import MINGW, ROOT, SONG_SELECT, Game
from .watchdog import Watchdog

Figures = dict[str, object]

STARTER = ROOT / "maps/Koolkey - Night Current"
ROUNDS = 9
WHITE = 0xFFFFFF
# On a 1920x1080 screen: rows through the selected song's title, the art above it, and the keys below.
TITLE_ROW = (350, 592, 400, 1)
ART_ROW = (350, 305, 400, 1)
KEYS_ROW = (340, 886, 200, 1)
# In a window of that size.
SEEK_BAR_MIDDLE_AND_END = (232, 409)
SEEK_BAR_Y = 310
SEEKS = 700
SCANNED_SETS = 10_000
MARK_SECONDS = 0.4


def long_set(folder: Path, minutes: int) -> Path:
    """A starter song over and over, with its picture and ten notes a second. It is made once."""
    if not (folder / "map.osu").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-stream_loop", "-1", "-i", STARTER / "audio.ogg",
                        "-t", str(60 * minutes), "-compression_level", "9", folder / "song.mp3"], check=True)
        shutil.copy(STARTER / "bg.jpg", folder)
        notes = [(at, at, at // 100 % 4) for at in range(1000, 60_000 * minutes, 100)]
        maps.write_map(folder, notes, title=f"A song of {minutes} minutes", audio="song.mp3",
                       background="bg.jpg")
    return folder / "map.osu"


def ms_until(began: float, shown: Callable[[], bool]) -> float:
    wait_until(shown, lambda: "The frame never reached the screen.", interval=0.002)
    return 1000 * (time.monotonic() - began)


def start_up(desktop: Desktop, scratch: Path) -> Figures:
    """From starting the process until its picture is on the screen, the two programs taking turns.

    The game's is song select with its songs. The selected song's art follows.
    """
    def colours(row: tuple[int, int, int, int] = TITLE_ROW) -> set[int]:
        return set(desktop.pixels(*row))

    empty = colours()
    programs: dict[Path, dict[str, Callable[[], bool]]] = {
        MINGW / "koolkey.exe": {"game_ms": lambda: len(colours()) > 2 and max(colours()) > 0xE00000,
                                "with_art_ms": lambda: len(colours(ART_ROW)) > 2},
        MINGW / "tests/bare_window.exe": {"bare_window_ms": lambda: colours() == {WHITE}}}
    times: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        for exe, sights in programs.items():
            began = time.monotonic()
            with Game(desktop, scratch / "start", exe=exe):
                for name, shown in sights.items():
                    times.setdefault(name, []).append(ms_until(began, shown))
                time.sleep(1)
            wait_until(lambda: colours() == empty, lambda: "The window stayed on the screen.")
            time.sleep(0.5)
    medians = {name: statistics.median(each) for name, each in times.items()}
    return {**medians, "ratio": medians["game_ms"] / medians["bare_window_ms"]}


def enter(desktop: Desktop, scratch: Path) -> Figures:
    """From the key going down until the playfield has replaced song select. Each is a run's first play."""
    long_set(scratch / "five/songs/set", 5)
    times = []
    for _ in range(ROUNDS):
        with Game(desktop, scratch / "five") as game:
            game.wait_for(SONG_SELECT)
            time.sleep(1.5)
            desktop.tap(*"minutes")
            time.sleep(0.5)
            before = desktop.pixels(*KEYS_ROW)
            pressed = desktop.set_key("Return", True)
            times.append(ms_until(pressed, lambda: desktop.pixels(*KEYS_ROW) != before))
            desktop.set_key("Return", False)
            game.wait_for("Playing: Rig - A song of 5 minutes")
    return {"median_ms": statistics.median(times), "longest_ms": max(times)}


def memory(desktop: Desktop, scratch: Path) -> Figures:
    """Peak resident memory at 1080p, with Wine's own, over select, autoplay with two seeks, and results."""
    figures: Figures = {}
    for name, minutes in (("five", 5), ("sixty", 60)):
        long_set(scratch / name / "songs/set", minutes)
        with Game(desktop, scratch / name, "--size", "1920x1080") as game:
            game.wait_for(SONG_SELECT)
            time.sleep(2)
            desktop.tap(*"minutes")
            game.go("Control_L+Return", f"Autoplay: Rig - A song of {minutes} minutes")
            for x in SEEK_BAR_MIDDLE_AND_END:
                time.sleep(15)
                xdotool("mousemove", x, SEEK_BAR_Y, "click", 1)
            game.wait_for("Results")
            time.sleep(1)
            figures[f"{minutes}_minutes_mb"] = game.memory_mb("VmHWM")
    cover = long_set(scratch / "cover/songs/set", 1).with_name("bg.jpg")
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", STARTER / "bg.jpg", "-s", "10000x10000", cover],
                   check=True)
    with Game(desktop, scratch / "cover", "--size", "1920x1080") as game:
        game.wait_for(SONG_SELECT)
        time.sleep(2)
        desktop.tap(*"minutes")
        time.sleep(8)
        figures["huge_cover_mb"] = game.memory_mb("VmHWM")
    with Game(desktop, scratch, exe=MINGW / "tests/bare_window.exe") as bare:
        time.sleep(3)
        figures["bare_window_mb"] = bare.memory_mb("VmHWM")
    return figures


def seeks(desktop: Desktop, scratch: Path) -> Figures:
    """Peak resident memory at 1080p, before and after quick seeks all over a 60-minute song."""
    long_set(scratch / "sixty/songs/set", 60)
    with Game(desktop, scratch / "sixty", "--size", "1920x1080") as game:
        game.wait_for(SONG_SELECT)
        time.sleep(2)
        desktop.tap(*"minutes")
        game.go("Control_L+Return", "Autoplay: Rig - A song of 60 minutes")
        time.sleep(3)
        before = game.memory_mb("VmHWM")
        middle, end = SEEK_BAR_MIDDLE_AND_END
        for number in range(SEEKS):
            x = middle + (number * 67) % (end - middle) * (-1) ** number * 9 // 10
            xdotool("mousemove", x, SEEK_BAR_Y, "click", 1)
        game.wait_for("Autoplay")
        return {"seeks": SEEKS, "before_mb": before, "after_mb": game.memory_mb("VmHWM")}


def stalls(desktop: Desktop, scratch: Path) -> Figures:
    """The stalls that six plays of 30 s report, in ms, by what else happened at that moment.

    The game is stopped once in each play, which ties the song's time to the bare loop's.
    """
    played = maps.write_map(scratch / "stalls/map", maps.streams(1000, 34_000, gap=250), audio="song.ogg",
                            background="bg.jpg")
    shutil.copy(STARTER / "audio.ogg", played.parent / "song.ogg")
    shutil.copy(STARTER / "bg.jpg", played.parent)
    result = scratch / "result.json"
    found: dict[str, list[str]] = {"loop_stalled_too": [], "wine_saved_its_registry": [], "unexplained": []}
    saves: set[float] = set()
    epoch = time.time() - time.monotonic()
    for _ in range(6):
        with Watchdog() as loop, Game(desktop, scratch / "stalls", played, "--size", desktop.size(),
                                      "--result", result) as game:
            game.wait_for("Playing")
            until = time.monotonic() + 33
            while time.monotonic() < until:
                desktop.tap("a+l", "s+semicolon")
                # Wine's server answers nobody meanwhile.
                saves.update(file.stat().st_mtime - epoch
                             for file in Path(os.environ["WINEPREFIX"]).glob("*.reg"))
            game.process.send_signal(signal.SIGSTOP)
            time.sleep(MARK_SECONDS)
            game.process.send_signal(signal.SIGCONT)
            marked = time.monotonic()
            game.exit_code()
        listed = json.loads(result.read_text())["timing"]["stalls"]
        # The song's time stands still while there is no sound.
        mark = max(listed, key=lambda stall: (stall["kind"] == "underrun", stall["length_ms"]))
        marked -= mark["length_ms"] / 1000
        for stall in listed:
            ended, seconds = marked + (stall["time_ms"] - mark["time_ms"]) / 1000, stall["length_ms"] / 1000
            if ended > marked - 0.05:
                continue
            # The two clocks agree only roughly, and sound is queued ahead.
            slack = 0.04 if stall["kind"] == "key_gap" else 0.2
            overslept = sum(each.seconds for each in loop.stalls
                            if ended - seconds - slack < each.ended < ended + slack + each.seconds)
            saving = any(ended - seconds - slack < save < ended + slack for save in saves)
            cause = ("loop_stalled_too" if overslept > seconds / 2
                     else "wine_saved_its_registry" if saving else "unexplained")
            found[cause].append(f"{stall['kind']} {stall['length_ms']:.0f} at {stall['time_ms']}")
    return dict(found)


def play_during_scan(desktop: Desktop, scratch: Path) -> Figures:
    """The timing reports of a 30 s play, by turns with no other map and with 40,000 never yet scanned."""
    played = maps.write_map(scratch / "played", maps.streams(1000, 30_000, gap=250), audio="song.ogg")
    shutil.copy(STARTER / "audio.ogg", played.parent / "song.ogg")
    for number in range(SCANNED_SETS):
        for lane in range(4):
            folder = scratch / f"scanning/songs/{number}"
            if not (folder / f"{lane}.osu").exists():
                notes = [(at, at, (at // 100 + lane) % 4) for at in range(1000, 11_000, 100)]
                maps.write_map(folder, notes, title=f"Song {number}").rename(folder / f"{lane}.osu")
    reports: dict[str, list[dict[str, float]]] = {"quiet": [], "scanning": []}
    result = scratch / "result.json"
    for _ in range(3):
        for name, timings in reports.items():
            for derived in (scratch / name).glob("*.index"):
                derived.unlink()
            with Game(desktop, scratch / name, played, "--result", result) as game:
                game.exit_code()
            timings.append(json.loads(result.read_text())["timing"])
    return {f"{name}_{field}": [timing[field] for timing in timings]
            for field in ("stall_count", "underruns", "frame_ms_p99", "longest_key_gap_ms")
            for name, timings in reports.items()}


def idle(desktop: Desktop, scratch: Path) -> Figures:
    """Percent of one core on song select with its music playing, and minimised.

    Wine's sound threads end when the device is closed, so those that remain when minimised are our own.
    """
    def percents(game: Game) -> dict[int, float]:
        time.sleep(8)
        before, began = game.thread_seconds(), time.monotonic()
        time.sleep(20)
        return {thread: 100 * (seconds - before.get(thread, 0)) / (time.monotonic() - began)
                for thread, seconds in game.thread_seconds().items()}

    with Game(desktop, scratch / "start") as game:
        game.wait_for(SONG_SELECT)
        still = percents(game)
        xdotool("windowminimize", game.window)
        minimised = percents(game)
    return {"own_threads_percent": sum(still.get(thread, 0) for thread in minimised),
            "with_wine_percent": sum(still.values()), "minimised_percent": sum(minimised.values())}
