"""Improves the network by self-play, generation after generation, until it is stopped.

Everything lives in one folder, and a second call goes on where the first one stopped:

    games/*.txt    self-play games; files from other machines may be dropped in at any time
    learner.net    the network being trained
    champion.net   the last network that won its match; it plays the games
    results.jsonl  one line for each generation
"""

import argparse
import json
import secrets
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

TRAINING = Path(__file__).parent
EMBEDDED = TRAINING.parent / "crates/hex-engine/network/hex.net"


@dataclass
class Options:
    folder: Path
    lab: Path
    start: Path
    generations: int
    workers: int
    play_minutes: float
    train_minutes: float
    visits: int
    window: int
    rate: float
    pairs: int


def play(options: Options, generation: int) -> None:
    """Runs the generators that have not finished yet. A file gets its name only when it is whole."""
    names = (options.folder / f"games/{generation:04}-{worker}.txt" for worker in range(options.workers))
    running = []
    for path in (path for path in names if not path.exists()):
        command = [str(options.lab), "self-play", f"--network={options.folder / 'champion.net'}"]
        command += [f"--minutes={options.play_minutes}", f"--visits={options.visits}"]
        with path.with_suffix(".draft").open("w") as draft:
            running.append(
                (path, subprocess.Popen([*command, f"--seed={secrets.randbits(63)}"], stdout=draft))
            )
    for path, generator in running:
        if generator.wait() != 0:
            raise SystemExit(f"the generator of {path} failed")
        path.with_suffix(".draft").replace(path)


def newest_games(options: Options) -> list[Path]:
    """The newest files that together hold a window of games."""
    chosen, games = [], 0
    for path in sorted(
        options.folder.glob("games/*.txt"), key=lambda path: (path.stat().st_mtime, path), reverse=True
    ):
        chosen.append(path)
        games += path.read_bytes().count(b"\n")
        if games >= options.window:
            break
    return chosen


def train(options: Options, generation: int) -> None:
    learner = options.folder / "learner.net"
    command = [sys.executable, str(TRAINING / "train.py"), *map(str, newest_games(options))]
    command += [f"--start={learner}", f"--out={learner}", f"--lab={options.lab}", f"--seed={generation}"]
    subprocess.run([*command, f"--minutes={options.train_minutes}", f"--rate={options.rate}"], check=True)


def duel(options: Options, generation: int) -> tuple[int, int]:
    """The learner's wins against the champion, and the games played."""
    command = [str(options.lab), "duel", f"--pairs={options.pairs}", f"--seed={generation}"]
    command += [
        f"--challenger={options.folder / 'learner.net'}",
        f"--champion={options.folder / 'champion.net'}",
    ]
    wins, games = map(int, subprocess.check_output(command).split())
    return wins, games


def copy_whole(source: Path, target: Path) -> None:
    shutil.copyfile(source, target.with_suffix(".draft"))
    target.with_suffix(".draft").replace(target)


def improve(options: Options) -> None:
    (options.folder / "games").mkdir(parents=True, exist_ok=True)
    for name in ("champion.net", "learner.net"):
        if not (options.folder / name).exists():
            copy_whole(options.start, options.folder / name)
    results = options.folder / "results.jsonl"
    done = len(results.read_text().splitlines()) if results.exists() else 0
    for generation in range(done + 1, done + 1 + options.generations):
        play(options, generation)
        train(options, generation)
        wins, games = duel(options, generation)
        promoted = 2 * wins > games
        if promoted:
            copy_whole(options.folder / "learner.net", options.folder / "champion.net")
        line = json.dumps({"generation": generation, "wins": wins, "games": games, "promoted": promoted})
        with results.open("a") as file:
            print(line, file=file)
        print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="where games and networks are kept")
    parser.add_argument("--lab", type=Path, default=Path("target/release/hex-lab"))
    parser.add_argument("--start", type=Path, default=EMBEDDED, help="the first champion of a new folder")
    parser.add_argument("--generations", type=int, default=1_000_000, help="stop after this many more")
    parser.add_argument("--workers", type=int, default=1, help="generators to run at once")
    parser.add_argument("--play-minutes", type=float, default=8, help="self-play in each generation")
    parser.add_argument("--train-minutes", type=float, default=5, help="training in each generation")
    parser.add_argument("--visits", type=int, default=48, help="visits a move in self-play")
    parser.add_argument(
        "--window", type=int, default=12_000, help="how many of the newest games to learn from"
    )
    parser.add_argument("--rate", type=float, default=0.3, help="a factor on the learning rates")
    parser.add_argument("--pairs", type=int, default=50, help="openings of the match for the title")
    options = Options(**vars(parser.parse_args()))
    options.lab = options.lab.resolve()
    if not options.lab.is_file():
        raise SystemExit(f"{options.lab} is missing: run cargo build --release -p parlor-hex-lab")
    try:
        improve(options)
    except KeyboardInterrupt:
        raise SystemExit("stopped; the same command goes on from here") from None


if __name__ == "__main__":
    main()
