"""Runs the named benchmarks, and prints a line of JSON for each. tools/benchmark calls it."""

import argparse
import json
import sys

from . import making, programs, running
from .desktop import Desktop
from .endurance import endurance
from .game import ROOT

USUAL = (programs.frames, programs.skins, running.start_up, running.enter, programs.parsing, programs.vorbis,
         running.memory, running.seeks, running.idle, running.stalls, running.play_during_scan,
         programs.library, programs.real_scan, programs.select, programs.profile, programs.lazer,
         programs.editor, making.maker)
BY_NAME = {benchmark.__name__: benchmark for benchmark in (*USUAL, endurance)}


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/benchmark")
    parser.add_argument("names", nargs="*",
                        help=f"any of {', '.join(BY_NAME)}; the default is all but the last")
    names = parser.parse_args().names or [benchmark.__name__ for benchmark in USUAL]
    if unknown := [name for name in names if name not in BY_NAME]:
        parser.error(f"there is no benchmark named {unknown[0]}")
    scratch = ROOT / "build/benchmark"
    scratch.mkdir(parents=True, exist_ok=True)
    desktop = Desktop()
    status = 0
    for name in names:
        try:
            figures = BY_NAME[name](desktop, scratch)
        except FileNotFoundError as missing:
            print(f"{name}: {missing}", file=sys.stderr)
            status = 1
            continue
        rounded = {key: round(each, 3) if isinstance(each, float) else each for key, each in figures.items()}
        print(json.dumps({"benchmark": name, **rounded}), flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
