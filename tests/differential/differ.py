#!/usr/bin/python3
"""Runs every statement, and generated programs, on typein and on PC-BASIC. Fails on a difference that is not known."""
import argparse
import collections
import io
import math
import multiprocessing
import re
import subprocess
import sys
import tempfile
from itertools import chain, zip_longest

sys.dont_write_bytecode = True
import known  # noqa: E402
import pcbasic  # noqa: E402
from batches import batches, on_pcbasic, on_typein, outcomes  # noqa: E402
from programs import generate  # noqa: E402
from statements import all_cases  # noqa: E402

USUAL_COUNT = 500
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


def compare_programs(typein, seeds):
    """Returns how many differences are new."""
    with multiprocessing.Pool() as pool:
        differences = pool.starmap(first_difference, [(typein, generate(seed)) for seed in seeds])
    new = 0
    for seed, difference in zip(seeds, differences):
        if len(seeds) == 1:
            print(*generate(seed), sep="\n")
        reason = difference and known.reason_for_program(*difference)
        if difference and (not reason or len(seeds) == 1):
            show(f"seed {seed}: {reason or 'new'}", *difference)
            new += not reason
    print(f"{sum(map(bool, differences))} of {len(seeds)} programs differ, {new} in a new way")
    return new


def run_batch(typein, batch):
    return list(zip(batch, outcomes(batch, on_typein(typein)), outcomes(batch, on_pcbasic)))


def compare_statements(typein, pattern):
    """Returns how many differences are new. A known one that has spread to more cases is shown whole."""
    cases = [case for case in all_cases() if re.search(pattern, case.statement)]
    with multiprocessing.Pool() as pool:
        results = pool.starmap(run_batch, [(typein, batch) for batch in batches(cases)], chunksize=1)
    by_rule = collections.defaultdict(list)
    for case, ours, theirs in chain.from_iterable(results):
        if ours != theirs:
            by_rule[known.rule_for(case, ours, theirs)].append((case, ours, theirs))
    new = 0
    for rule, differences in by_rule.items():
        print(f"{len(differences):5} {rule.reason}")
        if len(differences) > rule.count:
            new += len(differences) - rule.count
            for case, ours, theirs in differences:
                show(f"{case.dialect}, {case.setting}: {case.statement}", ours, theirs)
    print(f"{sum(map(len, by_rule.values()))} of {len(cases)} statements differ, {new} in a new way")
    return new


def show(heading, ours, theirs):
    print(f"{heading}\n  typein:  {ours}\n  pcbasic: {theirs}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("typein")
    parser.add_argument("count", nargs="?", type=int, help="of programs; no statements are run")
    parser.add_argument("first_seed", nargs="?", type=int, default=1)
    parser.add_argument("--only", metavar="REGEX", help="the statements that match; no programs are run")
    arguments = parser.parse_args()
    new = 0
    if arguments.count is None:
        new += compare_statements(arguments.typein, arguments.only or "")
    if arguments.only is None:
        seeds = range(arguments.first_seed, arguments.first_seed + (arguments.count or USUAL_COUNT))
        new += compare_programs(arguments.typein, seeds)
    return new > 0


if __name__ == "__main__":
    sys.exit(main())
