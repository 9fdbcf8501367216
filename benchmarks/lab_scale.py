"""The lab's time and memory, through its commands. Needs a Unix.

python benchmarks/lab_scale.py [compare] [impact] [memory]
"""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any, NamedTuple

SHORT = "--rule pile_per_player=10"
_PER_MEGABYTE = 1024**2 if sys.platform == "darwin" else 1024


class Measured(NamedTuple):
    report: dict[str, Any]
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of the largest process

    def times(self) -> str:
        return f"{self.seconds:.0f} s, {self.cpu_seconds:.0f} s of CPU"


def measured(words: str) -> Measured:
    command = [sys.executable, "-m", "evenfall", *words.split(), "--json"]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"evenfall {words} failed")
    cpu_seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / _PER_MEGABYTE
    return Measured(json.loads(output), time.perf_counter() - began, cpu_seconds, megabytes)


def compare() -> Iterator[str]:
    run = measured(f"compare --players 4 --games 2000 {SHORT} --variant-rule hand_limit=6")
    yield f"2,000 pairs of short games for four: {run.times()}"


def impact() -> Iterator[str]:
    for options in ("--players 2", f"--players 4 {SHORT}"):
        run = measured(f"impact {options}")
        cards = run.report["cards"]
        settled = sum(card["verdict"] != "inconclusive" for card in cards)
        found = f"{settled} of {len(cards)} designs have a verdict, {len(run.report['pairs'])} pairs"
        yield f"{options}: {run.times()}, {run.megabytes:.0f} MB; {found}"


def memory() -> Iterator[str]:
    for games in (10_000, 100_000):
        run = measured(f"simulate --games {games} --bots random {SHORT}")
        yield f"{games:,} games: {run.megabytes:.0f} MB"


PARTS = {part.__name__: part for part in (compare, impact, memory)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(PARTS), metavar="PART")
    names = parser.parse_args().parts
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    for name in names:
        for line in PARTS[name]():
            print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
