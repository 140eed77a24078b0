"""Improves the network by self-play until it is stopped.

Generators play with the newest network all the while, and the trainer learns from their newest games.
Everything lives in one folder, and a second call goes on where the first one stopped:

    games/         self-play games; `.txt` files from other machines may be dropped in at any time
    rollouts/      openings with stray stones, judged by rollouts; the same holds
    teacher.txt    optional: opinions to learn from beside the games
    openings.txt   optional: lines from which some games start
    latest.net     the average of the newest weights; it plays the games
    best.net       the last network that won its test
    learner.pt     the trainer's whole state
    results.jsonl  one line for each generation
"""

import argparse
import json
import shlex
import shutil
import subprocess
import time
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import network_file
import sources
from generators import Generators, Job
from learner import BATCHES_A_STEP, POSITIONS_A_BATCH, Learner, prepare

EMBEDDED = Path(__file__).parent.parent / "crates/hex-engine/network/hex.net"
# The window holds this share of all positions so far, and at least `--window`.
WINDOW_SHARE = 0.4
TEST = ["--size=13", "--sprt=0,20", "--games=600", "--json"]
TEST_SECONDS_A_MOVE = 0.02


@dataclass
class Options:
    folder: Path
    lab: Path
    start: Path
    generations: int
    workers: int
    threads: int
    visits: int
    file_minutes: float
    steps: int
    reuse: float
    window: int
    rate: float
    final_rate: float | None
    test_every: int
    parlor: Path


@cache
def positions(games: Path) -> int:
    """A searched move has two slashes."""
    return games.read_bytes().count(b"/") // 2


def newest_first(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.txt"), key=lambda path: (path.stat().st_mtime, path), reverse=True)


def window(folder: Path, fewest: int) -> list[Path]:
    files = [path for path in newest_first(folder) if positions(path)]
    wanted, chosen = max(fewest, WINDOW_SHARE * sum(map(positions, files))), []
    for path in files:
        if wanted > 0:
            chosen.append(path)
            wanted -= positions(path)
    return chosen


def rate(options: Options, steps: int) -> float:
    """The factor on the learning rates after so many steps of this run."""
    if options.final_rate is None:
        return options.rate
    return options.rate + (options.final_rate - options.rate) * steps / (options.generations * options.steps)


def copy_whole(source: Path, target: Path) -> None:
    shutil.copyfile(source, target.with_suffix(".draft"))
    target.with_suffix(".draft").replace(target)


def test(options: Options) -> dict[str, object]:
    """A sequential test of the latest network against the best one, which it replaces if it wins."""
    latest, best = options.folder / "latest.net", options.folder / "best.net"
    htp = [str(options.parlor), "hex", "htp", "--threads=1", f"--time={TEST_SECONDS_A_MOVE}"]
    engines = [shlex.join([*htp, f"--network={path}"]) for path in (latest, best)]
    result = json.loads(subprocess.check_output([options.parlor, "hex", "match", *engines, *TEST]))
    if result["sprt"] == "accepted":
        copy_whole(latest, best)
    return {key: result[key] for key in ("distinct_games", "elo", "elo_interval", "sprt")}


def jobs(options: Options) -> list[Job]:
    lab, folder = str(options.lab), options.folder
    shared = [f"--network={folder / 'latest.net'}", f"--minutes={options.file_minutes}"]
    shared += [f"--openings={path}" for path in folder.glob("openings.txt")]
    return [
        Job([lab, "rollouts", *shared], folder / "rollouts"),
        Job([lab, "self-play", f"--visits={options.visits}", *shared], folder / "games"),
    ]


def improve(options: Options) -> None:
    folder = options.folder
    folder.mkdir(parents=True, exist_ok=True)
    for name in ("latest.net", "best.net"):
        if not (folder / name).exists():
            copy_whole(options.start, folder / name)
    learner = Learner(network_file.load(folder / "latest.net"), options.threads)
    if (folder / "learner.pt").exists():
        learner.restore(folder / "learner.pt")
    results, opinions = folder / "results.jsonl", list(folder.glob("teacher.txt"))
    done = len(results.read_text().splitlines()) if results.exists() else 0
    earlier_steps = learner.steps
    held_out_opinions = sources.held_out(options.lab, opinions)

    with (
        Generators(jobs(options), options.workers) as generators,
        sources.shuffled(options.lab, opinions, learner.steps) as teacher,
    ):
        for generation in range(done + 1, done + 1 + options.generations):
            drawn = learner.positions + options.steps * BATCHES_A_STEP * POSITIONS_A_BATCH
            while (played := sum(map(positions, newest_first(folder / "games")))) * options.reuse < drawn:
                generators.check()
                time.sleep(1)
            files = {name: window(folder / name, options.window) for name in ("games", "rollouts")}
            with (
                sources.shuffled(options.lab, files["games"], learner.steps) as games,
                sources.shuffled(options.lab, files["rollouts"], learner.steps) as rollouts,
                closing(sources.steps(games, teacher, rollouts)) as steps,
            ):
                for _ in range(options.steps):
                    learner.step(next(steps), rate(options, learner.steps - earlier_steps))
            generators.check()

            held_out = {name: sources.held_out(options.lab, paths) for name, paths in files.items()}
            held_out["teacher"] = held_out_opinions
            line: dict[str, object] = {"generation": generation, "played": played, **learner.report()}
            line |= network_file.save(learner.player(), held_out, folder / "latest.net")
            learner.save(folder / "learner.pt")
            if options.test_every and generation % options.test_every == 0:
                line["test"] = test(options)
            with results.open("a") as file:
                print(json.dumps(line), file=file)
            print(json.dumps(line), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folder", type=Path, help="where games and networks are kept")
    add("--lab", type=Path, default=Path("target/release/hex-lab"))
    add("--start", type=Path, default=EMBEDDED, help="the first network of a new folder")
    add("--generations", type=int, default=1_000_000, help="stop after this many more")
    add("--workers", type=int, default=1, help="generators to run beside the trainer")
    add("--threads", type=int, default=1, choices=range(1, BATCHES_A_STEP + 1), help="the trainer's threads")
    add("--visits", type=int, default=64, help="visits of a full search in self-play")
    add("--file-minutes", type=float, default=3, help="how long a generator keeps one network and file")
    add("--steps", type=int, default=300, help="optimiser steps in a generation")
    add("--reuse", type=float, default=5, help="the most positions to train on, for each one played")
    add("--window", type=int, default=300_000, help="the fewest of the newest positions to draw from")
    add("--rate", type=float, default=1, help="a factor on the learning rates")
    add("--final-rate", type=float, help="go evenly to this factor by the last of --generations")
    add("--test-every", type=int, default=40, help="generations between two tests, or 0 for none")
    add("--parlor", type=Path, default=Path("target/release/parlor"), help="the program that plays the tests")
    options = Options(**vars(parser.parse_args()))
    options.lab, options.parlor = options.lab.resolve(), options.parlor.resolve()
    prepare(options.lab)
    if options.test_every and not options.parlor.is_file():
        raise SystemExit(f"{options.parlor} is missing: run cargo build --release --workspace")
    try:
        improve(options)
    except KeyboardInterrupt:
        raise SystemExit("stopped; the same command goes on from here") from None


if __name__ == "__main__":
    main()
