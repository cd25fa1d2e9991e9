"""A bare loop, which tells the host's stalls from the game's."""

import os
import threading
import time
from typing import NamedTuple

NAP_SECONDS = 0.002


class Oversleep(NamedTuple):
    ended: float
    seconds: float


class Watchdog:
    """Takes short naps on each core inside the `with` block, and notes those that overran.

    A host takes the cores of a virtual machine away one at a time.
    """

    def __init__(self) -> None:
        self.stalls: list[Oversleep] = []
        self._done = threading.Event()
        self._threads: list[threading.Thread] = []

    def __enter__(self) -> "Watchdog":
        for core in os.sched_getaffinity(0):
            self._threads.append(threading.Thread(target=self._watch, args=(core, time.monotonic())))
            self._threads[-1].start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        for thread in self._threads:
            thread.join()

    @property
    def longest_stall(self) -> float:
        return max((stall.seconds for stall in self.stalls), default=0)

    def _watch(self, core: int, awake: float) -> None:
        os.sched_setaffinity(threading.get_native_id(), {core})
        ending = False
        while not ending:
            ending = self._done.wait(NAP_SECONDS)
            before, awake = awake, time.monotonic()
            if awake - before > 2 * NAP_SECONDS:
                self.stalls.append(Oversleep(awake, awake - before - NAP_SECONDS))
