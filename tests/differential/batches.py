"""Runs many cases in one program, since PC-BASIC is slow to start. Each logs its first error and some values."""
import contextlib
import itertools
import logging
import pathlib
import re
import signal
import subprocess
import tempfile

import pcbasic
from statements import SETTINGS

BATCH_SIZE = 60
PATIENCE = 5  # seconds for which one case may wait for a key or a sound
LOG = 'CLOSE 3:OPEN "A",3,"LOG":'
PICTURE_SUM = "8 WINDOW:VIEW:GET(0,0)-(39,29),P%:FOR K=0 TO 330:A=A*.99+P%(K):NEXT:PRINT#3,INT(A/4):RETURN"
CHAINED = [
    "20 ON ERROR GOTO 24:PRINT#3,A;A!;A%;A$;ERR;CINT(RND*99);",
    "21 PRINT#3,V(1);:PRINT#3,V(0);:PRINT#3,A$(1);:PRINT#3,LOF(1);:READ X$:PRINT#3,LEN(X$);:NEXT:RETURN",
    "22 PRINT#3,CHR$(124);A:CLOSE:END",
    "24 PRINT#3,-ERR;:RESUME NEXT",
]


def program_for(cases):
    """A case has four lines: one that resets the machine, its own, one that logs, and its error handler."""
    before, after = SETTINGS[cases[0].setting]
    once = cases[0].setting if cases[0].setting.startswith("screen") else "A=0"
    lines = [
        f"1 {LOG}IF LOF(3)>1 THEN END ELSE {once}:GOTO 1000",  # a case may be RUN
        '2 CLOSE:DIM V(10),W(2,2),G%(40):A=1.5:A$="first":DEF FNA(A)=A+1:DEF FNB=2:DEF FNS$(A$,N%)=LEFT$(A$,N%)',
        f'3 DEF SEG:CHDIR "\\":{before}',
        f'4 {LOG}PRINT#3,"@@";:{LOG}RETURN',
        "5 DATA 7,b",
        f'6 {LOG}PRINT#3,"|";{after}:CLOSE 3:RETURN',
        "7 PRINT#3,A;LEN(A$);EOF(1);:FOR K=1 TO LEN(LEFT$(A$,9)):PRINT#3,ASC(MID$(A$,K));:NEXT:RETURN",
    ]
    if cases[0].setting == "chain":
        lines[4] = "5 DATA " + ",".join(f'"{line}"' for line in CHAINED)
    if "GOSUB 8" in after:
        lines.append(PICTURE_SUM)
    for index, case in enumerate(cases):
        first = 1000 + 10 * index
        lines += [f"{first} CLEAR:GOSUB 2:ON ERROR GOTO {first + 3}",
                  f"{first + 1} {':' * case.statement[:1].isdigit()}{case.statement}",  # a digit would join the number
                  f"{first + 2} ON ERROR GOTO 0:GOSUB 6:GOTO {first + 10}",
                  f'{first + 3} {LOG}PRINT#3,"error";ERR;ERL-{first + 1};:RESUME {first + 2}']
    return "\r\n".join([*lines, f"{1000 + 10 * len(cases)} END", ""])


def on_typein(typein):
    def run(dialect, folder):
        subprocess.run([typein, "run", "--dialect", dialect, "--max-steps", "200000", "--disk", folder, folder / "T.BAS"],
                       stdin=subprocess.DEVNULL, capture_output=True)
    return run


def on_pcbasic(dialect, folder):
    sizes = []

    def give_up_if_stuck(*_):
        sizes.append(sum(log.stat().st_size for log in folder.glob("LOG")))
        if sizes[-1] and sizes[-2:] == [sizes[-1]] * 2:
            raise TimeoutError

    machine = {"syntax": "tandy", "video": "tandy"} if dialect == "pcjr" else {"video": "ega"}
    logging.disable()
    signal.signal(signal.SIGALRM, give_up_if_stuck)
    signal.setitimer(signal.ITIMER_REAL, PATIENCE, PATIENCE)
    # Whatever PC-BASIC itself crashes on is a case that ends its run.
    with contextlib.suppress(Exception), pcbasic.Session(input_streams=None, output_streams=None, soft_linefeed=True,
                                                         devices={"C": str(folder), "Z": None}, current_device="C",
                                                         peek_values={}, **machine) as session:
        session.execute('RUN "T.BAS"')
    signal.setitimer(signal.ITIMER_REAL, 0)


def tidy(logged):
    """The number after an error's counts from the case's own line, and depends on its place in the batch."""
    text = re.sub(r"(error \d+) -?[1-9]\d*", r"\1 elsewhere", re.sub(r"\s+", " ", logged).strip())
    return text if "|" in text else text + " ends"


def outcomes(cases, run):
    """The cases have one dialect and one setting. After one that ends the run, another run takes the rest."""
    found = []
    while len(found) < len(cases):
        with tempfile.TemporaryDirectory() as name:
            folder = pathlib.Path(name)
            (folder / "T.BAS").write_text(program_for(cases[len(found):]))
            run(cases[0].dialect, folder)
            logged = (folder / "LOG").read_bytes().decode("cp437").rstrip("\x1a").split("@@")[1:]
        if not logged:
            raise RuntimeError(f"no case ran from {cases[len(found)]}")
        found += map(tidy, logged)
    return found[:len(cases)]


def batches(cases):
    for (_, setting), group in itertools.groupby(sorted(cases, key=lambda case: case[:2]), lambda case: case[:2]):
        group = list(group)
        size = 1 if setting == "chain" else BATCH_SIZE  # COMMON counts wherever it stands
        yield from (group[start:start + size] for start in range(0, len(group), size))
