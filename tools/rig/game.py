"""One run of the game."""

import json
import os
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from .desktop import PATIENCE_SECONDS, Desktop, wait_until, xdotool

ROOT = Path(__file__).resolve().parents[2]
MINGW = ROOT / os.environ.get("KOOLKEY_MINGW", "build/mingw")
NATIVE = ROOT / os.environ.get("KOOLKEY_NATIVE", "build/native")
EXE = MINGW / "koolkey.exe"
LANE_KEYS = ("a", "s", "l", "semicolon")
SONG_SELECT = "Koolkey"


class Game:
    """Starts at once, past the welcome unless it is a `first_run`.

    Leaving the `with` block kills it, if it still runs.
    """

    def __init__(self, desktop: Desktop, data: Path, *arguments: object, exe: Path = EXE,
                 folder: Path | None = None, environment: Mapping[str, str] | None = None,
                 launcher: Sequence[str] = (), first_run: bool = False) -> None:
        if not first_run and not (data / "settings.txt").exists():
            data.mkdir(parents=True, exist_ok=True)
            (data / "settings.txt").write_text("version = 2\n")
        self.desktop = desktop
        self.window = 0
        self._errors = tempfile.TemporaryFile()
        self.process = subprocess.Popen(
            ["wine", *launcher, str(exe), "--data-dir", str(data), *map(str, arguments)], cwd=folder,
            env={**os.environ, **(environment or {})}, stdin=subprocess.DEVNULL, stderr=self._errors)

    def __enter__(self) -> "Game":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        wait_until(lambda: not self.window or not self.title(), lambda: "The window outlived the game.")
        self._errors.close()

    def errors(self) -> str:
        """Standard error so far."""
        return os.pread(self._errors.fileno(), 1 << 20, 0).decode()

    def title(self) -> str:
        if not self.window:
            focused = self.desktop.focused_window()
            if focused and self.desktop.title(focused).startswith("Koolkey"):
                self.window = focused
        return self.desktop.title(self.window) if self.window else ""

    def wait_for(self, screen: str) -> str:
        """`screen` is SONG_SELECT, or how the title goes on after "Koolkey - ". Returns the title."""
        def shown() -> bool:
            title = self.title()
            return title == screen or title.startswith(f"Koolkey - {screen}")

        wait_until(shown, lambda: f"Waited for '{screen}', but saw '{self.title()}'. {self.errors()}")
        return self.title()

    def go(self, key: str, screen: str) -> str:
        self.desktop.tap(key)
        return self.wait_for(screen)

    def restore(self) -> None:
        """In Wine 10 any window that was minimised takes the keyboard only when it is activated twice."""
        def focused() -> bool:
            xdotool("windowactivate", "--sync", self.window)
            time.sleep(0.2)
            return self.desktop.focused_window() == self.window

        wait_until(focused, lambda: "The window did not take the keyboard.")

    def exit_code(self) -> int:
        return self.process.wait(PATIENCE_SECONDS)

    def memory_mb(self, field: str) -> float:
        """`field` is one of those in /proc/PID/status, such as VmHWM."""
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(f"{field}:")) * 1024 / 1e6

    def object_counts(self) -> dict[str, int]:
        """`gdi_objects` and `handles`."""
        return dict(json.loads(subprocess.check_output(["wine", MINGW / "tests/count_objects.exe"])))

    def thread_seconds(self) -> dict[int, float]:
        """The processor time of each thread, by its id."""
        return {int(task.name): int((task / "schedstat").read_text().split()[0]) / 1e9
                for task in Path(f"/proc/{self.process.pid}/task").iterdir()}
