"""The loop's parts around the learner."""

import sys
import tempfile
import time
import unittest
from collections import Counter
from contextlib import closing
from itertools import repeat
from pathlib import Path
from types import SimpleNamespace

import improve
import sources
from generators import Generators, Job


class LoopTest(unittest.TestCase):
    def test_the_games_fill_what_the_teacher_and_the_rollouts_leave_of_a_step(self):
        for teacher, rollouts, expected in [
            (repeat("t"), repeat("r"), {"t": 3, "r": 1, "g": 4}),
            (iter([]), repeat("r"), {"r": 1, "g": 7}),
            (iter([]), iter([]), {"g": 8}),
        ]:
            with closing(sources.steps(repeat("g"), teacher, rollouts)) as steps:
                self.assertEqual([Counter(next(steps)) for _ in range(2)], [expected] * 2)

    def test_a_generator_does_its_jobs_in_turn_and_keeps_only_whole_lines(self):
        with tempfile.TemporaryDirectory() as folder:
            jobs = [
                Job([sys.executable, "-c", f"print('{name}', end='\\nhalf')"], Path(folder) / name)
                for name in ("first", "second")
            ]
            with Generators(jobs, 1) as generators:
                while len(list(jobs[0].folder.glob("*.txt"))) < 2:
                    generators.check()
                    time.sleep(0.05)
            for job in jobs:
                texts = {path.read_text() for path in job.folder.iterdir()}
                self.assertEqual(texts - {""}, {f"{job.folder.name}\n"})

    def test_the_rate_falls_evenly_to_the_final_one(self):
        options = SimpleNamespace(rate=0.75, final_rate=0.25, generations=2, steps=5)
        self.assertEqual([improve.rate(options, steps) for steps in (0, 5, 10)], [0.75, 0.5, 0.25])
