#!/usr/bin/python3
"""Runs generated programs on typein and on PC-BASIC, and shows where their output differs."""
import argparse
import io
import math
import subprocess
import sys
import tempfile
from itertools import zip_longest

sys.dont_write_bytecode = True
import pcbasic  # noqa: E402
from programs import generate  # noqa: E402

SCREEN_WIDTH = 80
LAST_DIGITS = 3e-6


def typein_rows(typein, lines):
    with tempfile.NamedTemporaryFile("w", suffix=".bas") as listing:
        listing.write("\n".join(lines))
        listing.flush()
        command = [typein, "run", "--dialect", "gw", "--max-steps", "100000", listing.name]
        return rows_of(subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).stdout)


def pcbasic_rows(lines):
    output = io.BytesIO()
    with pcbasic.Session(input_streams=None, output_streams=output, devices={"Z": None}) as session:
        session.execute("\n".join([*lines, "RUN"]))
    return rows_of(output.getvalue().replace(b"\xff", b""))


def rows_of(output):
    """PC-BASIC's stream doesn't show where the screen wraps, so it is wrapped here. Blank rows don't count."""
    rows = [line[start:start + SCREEN_WIDTH].rstrip()
            for line in output.decode("cp437").splitlines() for start in range(0, len(line), SCREEN_WIDTH)]
    return [row for row in rows if row]


def agree(ours, theirs):
    if ours.startswith("~") and theirs.startswith("~") and ours != theirs:
        return math.isclose(*(float(row[1:].replace("D", "E")) for row in (ours, theirs)), rel_tol=LAST_DIGITS)
    return ours == theirs


def first_difference(typein, lines):
    pairs = zip_longest(typein_rows(typein, lines), pcbasic_rows(lines), fillvalue="")
    return next((pair for pair in pairs if not agree(*pair)), None)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("typein")
    parser.add_argument("count", nargs="?", type=int, default=500)
    parser.add_argument("first_seed", nargs="?", type=int, default=1)
    arguments = parser.parse_args()
    differing = 0
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.count):
        lines = generate(seed)
        if arguments.count == 1:
            print(*lines, sep="\n")
        if difference := first_difference(arguments.typein, lines):
            differing += 1
            print("seed {}\n  typein:  {}\n  pcbasic: {}".format(seed, *difference), flush=True)
    print(f"{differing} of {arguments.count} programs differ")
    return differing > 0


if __name__ == "__main__":
    sys.exit(main())
