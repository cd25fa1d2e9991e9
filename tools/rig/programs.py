"""Benchmarks that run a program which measures itself, beside its peer."""

import gzip
import json
import os
import resource
import shutil
import statistics
import subprocess
from pathlib import Path
from typing import Any

from .desktop import Desktop
from .game import EXE, MINGW, NATIVE, ROOT
from .running import STARTER, Figures

REAL = Path(os.environ.get("KOOLKEY_REAL", ROOT.parent / "shared/real"))

# The least of several rounds for each map, as bench_parse takes it.
PEER_PARSER = """
const fs = require("fs"), {Beatmap} = require("rosu-pp-js");
let bytes = 0, ms = 0;
for (const path of process.argv.slice(1)) {
    const data = fs.readFileSync(path), times = [];
    for (let round = 0; round < 9; ++round) {
        const start = performance.now();
        const map = new Beatmap(data);
        times.push(performance.now() - start);
        map.free();
    }
    bytes += data.length;
    ms += Math.min(...times);
}
console.log(bytes / ms / 1000);
"""


def json_from(*command: object, folder: Path | None = None) -> Any:
    return json.loads(subprocess.check_output([str(part) for part in command], cwd=folder))


def real(name: str) -> Path:
    if not (REAL / name).is_dir():
        raise FileNotFoundError(f"This needs {REAL / name}. KOOLKEY_REAL names the folder of real maps.")
    return REAL / name


def frames(desktop: Desktop, _scratch: Path) -> Figures:
    """The game's own --benchmark: the median of five runs, each ratio taken within its run."""
    runs = [json_from("wine", EXE, "--benchmark", "--size", desktop.size()) for _ in range(5)]
    for run in runs:
        run["p50_to_floor"] = run["frame_ms_p50"] / run["floor_ms_p50"]
        run["p99_to_floor"] = run["frame_ms_p99"] / run["floor_ms_p50"]
        run["long_to_short"] = run["long_map_ms_p50"] / run["short_map_ms_p50"]
    return {name: statistics.median(run[name] for run in runs) for name in runs[0]}


def skins(_desktop: Desktop, _scratch: Path) -> Figures:
    """A frame with each skin, as a multiple of one with the built-in bars."""
    figures = json_from("wine", MINGW / "tests/bench_playfield.exe", *sorted(real("skins").iterdir()))
    bars = figures["bars"]["frame_ms_p50"]
    return {Path(name).name: each["frame_ms_p50"] / bars for name, each in figures.items()}


def parsing(_desktop: Desktop, scratch: Path) -> Figures:
    subprocess.run(["npm", "install", "--silent", "--prefix", scratch, "rosu-pp-js@3.1.0"], check=True)
    ours = json_from(NATIVE / "tests/bench_parse", real("maps"), real("../formats"))
    peer = json_from("node", "--eval", PEER_PARSER, *real("maps").rglob("*.osu"), folder=scratch)
    return {**ours, "peer_mb_per_s": peer, "ratio": ours["mb_per_s"] / peer}


def vorbis(_desktop: Desktop, scratch: Path) -> Figures:
    """Multiples of real time, in processor time, for five minutes of a starter song at quality 5."""
    def children_ms() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (usage.ru_utime + usage.ru_stime)

    def peer_ms() -> float:
        before = children_ms()
        subprocess.run(["oggdec", "--quiet", "--raw", "--output", os.devnull, song], check=True)
        return children_ms() - before

    song = scratch / "five.ogg"
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-stream_loop", "-1", "-i", STARTER / "audio.ogg",
                    "-t", "300", "-q:a", "5", song], check=True)
    ours = json_from(NATIVE / "tests/bench_vorbis", song)
    peer = statistics.median(peer_ms() for _ in range(5))
    song_ms = 1000 * ours["audio_seconds"]
    return {"speed": song_ms / ours["total_cpu_ms"], "peer_speed": song_ms / peer,
            "ratio": peer / ours["total_cpu_ms"]}


def library(_desktop: Desktop, scratch: Path) -> Figures:
    return dict(json_from("wine", MINGW / "tests/bench_library.exe", scratch / "library"))


def real_scan(_desktop: Desktop, scratch: Path) -> Figures:
    """A first scan of 40,000 files that are links to the real maps, four to a folder."""
    root = scratch / "real_scan"
    if not (root / "Songs/9999/3.osu").exists():
        shutil.rmtree(root, ignore_errors=True)
        maps = sorted(shutil.copytree(real("maps"), root / "maps").rglob("*.osu"))
        for number in range(40_000):
            folder = root / "Songs" / str(number // 4)
            folder.mkdir(parents=True, exist_ok=True)
            (folder / f"{number % 4}.osu").hardlink_to(maps[number % len(maps)])
    return dict(json_from("wine", MINGW / "tests/bench_library.exe", "--scan", root / "Songs", root))


def frame_spread(runs: list[list[float]]) -> Figures:
    frames = sorted(ms for run in runs for ms in run)
    spread: Figures = {"frames": len(frames), "over_16_ms": sum(ms > 16 for ms in frames),
                       "ms_p50": round(statistics.median(frames), 2),
                       "ms_p99": round(frames[len(frames) * 99 // 100], 2), "ms_max": round(frames[-1], 2)}
    # The host seldom stalls the same step in most runs, whereas a slow step is slow in all.
    if len({len(run) for run in runs}) == 1:
        spread["slowest_step_ms"] = round(max(statistics.median(step) for step in zip(*runs)), 2)
    return spread


def select(_desktop: Desktop, scratch: Path) -> Figures:
    runs = []
    for _ in range(3):
        (scratch / "select/songs.index").unlink(missing_ok=True)
        runs.append(json_from("wine", MINGW / "tests/bench_select.exe", scratch / "select"))
    of_runs = {name: [run[name] for run in runs] for name in runs[0]}
    return {name: frame_spread(each) if isinstance(each[0], list) else round(max(each))
            for name, each in of_runs.items()}


def profile(_desktop: Desktop, scratch: Path) -> Figures:
    return dict(json_from("wine", MINGW / "tests/bench_profile.exe", scratch / "profile"))


def editor(_desktop: Desktop, _scratch: Path) -> Figures:
    printed = subprocess.check_output(["wine", MINGW / "tests/bench_editor.exe"])
    return dict(json.loads(printed.splitlines()[0]))


def lazer(_desktop: Desktop, scratch: Path) -> Figures:
    folder = scratch / "lazer"
    folder.mkdir(exist_ok=True)
    packed = real("../formats/lazer/large") / "client.realm.gz"
    (folder / "client.realm").write_bytes(gzip.decompress(packed.read_bytes()))
    return dict(json_from("wine", MINGW / "tests/bench_library.exe", "--lazer", folder))
