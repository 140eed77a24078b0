"""Processes that play games in the background, each into one new file after another."""

import secrets
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from typing import Self


def _finish(draft: Path) -> None:
    """Gives a file its name, without the game that a stopped generator may have been writing."""
    text = draft.read_bytes()
    draft.write_bytes(text[: text.rfind(b"\n") + 1])
    draft.replace(draft.with_suffix(".txt"))


class Generators:
    def __init__(self, command: list[str], folder: Path, count: int) -> None:
        for draft in folder.glob("*.draft"):
            _finish(draft)
        self._stopped = Event()
        self._threads = ThreadPoolExecutor(max(count, 1))
        self._runs = [self._threads.submit(self._run, command, folder) for _ in range(count)]

    def _run(self, command: list[str], folder: Path) -> None:
        while not self._stopped.is_set():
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
            if process.returncode != 0 and not self._stopped.is_set():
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
