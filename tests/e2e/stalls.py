"""Tries a test again only if the host stalled while it failed."""

import functools
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools"))

from rig.watchdog import Watchdog  # noqa: E402

TRIES = 3
# A tap lasts 60 ms, and presses are expected within 25 ms of each other's lag. Less explains nothing.
STALL_SECONDS = 0.025


def tolerating_stalls(test, watchdog=Watchdog):
    """For a test whose key presses must arrive on time. Each try gets a fresh setUp."""
    @functools.wraps(test)
    def tried(self):
        for number in range(1, TRIES + 1):
            watch = watchdog()
            try:
                with watch:
                    return test(self)
            except (AssertionError, TimeoutError) as failure:
                stall = f"The host's longest stall in try {number} was {1000 * watch.longest_stall:.0f} ms."
                if watch.longest_stall < STALL_SECONDS or number == TRIES:
                    failure.add_note(stall)
                    raise
                print(f"\n{stall} Trying again after: {failure}", file=sys.stderr)
            self.doCleanups()
            self.setUp()
    return tried
