"""The commands, each for a moment."""

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from embed import NETWORKS
from parlor import hex

GUIDE = NETWORKS / "guide.safetensors"
# Only a command that hangs takes this long.
DEADLINE = 900


class Commands(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_command(self, name, *arguments, status=0):
        command = [sys.executable, Path(__file__).with_name(name), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=DEADLINE, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def improve(self, *flags, status=0):
        brief = [
            "--minutes=0.01",
            "--sizes",
            "5",
            "4x5",
            "--visits=4",
            "--reuse=1e-9",
            "--threads=2",
            "--start",
            GUIDE,
        ]
        return self.run_command("improve.py", self.folder, *brief, *flags, status=status)

    def test_the_loop_goes_on_where_it_stopped(self):
        self.improve("--shape=1x64n32")
        self.assertIn("cannot hold the first network", self.improve("--pytorch", status=1))
        first = (self.folder / "results.jsonl").read_text().splitlines()
        self.assertFalse(json.loads(first[-1])["latest plays"])
        self.improve("--window=1")
        lines = [json.loads(line) for line in (self.folder / "results.jsonl").read_text().splitlines()]
        self.assertEqual([line["generation"] for line in lines], [*range(1, len(lines) + 1)])
        for count in ("played", "trained"):
            self.assertGreater(lines[-1][count], json.loads(first[-1])[count])
        latest, player = (hex.Network(self.folder / f"{name}.safetensors") for name in ("latest", "player"))
        self.assertEqual(player.name, latest.name if lines[-1]["latest plays"] else hex.Network(GUIDE).name)
        self.assertIn("holds another shape", self.improve("--shape=2x32", status=1))

    def test_the_loop_of_a_gpu_goes_on_from_a_processors_and_trains_a_student(self):
        self.assertIn("needs a GPU", self.improve("--students=1x32", status=2))
        self.improve()
        lines = []
        for _ in range(2):
            printed = self.improve("--pytorch", "--window=1", "--students=1x32", "--distil=0.01")
            lines.append(json.loads(printed.splitlines()[-1]))
        for count in ("played", "trained"):
            self.assertGreater(lines[1][count], lines[0][count])
        self.assertGreater(lines[1]["1x32"]["trained"], lines[0]["1x32"]["trained"])
        files = ("latest", "player", "students/1x32")
        latest, player, student = (hex.Network(self.folder / f"{name}.safetensors").name for name in files)
        self.assertTrue(hex.Network(GUIDE).name != latest == player != student)

    def test_a_student_is_distilled_on_the_cores(self):
        student = self.folder / "student.safetensors"
        brief = [
            "--minutes=0.02",
            "--sizes",
            "5",
            "4x5",
            "--visits=4",
            "--turn=0.05",
            "--window=1",
            "--reuse=0.2",
        ]
        printed = self.run_command(
            "distil.py", NETWORKS / "player.safetensors", "--start", GUIDE, "--out", student, *brief
        )
        self.assertGreater(json.loads(printed.splitlines()[-1])["trained"], 0)
        self.assertNotEqual(hex.Network(student).name, hex.Network(GUIDE).name)

    def test_a_guide_is_kept_only_if_it_needs_fewer_positions_and_a_shape_is_trained(self):
        people, proofs = self.folder / "people.txt", self.folder / "proofs"
        people.write_text("7x7 a4 swap-pieces d4 c3 c5 e2 d2\n" * 2)
        brief = ["--minutes=0.01", "--visits=300", "--reuse=0.1"]
        self.run_command("guide.py", proofs, "--people", people, *brief)
        (line,) = map(json.loads, (proofs / "rounds.jsonl").read_text().splitlines())
        trial = proofs / ("guide.safetensors" if line["kept"] else "trial.safetensors")
        self.assertNotEqual(hex.Network(trial).name, hex.Network(GUIDE).name)
        self.assertEqual(
            hex.Network(proofs / "guide.safetensors").name == hex.Network(GUIDE).name, not line["kept"]
        )
        better, worse = ("after", "before") if line["kept"] else ("before", "after")
        self.assertLessEqual(line[f"positions {better}"], line[f"positions {worse}"])

        (proofs / "proofs").rename(self.folder / "games")
        out = self.folder / "shape.safetensors"
        flags = ["--shape=1x32", "--positions=1", "--held-out=2", "--out", out]
        self.assertIn("games", json.loads(self.run_command("train.py", self.folder, *flags)))
        self.assertNotEqual(hex.Network(out).name, hex.Network(GUIDE).name)

    def test_a_network_is_embedded_only_after_a_won_test(self):
        embedded = Path(shutil.copy(NETWORKS / "player.safetensors", self.folder))
        for verdict, status in [("rejected", 1), ("undecided", 1), (None, 1), ("accepted", 0)]:
            result = json.dumps({"distinct_games": 9, "elo": 50, "elo_interval": [1, 99], "sprt": verdict})
            referee = f"import sys; assert '--sprt=0,20' in sys.argv; print({result!r})"
            parlor = shlex.join([sys.executable, "-c", referee])
            self.run_command("embed.py", GUIDE, "--parlor", parlor, "--into", self.folder, status=status)
            self.assertEqual(embedded.read_bytes() == GUIDE.read_bytes(), verdict == "accepted")
        self.assertEqual(len((self.folder / "pytorch-outputs.jsonl").read_text().splitlines()), 12)
