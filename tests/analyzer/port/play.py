"""Plays each N.py of a folder on N.in and N.random, and writes what it prints to N.out. One process serves for all."""
import contextlib
import io
import os
import sys
import traceback
from pathlib import Path

for port in Path(sys.argv[1]).glob("*.py"):
    os.environ["TYPEIN_RANDOM"] = str(port.with_suffix(".random"))
    sys.stdin = io.StringIO(port.with_suffix(".in").read_text(encoding="utf-8"))
    with port.with_suffix(".out").open("w", encoding="utf-8", newline="") as out, contextlib.redirect_stdout(out):
        try:
            exec(compile(port.read_bytes(), str(port), "exec"), {"__name__": "__main__"})
        except SystemExit:
            pass
        except Exception:
            traceback.print_exc(file=out)
