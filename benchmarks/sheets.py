"""CPU time and memory of `evenfall cards check` and `evenfall print`, on large sheets and past the limits.

python benchmarks/sheets.py
"""

import io
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from evenfall.cards.export import sheet_bytes

MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss
CHECK, PRINT = ["cards", "check"], ["print", "-o", "cards.pdf"]


def cards(count: int, ending: str = ".csv", prose: str = "") -> bytes:
    ability = "play: draw 2, gain 1; activate (1 power): place 1 here"
    rows = [
        [f"Card {number}", "unit", "2", ability, prose and f"{number} {prose}"] for number in range(count)
    ]
    return sheet_bytes([["name", "type", "cost", "ability", "text_en"], *rows], ending)


def zip_bomb() -> bytes:
    file = io.BytesIO()
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("content.xml", "w") as part,
    ):
        for _ in range(1000):
            part.write(b" " * 1_000_000)
    return file.getvalue()


def no_header() -> bytes:
    return "\n".join(",".join(f"w{row}x{cell}" for cell in range(999)) for row in range(800)).encode()


CASES: dict[str, tuple[list[str], Callable[[], bytes]]] = {
    "check 108 designs": (CHECK, lambda: cards(108)),
    "check 1,080 designs": (CHECK, lambda: cards(1080)),
    "check 10,000 designs in .xlsx": (CHECK, lambda: cards(10_000, ".xlsx")),
    "check 49,000 designs": (CHECK, lambda: cards(49_000)),
    "check 800,000 cells with no header": (CHECK, no_header),
    "check a workbook that unpacks to 1 GB": (CHECK, zip_bomb),
    "print 1,080 designs": (PRINT, lambda: cards(1080)),
    "print 3,000 designs, near the limit on text": (PRINT, lambda: cards(3000, prose="some words " * 4)),
    "print 240 designs of 2,000 characters": (PRINT, lambda: cards(240, prose="some words " * 175)),
}


def main() -> None:
    print("| Task | Result | CPU seconds | Peak MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "sheet")
        for name, (command, make) in CASES.items():
            # Made in another process, since a child's peak memory starts from its parent's.
            if not (maker := os.fork()):
                sheet.write_bytes(make())
                os._exit(0)
            os.waitpid(maker, 0)
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            run = subprocess.Popen([sys.executable, "-m", "evenfall", *command, sheet], cwd=folder, **quiet)
            _, status, usage = os.wait4(run.pid, 0)
            result = {0: "done", 2: "refused"}.get(os.waitstatus_to_exitcode(status), "FAILED")
            seconds = usage.ru_utime + usage.ru_stime
            print(f"| {name} | {result} | {seconds:.1f} | {usage.ru_maxrss // MEGABYTE} |", flush=True)


if __name__ == "__main__":
    main()
