"""Processes that make training data in the background, each into one new file after another."""

import secrets
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path
from threading import Event
from typing import NamedTuple, Self


class Job(NamedTuple):
    """A command that takes a `--seed`, and the folder for what it prints."""

    command: list[str]
    folder: Path


def _finish(draft: Path) -> None:
    """Gives a file its name, without the line that a stopped generator may have been writing."""
    text = draft.read_bytes()
    draft.write_bytes(text[: text.rfind(b"\n") + 1])
    draft.replace(draft.with_suffix(".txt"))


class Generators:
    def __init__(self, jobs: Sequence[Job], count: int) -> None:
        """Each of `count` generators does the jobs in turn."""
        for job in jobs:
            job.folder.mkdir(parents=True, exist_ok=True)
            for draft in job.folder.glob("*.draft"):
                _finish(draft)
        self._stopped = Event()
        self._threads = ThreadPoolExecutor(max(count, 1))
        self._runs = [self._threads.submit(self._run, jobs) for _ in range(count)]

    def _run(self, jobs: Sequence[Job]) -> None:
        for command, folder in cycle(jobs):
            seed = secrets.randbits(63)
            draft = folder / f"{seed:016x}.draft"
            with (
                draft.open("w") as output,
                subprocess.Popen([*command, f"--seed={seed}"], stdout=output) as process,
            ):
                while process.poll() is None:
                    if self._stopped.wait(0.2):
                        process.terminate()
                        process.wait()
            _finish(draft)
            if self._stopped.is_set():
                return
            if process.returncode != 0:
                raise SystemExit(f"the generator with seed {seed} failed")

    def check(self) -> None:
        """Raises what has stopped a generator, if anything has."""
        for run in self._runs:
            if run.done():
                run.result()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._threads.shutdown()
